//===- Logic.cpp - PTX bitwise logic, shifts and byte permutes ------------===//

#include "backends/devices/ptx/instructions/Integers.h"

namespace misfold::ptx {

/// The shift amount is a `.u32` whatever the instruction's type, and is clamped
/// to the width of that type.
static int shiftAmount(IntegerOperands x) {
  return int(std::min<__int128>(x.as(u32, 2), x.width()));
}

template <bool isLeft>
static uint64_t funnelShift(IntegerOperands x) {
  uint64_t both = x.bits(2) << 32 | x.bits(1);
  uint64_t amount = wrapOrClamp(x, 3);
  return isLeft ? both << amount >> 32 : both >> amount;
}

static Handler decodeFunnelShift(Statement &s) {
  takeWrapOrClamp(s);
  if (s.take("l"))
    return simpleDecoder(
        3, [](IntegerOperands x) { return funnelShift<true>(x); })(s);
  s.require(s.take("r"));
  return simpleDecoder(
      3, [](IntegerOperands x) { return funnelShift<false>(x); })(s);
}

/// `lop3`: the bits of the first three sources index the truth table in the
/// fourth, for each bit position.
static uint64_t lookUpBits(IntegerOperands x) {
  uint64_t result = 0;
  for (int i = 0; i < 32; ++i) {
    auto bit = [&](unsigned n) { return x.bits(n) >> i & 1; };
    result |= (x.bits(4) >> (bit(1) << 2 | bit(2) << 1 | bit(3)) & 1) << i;
  }
  return result;
}

/// `prmt`: each nibble of the third source selects one byte of the first two.
/// If the nibble's top bit is set, that byte's sign is replicated instead.
static uint64_t permuteBytes(IntegerOperands x) {
  uint64_t both = x.bits(2) << 32 | x.bits(1), result = 0;
  for (int i = 0; i < 4; ++i) {
    uint64_t selector = x.bits(3) >> 4 * i;
    uint64_t byte = both >> 8 * (selector & 7) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

void addLogicInstructions(InstructionSet &set) {
  using X = IntegerOperands;
  set.add("and", simpleDecoder(2, [](X x) { return x.bits(1) & x.bits(2); }));
  set.add("or", simpleDecoder(2, [](X x) { return x.bits(1) | x.bits(2); }));
  set.add("xor", simpleDecoder(2, [](X x) { return x.bits(1) ^ x.bits(2); }));
  set.add("not", simpleDecoder(1, [](X x) { return ~x.bits(1); }));
  set.add("cnot", simpleDecoder(1, [](X x) { return x.bits(1) == 0; }));
  set.add("lop3", simpleDecoder(4, [](X x) { return lookUpBits(x); }));
  set.add("shl", simpleDecoder(2, [](X x) { return x[1] << shiftAmount(x); }));
  set.add("shr", simpleDecoder(2, [](X x) { return x[1] >> shiftAmount(x); }));
  set.add("shf", decodeFunnelShift);
  set.add("prmt", simpleDecoder(3, [](X x) { return permuteBytes(x); }));
}

} // namespace misfold::ptx
