//===- TosaDotProduct.cpp - Sums of products in the tosa ops --------------===//

#include "oracles/evaluator/dialects/TosaDotProduct.h"

namespace misfold {

ZeroPointOperand::ZeroPointOperand(Machine &m, Value value, size_t rank,
                                   Value zero, ElementType accumulator)
    : m(m), array(tosaOperand(m, value, rank)), zero(zeroPoint(m, zero)),
      accumulator(accumulator) {}

Element ZeroPointOperand::at(Indices point) const {
  if (accumulator.isFloat())
    return flushed(m, array.type, m.load(array, point));
  return Element::integer(accumulator, integerAt(m, array, point) - zero);
}

/// Integer overflow is undefined behaviour. To rule it out, integer operands
/// must be exact.
static Element add(Machine &m, ElementType type, const Element &a,
                   const Element &b) {
  if (std::optional<Element> unknown = propagateUnknown({a, b})) {
    if (!type.isFloat())
      m.requireExact(*unknown);
    return *unknown;
  }
  if (type.isFloat())
    return FloatArithmetic(type, std::nullopt).add(a, b);
  return mustFit(m, type, __int128(a.asSigned(type)) + b.asSigned(type));
}

static Element multiply(ElementType type, const Element &a, const Element &b) {
  if (std::optional<Element> unknown = propagateUnknown({a, b}))
    return *unknown;
  if (type.isFloat())
    return FloatArithmetic(type, std::nullopt).multiply(a, b);
  return Element::integer(type, a.asUnsigned() * b.asUnsigned());
}

Element DotProduct::accumulate() const {
  // Multiply the padding by its weights, which TOSA allows. If we skipped it,
  // folding a `tosa.pad` into a convolution would appear to lose the NaN of 0 *
  // inf, although no compiled code loses it.
  Element zero = Element::number(accumulator, 0), total = zero;
  for (const Element &weight : paddingWeights)
    total = add(m, accumulator, total, multiply(accumulator, zero, weight));
  for (auto [input, weight] : terms)
    total = add(m, accumulator, total, multiply(accumulator, input, weight));
  return total;
}

Element DotProduct::inOrder() const {
  Element total = accumulate();
  if (accumulator.isFloat() && total.isKnown()) {
    total = FloatArithmetic(accumulator, std::nullopt)
                .divide(total, Element::real(double(divisor)));
    total = real.convert(total.low(), total.high());
  }
  return bias ? add(m, real.type(), total, *bias) : total;
}

/// The sum of the magnitudes of the terms and the bias; the allowed error is
/// proportional to it. Not finite if a term may be infinite or NaN.
long double DotProduct::scale() const {
  long double total = bias ? atLeastNormal(inputType, bias->magnitude()) : 0;
  for (auto [input, weight] : terms)
    total +=
        atLeastNormal(inputType, largestInput.value_or(input.magnitude())) *
        atLeastNormal(inputType, weight.magnitude());
  // An infinite weight times the zero of the padding may give NaN.
  for (const Element &weight : paddingWeights)
    if (!weight.isKnown() || !std::isfinite(weight.low()))
      return INFINITY;
  return total;
}

Element DotProduct::bound() const {
  SmallVector<Term> all(terms.begin(), terms.end());
  if (bias)
    all.push_back({flushed(m, real.type(), *bias), Element::real(1)});
  Element worst = Element::real(0);
  for (auto [input, weight] : all)
    worst = propagateUnknown({worst, input, weight}).value_or(worst);
  if (!worst.isKnown())
    return worst;

  long double low = 0, high = 0;
  double nonFinite = 0;
  for (auto [a, b] : all) {
    if (!std::isfinite(a.low()) || !std::isfinite(b.low())) {
      Element product = multiply(ElementType::f64(), a, b);
      nonFinite += product.isKnown() ? product.low() : 0;
      continue;
    }
    long double aLow = a.low(), aHigh = a.high();
    auto [least, most] = std::minmax(
        {aLow * b.low(), aLow * b.high(), aHigh * b.low(), aHigh * b.high()});
    low += least;
    high += most;
  }
  // The specification requires NaN here, however large the error bound is.
  if (std::isnan(nonFinite))
    return Element::real(NAN);

  // The specification allows one rounding per term (fewer if the accumulator is
  // wider than the result) and one for the bias, and doubles the total to allow
  // for other rounding modes.
  ElementType type = real.type();
  auto length = static_cast<long double>(terms.size() + paddingWeights.size());
  int spareBits = (accumulator.precision - type.precision) / 2;
  long double roundings = 2 * (std::ceil(std::ldexp(length, -spareBits)) + 1);

  // There is no bound if the result or the accumulator may overflow.
  long double total = scale();
  long double reach = total * (1 + roundings * unitRoundoff(type));
  if (!std::isfinite(roundTo(type, reach / divisor)) ||
      !std::isfinite(roundTo(accumulator, reach)))
    return Element::unknown();
  return within(real, low / divisor, high / divisor,
                roundings *
                    atLeastNormal(type, total / divisor * unitRoundoff(type)));
}

Element DotProduct::result() const {
  if (accumulator.isFloat() != real.type().isFloat()) {
    m.fail(Verdict::Unsupported, "the accumulator and the result must both be "
                                 "floats or both be integers");
    return Element::poison();
  }
  return accumulator.isFloat() && m.profile() ? bound() : inOrder();
}

} // namespace misfold
