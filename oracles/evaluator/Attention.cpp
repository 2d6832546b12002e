//===- Attention.cpp - Error bounds for fused attention ops ---------------===//

#include "oracles/evaluator/Attention.h"

#include "oracles/evaluator/OpTable.h"

#include <numbers>

namespace misfold {

using Real = long double;
using Role = Attention::Role;

Array alongLoops(Machine &m, const Array &array, Indices along,
                 const Shape &loops) {
  Array view{array.buffer, array.type, loops, Shape(loops.size()),
             array.offset};
  m.require(along.size() == array.rank(), "an operand has the wrong rank");
  for (auto [loop, size, stride] : llvm::zip(along, array.sizes, array.strides))
    if (m.require(size == loops[loop],
                  "the operands disagree on a size: " + Twine(size) + " and " +
                      Twine(loops[loop])))
      view.strides[loop] += stride;
  return view;
}

namespace {
/// A closed interval of reals, with no rounding to the op's types.
struct Range {
  Real low = 0, high = 0;

  static Range of(const Element &x) { return {x.low(), x.high()}; }
  Real magnitude() const { return std::max(std::abs(low), std::abs(high)); }
  Range widened(Real error) const { return {low - error, high + error}; }
  Range operator+(Range b) const { return {low + b.low, high + b.high}; }
  Range operator*(Range b) const {
    auto [least, most] =
        std::minmax({low * b.low, low * b.high, high * b.low, high * b.high});
    return {least, most};
  }
};

/// Computes one row of the result: one query's scores, their softmax, and the
/// weighted sum of the values. In concrete mode every error term is zero.
class Row {
public:
  Row(Machine &m, const Attention &op, Indices first)
      : m(m), op(op), at(first.begin(), first.end()) {}

  void run();

private:
  /// Calls `visit` with `at` set to each point of the loops that have `role`.
  void forEach(Role role, function_ref<void()> visit);
  /// The relative error that `roundings` roundings in `type` can add up to.
  Real roundingErrorOf(ElementType type, Real roundings) const {
    return m.profile() ? std::expm1(roundings * unitRoundoff(type)) : 0;
  }
  /// The absolute error of flushing a subnormal to zero.
  Real underflowOf(ElementType type) const {
    return m.profile() ? minNormal(type) : 0;
  }
  /// The result where implementations disagree: unknown, or NaN if concrete.
  Element indeterminate() const {
    return m.profile() ? Element::unknown() : Element::real(NAN);
  }
  Element round(ElementType type, Range x) const;
  std::optional<Element> fallbackFor(ArrayRef<Element> operands) const;
  Element scaledDotProduct();
  Element applyMask(const Element &score);
  void computeWeights();
  Element weightedSum(ArrayRef<Element> terms, ElementType type,
                      std::optional<Range> divisor = {}) const;

