//===- Logic.cpp - Logic and shifts ---------------------------------------===//

#include "backends/devices/ptx/instructions/Integers.h"

namespace misfold::ptx {

/// The amount is a `.u32`, whatever the type, and is clamped to the width.
static int shiftAmount(Integers x) {
  return int(std::min<__int128>(x.as(u32, 2), x.width()));
}

template <bool isLeft>
static uint64_t shiftBoth(Integers x) {
  uint64_t both = x.bits(2) << 32 | x.bits(1);
  uint64_t amount = wrapOrClamp(x, 3);
  return isLeft ? both << amount >> 32 : both >> amount;
}

static Handler decodeFunnelShift(Statement &s) {
  takeWrapOrClamp(s);
  if (s.take("l"))
    return plain(3, [](Integers x) { return shiftBoth<true>(x); })(s);
  s.require(s.take("r"));
  return plain(3, [](Integers x) { return shiftBoth<false>(x); })(s);
}

/// Each bit of the result is looked up in the fourth source.
static uint64_t lookUpBits(Integers x) {
  uint64_t result = 0;
  for (int i = 0; i < 32; ++i) {
    auto bit = [&](unsigned n) { return x.bits(n) >> i & 1; };
    result |= (x.bits(4) >> (bit(1) << 2 | bit(2) << 1 | bit(3)) & 1) << i;
  }
  return result;
}

/// Each nibble of the third source picks a byte, or that byte's sign.
static uint64_t permuteBytes(Integers x) {
  uint64_t both = x.bits(2) << 32 | x.bits(1), result = 0;
  for (int i = 0; i < 4; ++i) {
    uint64_t selector = x.bits(3) >> 4 * i;
    uint64_t byte = both >> 8 * (selector & 7) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

void addLogicInstructions(InstructionSet &set) {
  using X = Integers;
  set.add("and", plain(2, [](X x) { return x.bits(1) & x.bits(2); }));
  set.add("or", plain(2, [](X x) { return x.bits(1) | x.bits(2); }));
  set.add("xor", plain(2, [](X x) { return x.bits(1) ^ x.bits(2); }));
  set.add("not", plain(1, [](X x) { return ~x.bits(1); }));
  set.add("cnot", plain(1, [](X x) { return x.bits(1) == 0; }));
  set.add("lop3", plain(4, [](X x) { return lookUpBits(x); }));
  set.add("shl", plain(2, [](X x) { return x[1] << shiftAmount(x); }));
  set.add("shr", plain(2, [](X x) { return x[1] >> shiftAmount(x); }));
  set.add("shf", decodeFunnelShift);
  set.add("prmt", plain(3, [](X x) { return permuteBytes(x); }));
}

} // namespace misfold::ptx
