//===- TosaFunctions.cpp - The tosa math functions ------------------------===//
//
// The TOSA specification gives each function its own error bound. The reference
// value comes from the C library's long double version.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/dialects/Tosa.h"

#include <numbers>

namespace misfold {

using Real = long double;

namespace {
struct Function {
  Real (*exact)(Real);
  /// The allowed error, given the magnitudes of the operand and of the
  /// reference result. It must not decrease as they grow, because for an
  /// interval only the largest magnitudes are passed.
  Real (*error)(ElementType type, Real operand, Real reference);
  enum Slope : uint8_t {
    /// Monotone between any two operands that have finite results.
    Monotone,
    /// Monotone on each side of zero.
    Pole,
    /// The derivative is at most 1 in magnitude, as for sin.
    Lipschitz,
  } slope = Monotone;
  /// The specification has a table of exact results for zeros and infinities.
  bool hasSpecialValues = true;
};
} // namespace

template <int count>
static Real ulps(ElementType type, Real, Real reference) {
  return reference == 0 ? 0 : count * ulp(type, reference);
}

/// The allowed relative error of an exponential, as a multiple of epsilon.
static Real exponentialSteps(ElementType type, Real operand) {
  return (type.width >= 32 ? 3 : 1) + 2 * operand;
}

static Real expError(ElementType type, Real operand, Real reference) {
  return exponentialSteps(type, operand) * epsilon(type) *
         atLeastNormal(type, reference);
}

static Real logError(ElementType type, Real, Real reference) {
  return epsilon(type) * std::max(5 * reference, 0.5L);
}

static Real sigmoidError(ElementType type, Real operand, Real reference) {
  return 2 * (1 + operand) * epsilon(type) * atLeastNormal(type, reference);
}

static Real tanhError(ElementType type, Real operand, Real reference) {
  return epsilon(type) *
         std::max(4 * exponentialSteps(type, operand) * reference, 0.5L);
}

/// The epsilon of a type with half the fraction bits, rounded down.
static Real halfPrecision(ElementType type) {
  return std::ldexp(1.0L, -(type.precision - 1) / 2);
}

static Real cosError(ElementType type, Real operand, Real) {
  return (1 + operand) * halfPrecision(type);
}

static Real sinError(ElementType type, Real operand, Real) {
  return std::max(2 * operand * halfPrecision(type),
                  std::numbers::pi_v<Real> * minNormal(type));
}

static constexpr Function cosine = {cosl, cosError, Function::Lipschitz};
static constexpr Function sine = {sinl, sinError, Function::Lipschitz};
static constexpr Function errorFunction = {erfl, ulps<5>, Function::Monotone,
                                           /*hasSpecialValues=*/false};
static constexpr Function exponential = {expl, expError};
static constexpr Function logarithm = {logl, logError};
static constexpr Function hyperbolicTangent = {tanhl, tanhError};
static constexpr Function reciprocal = {[](Real x) { return 1 / x; }, ulps<1>,
                                        Function::Pole};
static constexpr Function reciprocalRoot = {[](Real x) { return 1 / sqrtl(x); },
                                            ulps<2>};
static constexpr Function sigmoid = {[](Real x) { return 1 / (1 + expl(-x)); },
                                     sigmoidError};

static bool isCoarse(const Scalars &x) {
  return x.real.profile() && x.real.profile()->coarseMath;
}

/// The results within `error` of a reference between `low` and `high`. If the
/// target or a command-line flag allows math functions more error than the
/// default profile does, the larger of the two errors applies.
static Element approximate(const Scalars &x, Real low, Real high, Real error) {
  const std::optional<Profile> &profile = x.real.profile();
  Real largest = std::max(-low, high);
  // The specification computes its reference in f64, which overflows here, so
  // it gives no bound.
  if (profile && std::isinf(double(largest)))
    return Element::unknown();
  if (profile && profile->mathUlps > Profile().mathUlps)
    error = std::max(error, x.real.mathUlps() * ulp(x.type, largest));
  if (isCoarse(x))
    error = std::max(error, Profile::coarseError * std::max(largest, 1.0L));
  return within(x.real, low, high, error);
}

/// Polynomial approximations (Profile::coarseMath) have no error bound for very
/// large or very small operands.
static bool isTooExtreme(const Scalars &x) {
  return isCoarse(x) && llvm::any_of(x.in, [](const Element &operand) {
           double size = operand.magnitude();
           return !(size < 64 && size > 0x1p-40);
         });
}

template <const Function &function>
static Element apply(const Scalars &x) {
  const Element &a = x.in[0];
  if (isTooExtreme(x))
    return Element::unknown();
  Real atLow = function.exact(a.low());
  Real atHigh = a.isExact() ? atLow : function.exact(a.high());
  bool isSpecial = a.magnitude() == 0 || std::isinf(a.low());
  if (!std::isfinite(atLow) || !std::isfinite(atHigh) ||
      (isSpecial && function.hasSpecialValues)) {
    // A finite operand gives an infinite exponential only by overflow.
    if (x.real.profile() && !isSpecial && std::isinf(atHigh))
      return Element::unknown();
    return hull(Element::real(double(atLow)), Element::real(double(atHigh)));
  }
  if (function.slope == Function::Pole && a.mayBeZero())
    return Element::unknown();

  auto [low, high] = std::minmax({atLow, atHigh});
  Real error = function.error(x.type, a.magnitude(), std::max(-low, high));
  if (function.slope == Function::Lipschitz)
    error += (Real(a.high()) - a.low()) / 2;
  return approximate(x, low, high, error);
}

template <double (*round)(double)>
static Element roundToInteger(const Scalars &x) {
  const Element &a = x.in[0];
  Element result = Element::between(round(a.low()), round(a.high()));
  // The specification fixes the sign of a zero result only for a zero operand.
  return a.magnitude() == 0 ? result : withEitherZero(x.real, result);
}

static bool isPowerDefined(double base, double exponent) {
  return std::isfinite(base) && std::isfinite(exponent) &&
         (base > 0 || (base == 0 && exponent > 0));
}

/// The specification bounds pow(x, y) by the error of exp(y * log(x)).
static Element boundPower(const Scalars &x) {
  const Element &a = x.in[0], &b = x.in[1];
  Real low = INFINITY, high = 0, productError = 0, farthest = 0;
  for (Real base : {a.low(), a.high()}) {
    for (Real exponent : {b.low(), b.high()}) {
      Real value = powl(base, exponent), product = exponent * logl(base);
      Real error = epsilon(x.type) * std::max(5.5L * std::abs(product),
                                              0.55L * std::abs(exponent));
      low = std::min(low, value);
      high = std::max(high, value);
      productError = std::max(productError, error);
      farthest = std::max(farthest, std::abs(product + error));
    }
  }
  return approximate(x, low, high,
                     high * std::expm1(productError) +
                         expError(x.type, farthest, high));
}

static Element power(const Scalars &x) {
  if (std::optional<Element> unknown = propagateUnknown(x.in)) {
    x.machine.requireExact(*unknown);
    return *unknown;
  }
  const Element &a = x.in[0], &b = x.in[1];
  if (!x.machine.require(isPowerDefined(a.high(), b.high()),
                         "the base is negative, an operand is not finite, or "
                         "zero is raised to a power that is not positive"))
    return Element::poison();
  // The power is defined for some values in the operands' intervals but not for
  // others, so fail as Inconclusive.
  if (!isPowerDefined(a.low(), b.low()))
    x.machine.requireExact(Element::unknown());
  if (x.machine.failed() || isTooExtreme(x))
    return Element::unknown();
  if (a.magnitude() == 0)
    return withEitherZero(x.real, Element::real(0));
  return b.magnitude() == 0 ? Element::real(1) : boundPower(x);
}

template <unsigned count, Element (*function)(const Scalars &)>
static void onFloats(Machine &m, Operation *op) {
  if (!m.elementType(op->getOperand(0).getType()).isFloat())
    return m.fail(Verdict::Unsupported, "not supported on integers");
  broadcast(m, op, count, function);
}

template <Element (*function)(const Scalars &)>
static Element ifKnown(const Scalars &x) {
  return x.in[0].isKnown() ? function(x) : x.in[0];
}

void addTosaFunctionOps(OpTable &table) {
  table.add("tosa.ceil", onFloats<1, ifKnown<roundToInteger<::ceil>>>);
  table.add("tosa.floor", onFloats<1, ifKnown<roundToInteger<::floor>>>);
  table.add("tosa.cos", onFloats<1, ifKnown<apply<cosine>>>);
  table.add("tosa.sin", onFloats<1, ifKnown<apply<sine>>>);
  table.add("tosa.erf", onFloats<1, ifKnown<apply<errorFunction>>>);
  table.add("tosa.exp", onFloats<1, ifKnown<apply<exponential>>>);
  table.add("tosa.log", onFloats<1, ifKnown<apply<logarithm>>>);
  table.add("tosa.tanh", onFloats<1, ifKnown<apply<hyperbolicTangent>>>);
  table.add("tosa.reciprocal", onFloats<1, ifKnown<apply<reciprocal>>>);
  table.add("tosa.rsqrt", onFloats<1, ifKnown<apply<reciprocalRoot>>>);
  table.add("tosa.sigmoid", onFloats<1, ifKnown<apply<sigmoid>>>);
  table.add("tosa.pow", onFloats<2, power>);
}

} // namespace misfold