  Machine &m;
  const Attention &op;
  /// The current index of each loop.
  Shape at;
  /// One entry per key. Online attention has a last one for the incoming state.
  std::vector<Element> scores;
  std::vector<Range> weights;
  Range largest;
  /// Set if the weights cannot be computed, for example because a score is
  /// poison or all keys are masked. Every output of the row then gets this
  /// value.
  std::optional<Element> fallback;
};
} // namespace

/// The sizes of the loops that have `role`, and 1 for the others.
static Shape sizesWith(const Attention &op, Role role) {
  Shape sizes = op.query.sizes;
  for (auto [size, loopRole] : llvm::zip_equal(sizes, op.roles))
    size = loopRole == role ? size : 1;
  return sizes;
}

void Row::forEach(Role role, function_ref<void()> visit) {
  auto moveTo = [&](Indices point) {
    for (auto [d, loopRole] : llvm::enumerate(op.roles))
      at[d] = loopRole == role ? point[d] : at[d];
  };
  m.forEachPoint(sizesWith(op, role), [&](Indices point) {
    moveTo(point);
    visit();
  });
  moveTo(Shape(at.size()));
}

Element Row::round(ElementType type, Range x) const {
  std::optional<Profile> profile = m.profile();
  // In concrete mode the interval is a single value, but its ends may be -0 and
  // +0. Use one end, so that the result is exact.
  if (!profile)
    return FloatArithmetic(type, profile).round(x.high, x.high);
  profile->excessPrecision = true;
  return FloatArithmetic(type, profile).round(x.low, x.high);
}

/// Returns the result to use if an operand is not a known, finite number.
/// Whether an infinity or a NaN reaches the output depends on the algorithm.
std::optional<Element> Row::fallbackFor(ArrayRef<Element> operands) const {
  if (std::optional<Element> unknown = propagateUnknown(operands))
    return unknown;
  if (llvm::all_of(operands, [](auto &x) { return std::isfinite(x.low()); }))
    return std::nullopt;
  return indeterminate();
}

/// The scaled dot product of the current query and key.
Element Row::scaledDotProduct() {
  std::optional<Element> failure = fallbackFor(op.scale);
  Range sum;
  Real total = 0, ofFactors = 0, count = 0;
  forEach(Role::Feature, [&] {
    Element q = m.load(op.query, at), k = m.load(op.key, at);
    if (!failure)
      failure = fallbackFor({q, k});
    if (failure)
      return;
    sum = sum + Range::of(q) * Range::of(k);
    total += Real(q.magnitude()) * k.magnitude();
    ofFactors += Real(q.magnitude()) + k.magnitude();
    ++count;
  });
  if (failure)
    return *failure;

  Real unit = op.isBase2 ? std::numbers::log2e_v<Real> : 1;
  Range scale = Range::of(op.scale) * Range{unit, unit}, score = sum * scale;
  Real size = scale.magnitude(), gain = std::max<Real>(size, 1);
  ElementType narrow = op.query.type;
  if (m.profile() && (gain * ofFactors > maxFinite(narrow) / 2 ||
                      gain * total > maxFinite(op.scoreType) / 2 ||
                      (size != 0 && size < 2 * minNormal(narrow))))
    return Element::unknown();
  // The rounding error of the scale is common to all terms, so it is relative
  // to the score. The other errors are relative to the sum of the terms'
  // magnitudes.
  Real ofScale = roundingErrorOf(narrow, 1) + roundingErrorOf(op.scaleType, 3);
  Real ofTerms =
      roundingErrorOf(narrow, 2) + roundingErrorOf(op.scoreType, count + 2);
  return round(op.scoreType,
               score.widened(score.magnitude() * ofScale +
                             size * total * ofTerms * (1 + ofScale) +
                             ofFactors * gain * underflowOf(narrow) +
                             count * gain * underflowOf(op.scoreType)));
}

Element Row::applyMask(const Element &score) {
  if (!op.mask)
    return score;
  Element mask = m.load(*op.mask, at);
  // Even a masked key's score matters: an implementation that masks by adding
  // -inf gets NaN from a score of NaN or +inf.
  if (std::optional<Element> unknown = propagateUnknown({score, mask}))
    return *unknown;
  if (!(score.high() < INFINITY))
    return indeterminate();
  if (!op.mask->type.isFloat())
    return mask.asUnsigned() & 1 ? score : Element::real(-INFINITY);
  if (!std::isfinite(mask.low()) || !std::isfinite(score.low()))
    return Element::real(score.low() + mask.low());
  Real unit = op.isBase2 ? std::numbers::log2e_v<Real> : 1;
  Range bias = Range::of(mask) * Range{unit, unit};
  Range sum = Range::of(score) + bias;
  // Masks often use the lowest finite float in place of -inf, and adding it may
  // overflow to -inf. So treat such a low sum as a masked key.
  if (sum.high < -maxFinite(op.scoreType) / 2)
    return Element::real(-INFINITY);
  return round(op.scoreType, sum.widened((bias.magnitude() + sum.magnitude()) *
                                         roundingErrorOf(op.scoreType, 3)));
}

/// Bounds each key's softmax numerator: exp(score - largest score).
void Row::computeWeights() {
  fallback = propagateUnknown(scores);
  largest = {-INFINITY, -INFINITY};
  for (const Element &score : scores) {
    if (!fallback && !(score.high() < INFINITY))
      fallback = indeterminate();
    largest = {std::max<Real>(largest.low, score.low()),
               std::max<Real>(largest.high, score.high())};
  }
  if (!fallback && largest.low == -INFINITY)
    fallback = indeterminate();
  if (fallback)
    return;

  Real unit = op.isBase2 ? std::numbers::ln2_v<Real> : 1;
  Real perExponential = 0;
  if (const std::optional<Profile> &profile = m.profile())
    perExponential =
        roundingErrorOf(op.scoreType,
                        2 * FloatArithmetic(op.scoreType, profile).mathUlps() +
                            2) +
        (profile->coarseMath ? Profile::coarseError : 0);
  for (const Element &score : scores) {
    Real far = unit * (largest.high - score.low());
    Real near = unit * std::max<Real>(largest.low - score.high(), 0);
    // A tiled softmax multiplies a weight by another exponential each time that
    // it finds a larger score, and each exponential adds an error.
    auto exponentials = 1 + llvm::count_if(scores, [&](const Element &other) {
                          return other.high() > score.low();
                        });
    // Cap the distance so that the error stays finite. Beyond the cap, the
    // weight underflows every float type anyway.
    Real error = roundingErrorOf(op.scoreType, 4 * std::min<Real>(near, 1000)) +
                 roundingErrorOf(op.value.type, 2) +
                 std::expm1(exponentials * perExponential);
    Real floor = Real(scores.size()) * std::max(underflowOf(op.value.type),
                                                underflowOf(op.scoreType));
    weights.push_back({std::max<Real>(std::exp(-far) / (1 + error) - floor, 0),
                       std::exp(-near) * (1 + error) + floor});
  }
}

Element Row::weightedSum(ArrayRef<Element> terms, ElementType type,
                         std::optional<Range> divisor) const {
  if (std::optional<Element> failure = fallback ? fallback : fallbackFor(terms))
    return *failure;
  Range sum;
  Real total = 0, count = terms.size();
  for (auto [weight, term] : llvm::zip_equal(weights, terms)) {
    sum = sum + weight * Range::of(term);
    total += weight.high * term.magnitude();
  }
  if (m.profile() &&
      (total > maxFinite(type) / 2 || (divisor && divisor->low <= 0)))
    return Element::unknown();
  sum = sum.widened(total * (roundingErrorOf(type, count + 2) +
                             roundingErrorOf(op.scoreType, count + 2)) +
                    count * count * underflowOf(type));
  if (divisor)
    sum = sum * Range{1 / divisor->high, 1 / divisor->low};
  return round(type, sum);
}

void Row::run() {
  forEach(Role::Key, [&] {
    Element score = scaledDotProduct();
    scores.push_back(
        applyMask(op.adjustScore ? op.adjustScore(score, at) : score));
  });
  std::vector<Element> ones(scores.size(), Element::real(1));
  if (op.maximum) {
    scores.push_back(m.load(*op.maximum, at));
    ones.push_back(m.load(*op.sum, at));
  }
  if (m.failed())
    return;
  computeWeights();

  Element sum = weightedSum(ones, op.sum ? op.sum->type : ElementType::f64());
  if (op.maximum) {
    m.store(*op.maximum, at,
            fallback ? *fallback : round(op.maximum->type, largest));
    m.store(*op.sum, at, sum);
  }
  forEach(Role::Column, [&] {
    std::vector<Element> terms;
    forEach(Role::Key, [&] { terms.push_back(m.load(op.value, at)); });
    if (op.maximum)
      terms.push_back(m.load(op.result, at));
    if (m.failed())
      return;
    m.store(op.result, at,
            op.maximum      ? weightedSum(terms, op.result.type)
            : sum.isKnown() ? weightedSum(terms, op.result.type, Range::of(sum))
                            : sum);
  });
}

void evaluateAttention(Machine &m, const Attention &attention) {
  for (const Array *array :
       {&attention.query, &attention.key, &attention.value, &attention.result})
    if (!array->type.isFloat())
      m.fail(Verdict::Unsupported, "only supported on floats");
  m.forEachPoint(sizesWith(attention, Role::Row),
                 [&](Indices first) { Row(m, attention, first).run(); });
}

} // namespace misfold
