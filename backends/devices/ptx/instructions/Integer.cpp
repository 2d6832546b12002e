//===- Integer.cpp - PTX integer arithmetic and bit fields ----------------===//

#include "backends/devices/ptx/instructions/Integers.h"

#include <algorithm>
#include <bit>

namespace misfold::ptx {

using Wide = unsigned __int128;

/// The decoder for a one-source instruction, such as `popc`, whose result is a
/// `.u32` whatever the type of its source.
template <typename Compute>
static InstructionSet::Decoder u32ResultDecoder(Compute compute) {
  return [=](Statement &s) {
    Handler handler = simpleDecoder(1, compute)(s);
    s.instruction.resultType = u32;
    return handler;
  };
}

/// Consumes `.s16x2` or `.u16x2`, and returns whether there was one. The
/// instruction's type is then that of one lane.
static bool takePairType(Statement &s) {
  std::optional<unsigned> isUnsigned = s.takeAny({"s16x2", "u16x2"});
  if (isUnsigned)
    s.instruction.type = {*isUnsigned ? Type::Unsigned : Type::Signed, 16};
  return isUnsigned.has_value();
}

/// Makes a handler that calls `Compute` on each lane of two pairs.
template <typename Compute>
static Handler pairHandlerFor(Compute) {
  return [](Thread &thread, const Instruction &instruction) {
    auto lane = [&](int shift) {
      auto source = [&](unsigned n) {
        return instruction.type.number(thread.operand(instruction, n) >> shift);
      };
      return uint64_t(uint16_t(Compute()(instruction, source(1), source(2))))
             << shift;
    };
    thread.operand(instruction, 0) = lane(0) | lane(16);
  };
}

//===-- Sums and products -------------------------------------------------===//

/// Consumes `.cc`, and sets `secondMode` if the instruction writes the carry
/// flag. Returns whether it reads the flag (`addc`, `subc`, `madc`) or writes
/// it.
static bool takeCarry(Statement &s) {
  s.instruction.secondMode = s.take("cc");
  return s.opcode().ends_with('c') || s.instruction.secondMode;
}

/// Returns the low bits of the unsigned `sum`, and stores its carry or borrow
/// in the carry flag if the instruction has `.cc`.
static uint64_t carryOut(IntegerOperands x, Wide sum) {
  if (x.instruction.secondMode)
    x.thread.frame[slots::Carry] = sum >> x.width() & 1;
  return uint64_t(sum);
}

template <bool hasCarryIn>
static uint64_t carryIn(IntegerOperands x) {
  return hasCarryIn ? x.thread.frame[slots::Carry] : 0;
}

template <int sign, bool hasCarryIn>
static Handler decodeSum(Statement &s) {
  s.expectSources(2);
  if (s.opcode() == "add" && takePairType(s))
    return pairHandlerFor([](auto &, auto a, auto b) { return a + b; });
  Type type = s.takeType();
  if (takeCarry(s))
    return handlerFor([](IntegerOperands x) {
      return carryOut(x, x.bits(1) +
                             sign * (Wide(x.bits(2)) + carryIn<hasCarryIn>(x)));
    });
  if (type == Type{Type::Signed, 32} && s.take("sat"))
    return handlerFor([](IntegerOperands x) {
      return std::clamp<__int128>(x[1] + sign * x[2], INT32_MIN, INT32_MAX);
    });
  return handlerFor([](IntegerOperands x) { return x[1] + sign * x[2]; });
}

/// Consumes `.lo`, `.hi` or `.wide`, and sets `mode` to the right shift that
/// selects that part of the full product.
static void takeHalf(Statement &s, unsigned sources) {
  s.expectSources(sources);
  Type type = s.takeType();
  enum : uint8_t { Low, High, Whole };
  unsigned half = s.takeOne({"lo", "hi", "wide"});
  s.instruction.mode = half == High ? type.width : 0;
  if (half == Whole) {
    s.require(type.width < 64);
    s.instruction.resultType.width *= 2;
  }
}

static uint64_t product(IntegerOperands x) {
  return uint64_t(Wide(x[1]) * Wide(x[2]) >> x.instruction.mode);
}

static Handler decodeMul(Statement &s) {
  takeHalf(s, 2);
  return handlerFor([](IntegerOperands x) { return product(x); });
}

template <bool hasCarryIn>
static Handler decodeMad(Statement &s) {
  takeHalf(s, 3);
  if (takeCarry(s))
    return handlerFor([](IntegerOperands x) {
      Wide half = Type{Type::Bits, uint8_t(x.width())}.extend(product(x));
      return carryOut(x, half + x.bits(3) + carryIn<hasCarryIn>(x));
    });
  return handlerFor([](IntegerOperands x) {
    return product(x) + x.as(x.instruction.resultType, 3);
  });
}

template <bool isMax>
static Handler decodeExtremum(Statement &s) {
  s.instruction.rectifies = s.take("relu");
  static constexpr auto choose = [](const Instruction &instruction, __int128 a,
                                    __int128 b) {
    __int128 result = isMax ? std::max(a, b) : std::min(a, b);
    return instruction.rectifies && result < 0 ? 0 : result;
  };
  s.expectSources(2);
  if (takePairType(s))
    return pairHandlerFor(choose);
  s.takeType();
  return handlerFor(
      [](IntegerOperands x) { return choose(x.instruction, x[1], x[2]); });
}

//===-- Bit fields --------------------------------------------------------===//

static uint64_t findBit(IntegerOperands x) {
  int position = std::bit_width(uint64_t(x[1] < 0 ? ~x[1] : x[1])) - 1;
  return x.instruction.mode && position >= 0 ? x.width() - 1 - position
                                             : position;
}

static uint64_t reverseBits(IntegerOperands x) {
  uint64_t result = 0;
  for (int i = 0; i < x.width(); ++i)
    result = result << 1 | (x.bits(1) >> i & 1);
  return result;
}

static uint64_t extractField(IntegerOperands x) {
  int start = uint8_t(x.bits(2)), length = uint8_t(x.bits(3));
  // x[1] is already sign- or zero-extended, so a field that runs past the end
  // of a signed source gets copies of its sign bit, as `bfe` requires.
  uint64_t field = uint64_t(x[1] >> std::min(start, 64));
  if (length == 0)
    return 0;
  return Type{x.instruction.type.kind, uint8_t(std::min(length, 64))}.extend(
      field);
}

static uint64_t insertField(IntegerOperands x) {
  int start = std::min<int>(uint8_t(x.bits(3)), 64);
  int length = std::min<int>(uint8_t(x.bits(4)), 64);
  Wide mask = ((Wide(1) << length) - 1) << start;
  return uint64_t((Wide(x.bits(1)) << start & mask) | (x.bits(2) & ~mask));
}

static Handler decodeExtend(Statement &s) {
  takeWrapOrClamp(s);
  return simpleDecoder(2, [](IntegerOperands x) -> uint64_t {
    uint64_t length = wrapOrClamp(x, 2);
    return length ? Type{x.instruction.type.kind, uint8_t(length)}.extend(
                        x.bits(1))
                  : 0;
  })(s);
}

void addIntegerInstructions(InstructionSet &set) {
  using X = IntegerOperands;
  set.add("add", decodeSum<1, false>);
  set.add("addc", decodeSum<1, true>);
  set.add("sub", decodeSum<-1, false>);
  set.add("subc", decodeSum<-1, true>);
  set.add("mul", decodeMul);
  set.add("mad", decodeMad<false>);
  set.add("madc", decodeMad<true>);
  // In PTX, division by zero does not trap, and its result is unspecified.
  set.add("div", simpleDecoder(2, [](X x) { return x[2] ? x[1] / x[2] : -1; }));
  set.add("rem", simpleDecoder(2, [](X x) { return x[2] ? x[1] % x[2] : -1; }));
  set.add("abs", simpleDecoder(1, [](X x) { return x[1] < 0 ? -x[1] : x[1]; }));
  set.add("neg", simpleDecoder(1, [](X x) { return -x[1]; }));
  set.add("min", decodeExtremum<false>);
  set.add("max", decodeExtremum<true>);

  set.add("popc",
          u32ResultDecoder([](X x) { return std::popcount(x.bits(1)); }));
  set.add("clz", u32ResultDecoder([](X x) {
            return x.width() - std::bit_width(x.bits(1));
          }));
  set.add("bfind", [](Statement &s) {
    s.instruction.mode = s.take("shiftamt");
    return u32ResultDecoder([](X x) { return findBit(x); })(s);
  });
  set.add("brev", simpleDecoder(1, [](X x) { return reverseBits(x); }));
  set.add("bfe", simpleDecoder(3, [](X x) { return extractField(x); }));
  set.add("bfi", simpleDecoder(4, [](X x) { return insertField(x); }));
  set.add("szext", decodeExtend);
}

} // namespace misfold::ptx
