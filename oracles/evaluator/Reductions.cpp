//===- Reductions.cpp - Error bounds for float sums, products and softmax -===//

#include "oracles/evaluator/Reductions.h"

#include "oracles/evaluator/OpTable.h"

namespace misfold {

/// The relative error that `count` roundings can add up to.
static long double roundingError(ElementType type, int64_t count) {
  return std::expm1(count * std::log1p((long double)unitRoundoff(type)));
}

/// The largest power of two that divides the finite, non-zero `x`.
static long double lowestBit(double x) {
  int exponent = 0;
  auto significand =
      uint64_t(std::ldexp(std::frexp(std::abs(x), &exponent), 53));
  return std::ldexp(1.0L, exponent - 53 + std::countr_zero(significand));
}

static bool isZero(const Element &x) { return x.magnitude() == 0; }

Element boundSum(const FloatArithmetic &real, ArrayRef<Element> terms) {
  if (std::optional<Element> unknown = propagateUnknown(terms))
    return *unknown;

  ElementType type = real.type();
  long double low = 0, high = 0, positive = 0, negative = 0;
  long double total = 0, largest = 0, grain = INFINITY;
  double nonFinite = 0;
  int64_t count = 0;
  for (const Element &term : terms) {
    if (!std::isfinite(term.low())) {
      nonFinite += term.low();
    } else if (!isZero(term)) {
      ++count;
      low += term.low();
      high += term.high();
      positive += std::max(term.high(), 0.0);
      negative -= std::min(term.low(), 0.0);
      total += term.magnitude();
      largest = std::max<long double>(largest, term.magnitude());
      grain = term.isExact() ? std::min(grain, lowestBit(term.low())) : 0;
    }
  }
  if (std::isnan(nonFinite))
    return Element::real(NAN);

  // Every partial sum is a multiple of `grain`, and at most `reach` in
  // magnitude. If reach / grain fits the significand, no addition rounds.
  long double reach = std::max(positive, negative);
  long double error = 0;
  if (count > 1 && reach > std::ldexp(grain, type.precision)) {
    // Take the smaller of two bounds. The first allows each addition one
    // rounding error. The second is tighter when one term dominates: an
    // addition to the largest term is never off by more than its other operand.
    long double relative = roundingError(type, count - 1);
    error = std::min(relative * total, (total - largest) * (1 + 2 * relative));
    // Add the rounding error of this function's own long double sums.
    error += count * total * 0x1p-63L;
  }
  if (real.profile()->flushDenormals && grain < minNormal(type))
    error += count * (long double)minNormal(type);

  if (reach + error > maxFinite(type))
    return Element::unknown();
  if (nonFinite != 0)
    return Element::real(nonFinite);
  if (low - error == 0 && high + error == 0)
    return Element::between(-0.0, 0.0);
  return real.round(low - error, high + error);
}

Element boundProduct(const FloatArithmetic &real, ArrayRef<Element> factors) {
  if (std::optional<Element> unknown = propagateUnknown(factors))
    return *unknown;

  ElementType type = real.type();
  // `largest` and `smallest` bound the magnitude of any partial product.
  // `oddPart` is the product of the factors without their powers of two; if it
  // fits the significand, no multiplication rounds.
  long double largest = 1, smallest = 1, oddPart = 1;
  // The product of the zeros, infinities and NaNs, and the other factors'
  // signs.
  double special = 1;
  long double low = 1, high = 1;
  for (const Element &factor : factors) {
    if (!factor.isExact() && factor.mayBeZero())
      return Element::unknown();
    if (!std::isfinite(factor.low()) || isZero(factor)) {
      special *= factor.low();
      continue;
    }
    Element size = FloatArithmetic::abs(factor);
    special *= std::copysign(1.0, factor.low());
    low *= size.low();
    high *= size.high();
    largest *= std::max(size.high(), 1.0);
    smallest *= std::min(size.low(), 1.0);
    oddPart *= size.isExact() ? size.low() / lowestBit(size.low()) : INFINITY;
  }
  if (std::isnan(special))
    return Element::real(NAN);

  long double relative = oddPart < std::ldexp(1.0L, type.precision)
                             ? 0
                             : roundingError(type, factors.size());
  if (largest * (1 + relative) > maxFinite(type) ||
      smallest * (1 - relative) < minNormal(type))
    return Element::unknown();
  if (std::abs(special) != 1)
    return Element::real(special);
  Element size = real.round(low * (1 - relative), high * (1 + relative));
  return special < 0 && size.isKnown() ? FloatArithmetic::negate(size) : size;
}

namespace {
/// One output of a softmax.
struct Probability {
  /// The bounds of its true value, before any rounding error.
  long double low = 0, high = 0;
  /// How many exponentials, at most, make up its numerator.
  int64_t exponentials = 0;
  /// The relative error of that numerator.
  long double error = 0;
};
} // namespace

static Probability probabilityOf(const FloatArithmetic &real,
                                 ArrayRef<Element> row, size_t i) {
  Probability probability;
  long double othersLow = 0, othersHigh = 0, distance = 0;
  for (auto [j, other] : llvm::enumerate(row)) {
    if (j == i)
      continue;
    long double most = (long double)other.high() - row[i].low();
    othersHigh += std::exp(most);
    othersLow += std::exp((long double)other.low() - row[i].high());
    distance = std::max(distance, most);
    // An online softmax rescales a term by another exponential each time that
    // it meets a larger element.
    probability.exponentials += most > 0;
  }
  probability.low = 1 / (1 + othersHigh);
  probability.high = 1 / (1 + othersLow);

  // The subtractions of maxima together err by at most one rounding of the
  // whole distance to the largest element. The cap keeps the error finite;
  // beyond it, the probability underflows every float type anyway.
  long double u = unitRoundoff(real.type());
  long double perExponential = std::log1p(2 * u * real.mathUlps() + u);
  probability.error = std::expm1(u * std::min(distance, 2000.0L) +
                                 probability.exponentials * perExponential);
  return probability;
}

std::vector<Element> boundSoftmax(const FloatArithmetic &real,
                                  ArrayRef<Element> row) {
  auto all = [&](Element element) { return std::vector(row.size(), element); };
  auto isMasked = [](const Element &x) { return x.low() == -INFINITY; };
  if (std::optional<Element> unknown = propagateUnknown(row))
    return all(*unknown);
  if (llvm::all_of(row, isMasked) ||
      llvm::any_of(row, [](auto &x) { return !(x.high() < INFINITY); }))
    return all(Element::real(NAN));

  ElementType type = real.type();
  std::vector<Probability> probabilities(row.size());
  long double sumError = 0, largest = 0;
  int64_t count = 0;
  for (auto [i, probability] : llvm::enumerate(probabilities)) {
    if (isMasked(row[i]))
      continue;
    probability = probabilityOf(real, row, i);
    sumError += probability.high * probability.error;
    largest = std::max(largest, probability.low);
    ++count;
  }
  long double adding = roundingError(type, count - 1);
  sumError +=
      std::min(adding, (1 - largest) * (1 + 2 * adding)) * (1 + sumError);
  if (sumError > 0.5)
    return all(Element::unknown());

  // Allow two roundings, since the division may be a reciprocal and a
  // multiplication. The last term covers this function's own rounding error.
  long double dividing = roundingError(type, 2) + 0x1p-52L;
  long double underflow = real.profile()->flushDenormals
                              ? minNormal(type)
                              : ulp(type, 0) * real.mathUlps();
  std::vector<Element> result = all(Element::real(0));
  for (auto [i, probability] : llvm::enumerate(probabilities)) {
    if (isMasked(row[i]))
      continue;
    long double factor =
        (1 + probability.error) * (1 + dividing) / (1 - sumError);
    long double absolute = (probability.exponentials + 1) * underflow;
    result[i] = real.round(std::max(probability.low / factor - absolute, 0.0L),
                           probability.high * factor + absolute);
  }
  return result;
}

} // namespace misfold
