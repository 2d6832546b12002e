//===- Float.cpp - PTX floating-point arithmetic --------------------------===//
//
// f32 and f64 instructions use the host's IEEE arithmetic, in the instruction's
// rounding mode. The 16-bit types are computed in f64 and rounded again. f64 is
// so much wider that this double rounding is harmless, except for fma, which is
// handled specially. An `.approx` instruction returns the host's result, which
// is within the error that the ISA allows.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/ptx/Floats.h"
#include "backends/devices/ptx/instructions/Integers.h"

#include <bit>
#include <cfenv>
#include <cmath>

namespace misfold::ptx {

static void setRounding(Rounding rounding) {
  std::fesetround(rounding == Rounding::TowardZero ? FE_TOWARDZERO
                  : rounding == Rounding::Down     ? FE_DOWNWARD
                  : rounding == Rounding::Up       ? FE_UPWARD
                                                   : FE_TONEAREST);
}

/// Executes a float instruction on each lane. `Compute` is a captureless lambda
/// that takes the source operands as an array of `Real`.
template <typename Real, typename Compute>
static void execute(Thread &thread, const Instruction &instruction) {
  Type type = instruction.type;
  bool isDirected = instruction.rounding != Rounding::Nearest;
  uint64_t result = 0;
  for (int shift = 0; shift < type.lanes * type.width; shift += type.width) {
    std::array<Real, 3> x{};
    for (unsigned n = 1; n < instruction.operandCount; ++n)
      x[n - 1] = Real(readFloat(type, thread.operand(instruction, n) >> shift,
                                instruction.flushes));
    if (isDirected)
      setRounding(instruction.rounding);
    double value = Real(Compute()(x));
    if (isDirected)
      setRounding(Rounding::Nearest);
    if (type.width == 16)
      value = roundTo(formatOf(type), value);
    result |= writeFloat(instruction, value) << shift;
  }
  thread.operand(instruction, 0) = result;
}

/// Checks the operands, and consumes the type, `.ftz`, `.sat`, `.relu` and the
/// rounding modifier.
static void takeCommon(Statement &s, unsigned sources) {
  s.expectSources(sources);
  Instruction &instruction = s.instruction;
  Type type = s.takeType();
  instruction.flushes = s.take("ftz");
  instruction.saturates = s.take("sat");
  instruction.rectifies = s.take("relu");
  takeRounding(s);
  s.require(type.width > 16 || instruction.rounding == Rounding::Nearest);
}

template <typename Compute>
static Handler floatHandler(const Statement &s, Compute) {
  return s.instruction.type == f32 ? execute<float, Compute>
                                   : execute<double, Compute>;
}

template <typename Compute>
static InstructionSet::Decoder roundedDecoder(unsigned sources,
                                              Compute compute) {
  return [=](Statement &s) {
    takeCommon(s, sources);
    return floatHandler(s, compute);
  };
}

template <typename Compute>
static InstructionSet::Decoder approxDecoder(Compute compute) {
  return [=](Statement &s) {
    s.require(s.take("approx"));
    return roundedDecoder(1, compute)(s);
  };
}

/// Computes a * b + c for 16-bit floats, whose product is exact in f64. An
/// inexact sum is rounded to odd, so that rounding it again to 16 bits gives
/// the same result as rounding the exact sum once.
static double fmaRoundedToOdd(double a, double b, double c) {
  double product = a * b, sum = product + c;
  double fromC = sum - product;
  double error = (product - (sum - fromC)) + (c - fromC);
  if (!std::isfinite(sum) || error == 0 || std::bit_cast<uint64_t>(sum) & 1)
    return sum;
  return std::nextafter(sum, std::copysign(INFINITY, error));
}

static Handler decodeFma(Statement &s) {
  takeCommon(s, 3);
  if (s.instruction.type.width == 16)
    return floatHandler(
        s, [](auto x) { return fmaRoundedToOdd(x[0], x[1], x[2]); });
  return floatHandler(s, [](auto x) { return std::fma(x[0], x[1], x[2]); });
}

static Handler decodeDiv(Statement &s) {
  takeCommon(s, 2);
  // `div.approx` multiplies by the reciprocal, which the ISA takes to be zero
  // for a divisor above 2^126.
  if (s.take("approx"))
    return floatHandler(s, [](auto x) {
      return std::abs(x[1]) > 0x1p126 ? x[0] * std::copysign(0.0F, x[1])
                                      : x[0] / x[1];
    });
  s.take("full");
  return floatHandler(s, [](auto x) { return x[0] / x[1]; });
}

static double upperWord(double x) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(x) >> 32 << 32);
}

