//===- Integers.h - Instructions on integers ------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H
#define MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H

#include "backends/devices/ptx/Statement.h"
#include "backends/devices/ptx/Thread.h"

namespace misfold::ptx {

/// The operands of an instruction on integers or bits.
struct Integers {
  Thread &thread;
  const Instruction &instruction;

  /// Source `n`, from 1, as a number of the instruction's type.
  __int128 operator[](unsigned n) const { return as(instruction.type, n); }
  __int128 as(Type type, unsigned n) const {
    return type.number(thread.operand(instruction, n));
  }
  uint64_t bits(unsigned n) const {
    return as({Type::Bits, instruction.type.width}, n);
  }
  int width() const { return instruction.type.width; }
};

/// For an instruction that has an amount of up to 32 bits as source `n`.
inline void takeWrapOrClamp(Statement &s) {
  s.instruction.saturates = s.take("clamp");
  s.require(s.instruction.saturates || s.take("wrap"));
}
inline uint64_t wrapOrClamp(Integers x, unsigned n) {
  return x.instruction.saturates ? std::min<uint64_t>(x.bits(n), 32)
                                 : x.bits(n) % 32;
}

/// The handler that sets the result from a `Compute` of Integers, which is a
/// lambda without captures.
template <typename Compute>
Handler computing(Compute) {
  return [](Thread &thread, const Instruction &instruction) {
    thread.operand(instruction, 0) = instruction.resultType.extend(
        uint64_t(Compute()(Integers{thread, instruction})));
  };
}

/// The decoder of such an instruction, with a type and plain operands.
template <typename Compute>
InstructionSet::Decoder plain(unsigned sources, Compute compute) {
  return [=](Statement &s) {
    s.expectSources(sources);
    s.takeType();
    return computing(compute);
  };
}

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H
