//===- Reductions.cpp - Bounds that hold in any order ---------------------===//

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

  // Every partial sum is a multiple of the grain, and at most this large.
  long double reach = std::max(positive, negative);
  long double error = 0;
  if (count > 1 && reach > std::ldexp(grain, type.precision)) {
    // Each addition errs by one rounding; but one that involves the largest
    // term never errs by more than its other operand.
    long double relative = roundingError(type, count - 1);
    error = std::min(relative * total, (total - largest) * (1 + 2 * relative));
    // The error of the sums above.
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
  // The extremes of any partial product, and the most odd part that one has.
  long double largest = 1, smallest = 1, oddPart = 1;
  // The zeros, infinities and NaNs, times the signs of all the others.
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
/// What is known of one probability before the roundings are counted.
struct Share {
  long double low = 0, high = 0;
  /// How many exponentials, at most, make up its numerator.
  int64_t exponentials = 0;
  /// The relative error of that numerator.
  long double error = 0;
};
} // namespace

static Share shareOf(const FloatArithmetic &real, ArrayRef<Element> row,
                     size_t i) {
  Share share;
  long double othersLow = 0, othersHigh = 0, distance = 0;
  for (auto [j, other] : llvm::enumerate(row)) {
    if (j == i)
      continue;
    long double most = (long double)other.high() - row[i].low();
    othersHigh += std::exp(most);
    othersLow += std::exp((long double)other.low() - row[i].high());
    distance = std::max(distance, most);
    // An online method rescales a term each time that it meets a larger one.
    share.exponentials += most > 0;
  }
  share.low = 1 / (1 + othersHigh);
  share.high = 1 / (1 + othersLow);

  // The roundings of the subtractions add up to one of the whole distance. The
  // cap keeps this finite; that far down, the share is below every float.
  long double u = unitRoundoff(real.type());
  long double perExponential = std::log1p(2 * u * real.mathUlps() + u);
  share.error = std::expm1(u * std::min(distance, 2000.0L) +
                           share.exponentials * perExponential);
  return share;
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
  std::vector<Share> shares(row.size());
  long double sumError = 0, largest = 0;
  int64_t count = 0;
  for (auto [i, share] : llvm::enumerate(shares)) {
    if (isMasked(row[i]))
      continue;
    share = shareOf(real, row, i);
    sumError += share.high * share.error;
    largest = std::max(largest, share.low);
    ++count;
  }
  long double adding = roundingError(type, count - 1);
  sumError +=
      std::min(adding, (1 - largest) * (1 + 2 * adding)) * (1 + sumError);
  if (sumError > 0.5)
    return all(Element::unknown());

  // A division, or a reciprocal and a product; and this function's own error.
  long double dividing = roundingError(type, 2) + 0x1p-52L;
  long double underflow = real.profile()->flushDenormals
                              ? minNormal(type)
                              : ulp(type, 0) * real.mathUlps();
  std::vector<Element> result = all(Element::real(0));
  for (auto [i, share] : llvm::enumerate(shares)) {
    if (isMasked(row[i]))
      continue;
    long double factor = (1 + share.error) * (1 + dividing) / (1 - sumError);
    long double absolute = (share.exponentials + 1) * underflow;
    result[i] = real.round(std::max(share.low / factor - absolute, 0.0L),
                           share.high * factor + absolute);
  }
  return result;
}

} // namespace misfold