/// The decoder for `rcp` and `rsqrt`. Their `.approx.ftz.f64` forms read and
/// write only the upper 32 bits of the double.
template <typename Function>
static InstructionSet::Decoder reciprocal(Function) {
  return [](Statement &s) {
    takeCommon(s, 1);
    if (!s.take("approx") || s.instruction.type != f64 ||
        !s.instruction.flushes)
      return floatHandler(s, [](auto x) { return Function()(x[0]); });
    return floatHandler(s, [](auto x) {
      double result = upperWord(Function()(upperWord(x[0])));
      return std::isnan(result) || std::isnan(x[0])
                 ? std::bit_cast<double>(0x7fffffff00000000)
                 : result;
    });
  };
}

/// Decodes `min` or `max`. -0 is less than +0. A NaN operand is ignored, unless
/// the instruction has `.NaN`, which makes the result NaN.
template <bool isMax>
static Handler decodeFloatExtremum(Statement &s) {
  takeCommon(s, 2);
  static constexpr auto pick = [](auto x) {
    if (std::isnan(x[0]) || std::isnan(x[1]))
      return x[std::isnan(x[0])];
    return x[totalLess(x[0], x[1]) == isMax];
  };
  if (!s.take("NaN"))
    return floatHandler(s, pick);
  return floatHandler(
      s, [](auto x) { return std::isunordered(x[0], x[1]) ? NAN : pick(x); });
}

/// PTX's `copysign` takes the sign from its first source, unlike C's.
static Handler decodeCopySign(Statement &s) {
  s.expectSources(2);
  s.takeType();
  return handlerFor([](IntegerOperands x) {
    uint64_t sign = uint64_t(1) << (x.width() - 1);
    return (x.bits(1) & sign) | (x.bits(2) & ~sign);
  });
}

void addFloatInstructions(InstructionSet &set) {
  set.addFloat("add", roundedDecoder(2, [](auto x) { return x[0] + x[1]; }));
  set.addFloat("sub", roundedDecoder(2, [](auto x) { return x[0] - x[1]; }));
  set.addFloat("mul", roundedDecoder(2, [](auto x) { return x[0] * x[1]; }));
  set.addFloat("fma", decodeFma);
  set.addFloat("mad", decodeFma);
  set.addFloat("div", decodeDiv);
  set.addFloat("abs", roundedDecoder(1, [](auto x) { return std::abs(x[0]); }));
  set.addFloat("neg", roundedDecoder(1, [](auto x) { return -x[0]; }));
  set.addFloat("copysign", decodeCopySign);
  set.addFloat("min", decodeFloatExtremum<false>);
  set.addFloat("max", decodeFloatExtremum<true>);
  set.addFloat("rcp", reciprocal([](auto x) { return 1 / x; }));
  set.addFloat("rsqrt", reciprocal([](double x) { return 1 / std::sqrt(x); }));
  set.addFloat("sqrt", [](Statement &s) {
    s.take("approx");
    return roundedDecoder(1, [](auto x) { return std::sqrt(x[0]); })(s);
  });
  set.addFloat("sin", approxDecoder([](auto x) { return std::sin(x[0]); }));
  set.addFloat("cos", approxDecoder([](auto x) { return std::cos(x[0]); }));
  set.addFloat("lg2", approxDecoder([](auto x) { return std::log2(x[0]); }));
  set.addFloat("ex2", approxDecoder([](auto x) { return std::exp2(x[0]); }));
  set.addFloat("tanh", approxDecoder([](auto x) { return std::tanh(x[0]); }));
}

} // namespace misfold::ptx
