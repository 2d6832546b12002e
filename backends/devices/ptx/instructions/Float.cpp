//===- Float.cpp - Floating-point arithmetic ------------------------------===//
//
// The host's f32 and f64 arithmetic is IEEE's, in every rounding mode. The
// 16-bit types are computed in f64, which is so much wider that rounding twice
// is harmless, except after an fma. An `.approx` instruction gives the host's
// result, which is within the error that the ISA allows.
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

/// `Compute` takes the sources as an array of Real.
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

/// Takes the type and the modifiers that most instructions have.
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
static Handler arithmetic(const Statement &s, Compute) {
  return s.instruction.type == f32 ? execute<float, Compute>
                                   : execute<double, Compute>;
}

template <typename Compute>
static InstructionSet::Decoder rounded(unsigned sources, Compute compute) {
  return [=](Statement &s) {
    takeCommon(s, sources);
    return arithmetic(s, compute);
  };
}

template <typename Compute>
static InstructionSet::Decoder approximate(Compute compute) {
  return [=](Statement &s) {
    s.require(s.take("approx"));
    return rounded(1, compute)(s);
  };
}

/// a * b + c for 16-bit floats, whose product is exact. An inexact sum is made
/// odd, so that it rounds again as the true one would.
static double fuseToOdd(double a, double b, double c) {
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
    return arithmetic(s, [](auto x) { return fuseToOdd(x[0], x[1], x[2]); });
  return arithmetic(s, [](auto x) { return std::fma(x[0], x[1], x[2]); });
}

static Handler decodeDiv(Statement &s) {
  takeCommon(s, 2);
  // The reciprocal of so large a divisor is taken to be zero.
  if (s.take("approx"))
    return arithmetic(s, [](auto x) {
      return std::abs(x[1]) > 0x1p126 ? x[0] * std::copysign(0.0F, x[1])
                                      : x[0] / x[1];
    });
  s.take("full");
  return arithmetic(s, [](auto x) { return x[0] / x[1]; });
}

static double upperWord(double x) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(x) >> 32 << 32);
}

/// `rcp` and `rsqrt`, whose `.approx.ftz.f64` works on the upper words alone.
template <typename Function>
static InstructionSet::Decoder reciprocal(Function) {
  return [](Statement &s) {
    takeCommon(s, 1);
    if (!s.take("approx") || s.instruction.type != f64 ||
        !s.instruction.flushes)
      return arithmetic(s, [](auto x) { return Function()(x[0]); });
    return arithmetic(s, [](auto x) {
      double result = upperWord(Function()(upperWord(x[0])));
      return std::isnan(result) || std::isnan(x[0])
                 ? std::bit_cast<double>(0x7fffffff00000000)
                 : result;
    });
  };
}

/// -0 is less than +0. A NaN is ignored, unless the instruction has `.NaN`.
template <bool isMax>
static Handler decodeFloatExtremum(Statement &s) {
  takeCommon(s, 2);
  static constexpr auto pick = [](auto x) {
    if (std::isnan(x[0]) || std::isnan(x[1]))
      return x[std::isnan(x[0])];
    return x[totalLess(x[0], x[1]) == isMax];
  };
  if (!s.take("NaN"))
    return arithmetic(s, pick);
  return arithmetic(
      s, [](auto x) { return std::isunordered(x[0], x[1]) ? NAN : pick(x); });
}

/// The sign is the first source's, unlike in C.
static Handler decodeCopySign(Statement &s) {
  s.expectSources(2);
  s.takeType();
  return computing([](Integers x) {
    uint64_t sign = uint64_t(1) << (x.width() - 1);
    return (x.bits(1) & sign) | (x.bits(2) & ~sign);
  });
}

void addFloatInstructions(InstructionSet &set) {
  set.addFloat("add", rounded(2, [](auto x) { return x[0] + x[1]; }));
  set.addFloat("sub", rounded(2, [](auto x) { return x[0] - x[1]; }));
  set.addFloat("mul", rounded(2, [](auto x) { return x[0] * x[1]; }));
  set.addFloat("fma", decodeFma);
  set.addFloat("mad", decodeFma);
  set.addFloat("div", decodeDiv);
  set.addFloat("abs", rounded(1, [](auto x) { return std::abs(x[0]); }));
  set.addFloat("neg", rounded(1, [](auto x) { return -x[0]; }));
  set.addFloat("copysign", decodeCopySign);
  set.addFloat("min", decodeFloatExtremum<false>);
  set.addFloat("max", decodeFloatExtremum<true>);
  set.addFloat("rcp", reciprocal([](auto x) { return 1 / x; }));
  set.addFloat("rsqrt", reciprocal([](double x) { return 1 / std::sqrt(x); }));
  set.addFloat("sqrt", [](Statement &s) {
    s.take("approx");
    return rounded(1, [](auto x) { return std::sqrt(x[0]); })(s);
  });
  set.addFloat("sin", approximate([](auto x) { return std::sin(x[0]); }));
  set.addFloat("cos", approximate([](auto x) { return std::cos(x[0]); }));
  set.addFloat("lg2", approximate([](auto x) { return std::log2(x[0]); }));
  set.addFloat("ex2", approximate([](auto x) { return std::exp2(x[0]); }));
  set.addFloat("tanh", approximate([](auto x) { return std::tanh(x[0]); }));
}

} // namespace misfold::ptx
