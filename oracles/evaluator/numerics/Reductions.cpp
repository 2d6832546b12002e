//===- Reductions.cpp - Error bounds for float products and softmax -------===//

#include "oracles/evaluator/numerics/Reductions.h"

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/numerics/Sum.h"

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

std::vector<int64_t> countRescalings(ArrayRef<Element> scores) {
  // Equal exact scores raise the maximum only once.
  std::vector<double> highs;
  for (const Element &score : scores)
    if (score.isExact())
      highs.push_back(score.high());
  llvm::sort(highs);
  highs.erase(llvm::unique(highs), highs.end());
  for (const Element &score : scores)
    if (!score.isExact())
      highs.push_back(score.high());
  llvm::sort(highs);

  std::vector<int64_t> counts;
  for (const Element &score : scores)
    counts.push_back(highs.end() - llvm::upper_bound(highs, score.low()) -
                     (score.low() < score.high()));
  return counts;
}

static std::vector<Probability> probabilitiesOf(const FloatArithmetic &real,
                                                ArrayRef<Element> row,
                                                const SoftmaxErrors &more) {
  // Each probability is own / (own + others). Sum the others from both sides,
  // since subtracting the own term from a total would cancel.
  struct Weight {
    long double low = 0, high = 0;
  };
  const Element &top = *std::ranges::max_element(row, {}, &Element::high);
  std::vector<Weight> weights, after(row.size() + 1);
  for (const Element &x : row) {
    long double high = std::exp((long double)x.high() - top.high());
    weights.push_back(
        {x.isExact() ? high : std::exp((long double)x.low() - top.high()),
         high});
  }
  for (size_t i = row.size(); i-- > 0;)
    after[i] = {after[i + 1].low + weights[i].low,
                after[i + 1].high + weights[i].high};

  long double u = unitRoundoff(real.type());
  long double perExponential =
      std::log1p(2 * u * real.mathUlps() + u + more.perExponential);
  std::vector<Probability> all;
  Weight before;
  for (auto [i, own, rescalings] :
       llvm::enumerate(weights, countRescalings(row))) {
    long double low = own.low / (own.low + before.high + after[i + 1].high);
    long double high = own.high / (own.high + before.low + after[i + 1].low);
    before = {before.low + own.low, before.high + own.high};
    // The subtractions of maxima together err by at most one rounding of the
    // whole distance to the largest element. The cap keeps the error finite;
    // beyond it, the probability underflows every float type anyway.
    long double distance =
        rescalings == 0
            ? 0
            : std::min<long double>(top.high() - row[i].low(), 2000);
    // If all the weights have underflowed, the quotient is a NaN and says
    // nothing.
    all.push_back({std::fmax(low, 0.0L), std::fmin(high, 1.0L), rescalings,
                   std::expm1(double(more.ofDistance * u * distance +
                                     rescalings * perExponential))});
  }
  return all;
}

std::vector<Element> boundSoftmax(const FloatArithmetic &real,
                                  ArrayRef<Element> row,
                                  const SoftmaxErrors &more) {
  auto all = [&](Element element) { return std::vector(row.size(), element); };
  auto isMasked = [](const Element &x) { return x.low() == -INFINITY; };
  if (std::optional<Element> unknown = propagateUnknown(row))
    return all(*unknown);
  if (llvm::all_of(row, isMasked) ||
      llvm::any_of(row, [](auto &x) { return !(x.high() < INFINITY); }))
    return all(Element::real(NAN));

  ElementType type = real.type();
  std::vector<Probability> probabilities = probabilitiesOf(real, row, more);
  long double sumError = 0;
  std::vector<Element> terms;
  for (auto [score, probability] : llvm::zip_equal(row, probabilities)) {
    if (isMasked(score))
      continue;
    sumError += probability.high * probability.error;
    terms.push_back(
        Element::real(double(probability.high * (1 + probability.error))));
  }
  // If the scores are wide intervals, the upper bounds add up to far more
  // than 1.
  sumError +=
      std::min(summationError(real, terms),
               roundingError(type, std::ssize(terms) - 1) * (1 + sumError));
  if (sumError > 0.5)
    return all(Element::unknown());

  // Allow two roundings, since the division may be a reciprocal and a
  // multiplication. The last term covers this function's own rounding error.
  long double dividing =
      roundingError(type, 2) + 0x1p-52L + row.size() * 0x1p-62L;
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
