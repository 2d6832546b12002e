//===- Math.cpp - The math dialect ----------------------------------------===//
//
// The reference value of a function comes from the C library's long double
// version, which has 11 more bits of precision than f64.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Math/IR/Math.h"

namespace misfold {

using Real = long double;

namespace {
/// A float function of one operand, which implementations only approximate.
struct Function {
  llvm::StringLiteral name;
  Real (*exact)(Real);
  /// How to bound the function on an interval, given its values at the ends.
  enum Slope : uint8_t {
    /// Monotone between any two operands that have finite results.
    Monotone,
    /// The derivative is at most 1 in magnitude, as for sin.
    Lipschitz,
    /// No bound is computed: the result is unknown unless the operand is exact.
    Steep,
  } slope = Monotone;
  /// How much error an implementation is allowed.
  enum Error : uint8_t {
    /// Profile::mathUlps.
    Plain,
    /// One more ulp, for rounding an intermediate result, as in 1 / sqrt(x).
    TwoSteps,
    /// An extra absolute error, because the lowering goes through a value near
    /// 1, as in exp(x) - 1.
    AroundOne,
  } error = Plain;
};
} // namespace

static constexpr Function functions[] = {
    {"math.acos", acosl},
    {"math.acosh", acoshl},
    {"math.asin", asinl},
    {"math.asinh", asinhl},
    {"math.atan", atanl},
    {"math.atanh", atanhl},
    {"math.cbrt", cbrtl},
    {"math.cos", cosl, Function::Lipschitz},
    {"math.cosh", coshl, Function::Steep},
    {"math.erf", erfl},
    {"math.erfc", erfcl},
    {"math.exp", expl},
    {"math.exp2", exp2l},
    {"math.expm1", expm1l, Function::Monotone, Function::AroundOne},
    {"math.log", logl},
    {"math.log10", log10l},
    {"math.log1p", log1pl, Function::Monotone, Function::AroundOne},
    {"math.log2", log2l},
    {"math.rsqrt", [](Real x) { return 1 / sqrtl(x); }, Function::Monotone,
     Function::TwoSteps},
    {"math.sin", sinl, Function::Lipschitz},
    {"math.sinh", sinhl},
    {"math.tan", tanl, Function::Steep},
    {"math.tanh", tanhl},
};

static bool isCoarse(const Scalars &x) {
  const std::optional<Profile> &profile = x.real.profile();
  return profile &&
         (profile->expandedMath || (profile->coarseMath && x.type.width < 64));
}

/// The extra absolute error allowed when math functions are polynomial
/// approximations (Profile::coarseMath or expandedMath). A polynomial is only
/// accurate on a limited range, so this returns nothing if an operand or one of
/// the results `values` is extremely large or small.
static std::optional<Real> coarseSlack(const Scalars &x,
                                       ArrayRef<Real> values) {
  bool isExponential = isa<mlir::math::ExpOp, mlir::math::Exp2Op>(x.op);
  auto isModerate = [&](const Element &operand) {
    return isExponential
               ? operand.high() < 64
               : operand.magnitude() < 1024 && (operand.magnitude() == 0 ||
                                                operand.magnitude() > 0x1p-40);
  };
  Real largest = isExponential ? 0x1p-100L : 1;
  for (Real value : values)
    largest = std::isnan(value) ? INFINITY : std::max(largest, std::abs(value));
  if (!llvm::all_of(x.in, isModerate) || largest > 0x1p100L)
    return std::nullopt;
  return largest * Profile::coarseError;
}

/// Bounds a function whose minimum and maximum on the operands' intervals are
/// among `values`. `slack` is an additional absolute error.
static Element enclose(const Scalars &x, ArrayRef<Real> values,
                       Real slack = 0) {
  if (isCoarse(x)) {
    std::optional<Real> more = coarseSlack(x, values);
    if (!more)
      return Element::unknown();
    slack += *more;
  }
  auto isFinite = [](Real value) { return std::isfinite(value); };
  if (!llvm::all_of(values, isFinite))
    return llvm::all_of(x.in, std::mem_fn(&Element::isExact))
               ? Element::real(double(values.front()))
               : Element::unknown();
  auto [low, high] = std::ranges::minmax(values);
  return x.real.approximate(low, high, slack);
}

static Element approximate(const Function &function, const Scalars &x) {
  const Element &operand = x.in[0];
  // A softmax has millions of exponentials, and double is enough for f32.
  bool isQuick =
      function.exact == expl && x.type.width < 64 && operand.magnitude() < 700;
  auto at = [&](double end) {
    return isQuick || (function.exact == expl && end == -INFINITY)
               ? std::exp(end)
               : function.exact(end);
  };
  Real atLow = at(operand.low());
  Real atHigh = operand.isExact() ? atLow : at(operand.high());
  // Annex F of the C standard requires exact results for special operands, such
  // as exp(0) and exp(-inf).
  bool isSpecial = operand.isExact() &&
                   (operand.low() == 0 || std::isinf(operand.low())) &&
                   double(atLow) == std::trunc(double(atLow));
  if (isSpecial && !isCoarse(x) && function.error != Function::AroundOne)
    return Element::real(double(atLow));
  if (function.slope == Function::Steep && !operand.isExact())
    return Element::unknown();

  Real slack = 0;
  if (function.slope == Function::Lipschitz && !operand.isExact())
    slack = (Real(operand.high()) - operand.low()) / 2;
  if (x.real.profile() && function.error == Function::TwoSteps)
    slack = ulp(x.type, std::isfinite(atLow) ? atLow : 0);
  if (x.real.profile() && function.error == Function::AroundOne)
    slack = 2 * x.real.mathUlps() * ulp(x.type, 1);
  return enclose(x, {atLow, atHigh}, slack);
}

static Element squareRoot(const Scalars &x) {
  if (x.real.profile() && x.real.profile()->approximateSqrt)
    return approximate({"math.sqrt", sqrtl}, x);
  return x.real.sqrt(x.in[0]);
}

/// Bounds a function of two floats that is monotone in each operand as long as
/// the first is positive, as pow and atan2 are.
template <Real (*exact)(Real, Real)>
static Element approximateBinary(const Scalars &x) {
  const Element &a = x.in[0], &b = x.in[1];
  if (!(a.isExact() && b.isExact()) && !(a.low() > 0))
    return Element::unknown();
  return enclose(x, {exact(a.low(), b.low()), exact(a.low(), b.high()),
                     exact(a.high(), b.low()), exact(a.high(), b.high())});
}

/// `math.atan2`. The result for (0, 0) is unknown, because C returns an angle
/// there and MLIR's folder returns NaN.
static Element angle(const Scalars &x) {
  if (x.real.profile() && x.in[0].mayBeZero() && x.in[1].mayBeZero())
    return Element::unknown();
  return approximateBinary<atan2l>(x);
}

/// `math.fpowi`. An implementation may multiply repeatedly, and take the
/// reciprocal at the end for a negative power. So allow one rounding per
/// factor, and give up if the product may leave the normal range.
static Element floatPower(const Scalars &x) {
  if (!x.in[0].isExact())
    return Element::unknown();
  Real base = x.in[0].low();
  auto power = Real(
      x.in[1].asSigned(x.machine.elementType(x.op->getOperand(1).getType())));
  Real value = powl(base, power);
  if (power == 0 || base == 0 || !std::isfinite(base))
    return Element::real(double(value));
  if (!x.real.profile())
    return x.real.round(value, value);

  Real relative = std::expm1(std::abs(power) * unitRoundoff(x.type));
  Real product = powl(std::abs(base), std::abs(power));
  if (!(relative < 0.5 && product > 2 * minNormal(x.type) &&
        product < maxFinite(x.type) / 2))
    return Element::unknown();
  return x.real.approximate(value, value, 2 * relative * std::abs(value));
}

static Element multiplyAdd(const Scalars &x) {
  Element fused = x.real.fma(x.in[0], x.in[1], x.in[2]);
  if (!x.real.profile() || !x.real.profile()->expandedMath)
    return fused;
  Element product = x.real.multiply(x.in[0], x.in[1]);
  return product.isKnown()
             ? FloatArithmetic::either(fused, x.real.add(product, x.in[2]))
             : product;
}

/// `math.ipowi`. For a negative exponent the result is 1 / base^-exponent,
/// rounded towards zero.
static Element integerPower(const Scalars &x) {
  bool mayBeZero = !x.in[0].isExact() || x.u(0) == 0;
  bool mayBeNegative = !x.in[1].isExact() || x.s(1) < 0;
  if (mayBeZero && mayBeNegative &&
      !(x.machine.requireExact(x.in[0]) && x.machine.requireExact(x.in[1])))
    return Element::poison();
  for (const Element &operand : x.in)
    if (!operand.isExact())
      return operand;
  if (x.s(1) < 0) {
    x.machine.require(x.u(0) != 0, "zero to a negative power");
    if (x.s(0) != 1 && x.s(0) != -1)
      return x.wrap(0);
  }
  uint64_t result = 1, square = x.u(0);
  for (uint64_t bits = x.u(1); bits != 0; bits >>= 1, square *= square)
    if (bits & 1)
      result *= square;
  return x.wrap(result);
}

static Element sineOrCosine(const Scalars &x) {
  return approximate(
      {"math.sincos", x.resultNumber == 0 ? sinl : cosl, Function::Lipschitz},
      x);
}

static Element isNormal(const Scalars &x) {
  double least = FloatArithmetic::abs(x.in[0]).low();
  double most = x.in[0].magnitude(), limit = minNormal(x.type);
  if (least < limit && most >= limit)
    return Element::unknown();
  return Element::boolean(std::isfinite(x.in[0].low()) && least >= limit);
}

template <double (*round)(double)>
static Element roundToInteger(const Scalars &x) {
  return x.real.monotone(x.in, [](auto v) { return round(v[0]); });
}

static Element copySign(const Scalars &x) {
  const Element &sign = x.in[1];
  // The sign is unknown if the interval contains both signs, or if it is a NaN,
  // whose sign we do not track.
  if (x.real.profile() &&
      (std::isnan(sign.low()) ||
       std::signbit(sign.low()) != std::signbit(sign.high())))
    return Element::unknown();
  Element size = FloatArithmetic::abs(x.in[0]);
  return std::signbit(sign.low()) ? FloatArithmetic::negate(size) : size;
}

void addMathOps(OpTable &table) {
  using X = const Scalars &;
  for (const Function &function : functions)
    table.elementwise(function.name,
                      [&function](X x) { return approximate(function, x); });

  auto op = [&](StringRef name, const ScalarFunction &function) {
    table.elementwise(("math." + name).str(), function);
  };
  op("powf", approximateBinary<powl>);
  op("atan2", angle);
  op("fpowi", floatPower);
  table.elementwiseOnAnyState("math.ipowi", integerPower);
  op("sincos", sineOrCosine);
  op("sqrt", squareRoot);
  op("fma", multiplyAdd);
  op("absf", [](X x) { return FloatArithmetic::abs(x.in[0]); });
  op("copysign", copySign);
  op("ceil", roundToInteger<::ceil>);
  op("floor", roundToInteger<::floor>);
  op("round", roundToInteger<::round>);
  op("roundeven", roundToInteger<::rint>);
  op("trunc", roundToInteger<::trunc>);
  op("isnan", [](X x) { return Element::boolean(std::isnan(x.in[0].low())); });
  op("isinf", [](X x) { return Element::boolean(std::isinf(x.in[0].low())); });
  op("isfinite",
     [](X x) { return Element::boolean(std::isfinite(x.in[0].low())); });
  op("isnormal", isNormal);
  op("absi", [](X x) { return x.wrap(x.s(0) < 0 ? -x.s(0) : x.s(0)); });
  op("ctpop", [](X x) { return x.wrap(std::popcount(uint64_t(x.u(0)))); });
  op("ctlz", [](X x) {
    return x.wrap(x.type.width - std::bit_width(uint64_t(x.u(0))));
  });
  op("cttz", [](X x) {
    return x.wrap(
        std::min<int>(std::countr_zero(uint64_t(x.u(0))), x.type.width));
  });
}

} // namespace misfold
