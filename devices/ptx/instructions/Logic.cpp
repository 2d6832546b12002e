//===- Logic.cpp - Logic and shifts ---------------------------------------===//

#include "devices/ptx/instructions/Integers.h"

namespace misfold::ptx {

/// The amount is a `.u32`, whatever the type, and is clamped to the width.
static int shiftAmount(Integers x) {
  return int(std::min<__int128>(x.as(u32, 2), x.width()));
}

static Handler decodeFunnelShift(Statement &s) {
  s.instruction.mode = s.takeOne({"l", "r"});
  s.instruction.secondMode = s.takeOne({"wrap", "clamp"});
  return plain(3, [](Integers x) {
    uint64_t both = x.bits(2) << 32 | x.bits(1);
    uint64_t amount = x.instruction.secondMode
                          ? std::min<uint64_t>(x.bits(3), 32)
                          : x.bits(3) % 32;
    return x.instruction.mode ? both >> amount : both << amount >> 32;
  })(s);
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
