//===- Integers.h - Helpers for defining integer instructions -------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H
#define MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H

#include "backends/devices/ptx/Statement.h"
#include "backends/devices/ptx/Thread.h"

namespace misfold::ptx {

/// Typed access to the source operands of an executing instruction.
struct IntegerOperands {
  Thread &thread;
  const Instruction &instruction;

  /// Source operand `n`, signed or unsigned by the instruction's type. Sources
  /// start at 1, since operand 0 is the result.
  __int128 operator[](unsigned n) const { return as(instruction.type, n); }
  __int128 as(Type type, unsigned n) const {
    return type.number(thread.operand(instruction, n));
  }
  /// Source operand `n`, zero-extended.
  uint64_t bits(unsigned n) const {
    return as({Type::Bits, instruction.type.width}, n);
  }
  int width() const { return instruction.type.width; }
};

/// Consumes `.wrap` or `.clamp`, which says how to reduce a bit count to 32 or
/// less.
inline void takeWrapOrClamp(Statement &s) {
  s.instruction.saturates = s.take("clamp");
  s.require(s.instruction.saturates || s.take("wrap"));
}
/// Source operand `n` as a bit count: modulo 32 for `.wrap`, or at most 32 for
/// `.clamp`.
inline uint64_t wrapOrClamp(IntegerOperands x, unsigned n) {
  return x.instruction.saturates ? std::min<uint64_t>(x.bits(n), 32)
                                 : x.bits(n) % 32;
}

/// Makes a handler that calls `Compute` on the source operands and writes its
/// value to the result. `Compute` is a lambda without captures.
template <typename Compute>
Handler handlerFor(Compute) {
  return [](Thread &thread, const Instruction &instruction) {
    thread.operand(instruction, 0) = instruction.resultType.extend(
        uint64_t(Compute()(IntegerOperands{thread, instruction})));
  };
}

/// Makes the decoder for an instruction with one type modifier, one result and
/// `sources` register or constant operands, whose result `compute` gives.
template <typename Compute>
InstructionSet::Decoder simpleDecoder(unsigned sources, Compute compute) {
  return [=](Statement &s) {
    s.expectSources(sources);
    s.takeType();
    return handlerFor(compute);
  };
}

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_INSTRUCTIONS_INTEGERS_H
