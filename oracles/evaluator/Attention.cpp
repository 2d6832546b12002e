//===- Attention.cpp - Attention as one op --------------------------------===//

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

/// The work on one row. Without a profile, every error is zero.
class Row {
public:
  Row(Machine &m, const Attention &op, Indices first)
      : m(m), op(op), at(first.begin(), first.end()) {}

  void run();

private:
  void forEach(Role role, function_ref<void()> visit);
  Real errorOf(ElementType type, Real roundings) const {
    return m.profile() ? std::expm1(roundings * unitRoundoff(type)) : 0;
  }
  Real underflowOf(ElementType type) const {
    return m.profile() ? minNormal(type) : 0;
  }
  Element open() const {
    return m.profile() ? Element::unknown() : Element::real(NAN);
  }
  Element round(ElementType type, Range x) const;
  std::optional<Element> obstacleIn(ArrayRef<Element> operands) const;
  Element product();
  Element masked(const Element &score);
  void weigh();
  Element weightedSum(ArrayRef<Element> terms, ElementType type,
                      std::optional<Range> divisor = {}) const;

  Machine &m;
  const Attention &op;
  Shape at;
  /// For each key; and last, if it is online, for the state so far.
  std::vector<Element> scores;
  std::vector<Range> weights;
  Range largest;
  /// Why the row has no weights.
  std::optional<Element> obstacle;
};
} // namespace

/// The sizes of the loops that have `role`, and 1 for the others.
static Shape sizesWith(const Attention &op, Role role) {
  Shape sizes = op.query.sizes;
  for (auto [size, own] : llvm::zip_equal(sizes, op.roles))
    size = own == role ? size : 1;
  return sizes;
}

void Row::forEach(Role role, function_ref<void()> visit) {
  auto moveTo = [&](Indices point) {
    for (auto [d, own] : llvm::enumerate(op.roles))
      at[d] = own == role ? point[d] : at[d];
  };
  m.forEachPoint(sizesWith(op, role), [&](Indices point) {
    moveTo(point);
    visit();
  });
  moveTo(Shape(at.size()));
}

Element Row::round(ElementType type, Range x) const {
  std::optional<Profile> profile = m.profile();
  // A single value may have both zeros for its ends.
  if (!profile)
    return FloatArithmetic(type, profile).round(x.high, x.high);
  profile->excessPrecision = true;
  return FloatArithmetic(type, profile).round(x.low, x.high);
}

/// Where an infinity or a NaN goes depends on the method.
std::optional<Element> Row::obstacleIn(ArrayRef<Element> operands) const {
  if (std::optional<Element> unknown = propagateUnknown(operands))
    return unknown;
  if (llvm::all_of(operands, [](auto &x) { return std::isfinite(x.low()); }))
    return std::nullopt;
  return open();
}

Element Row::product() {
  std::optional<Element> bad = obstacleIn(op.scale);
  Range sum;
  Real total = 0, ofFactors = 0, count = 0;
  forEach(Role::Feature, [&] {
    Element q = m.load(op.query, at), k = m.load(op.key, at);
    if (!bad)
      bad = obstacleIn({q, k});
    if (bad)
      return;
    sum = sum + Range::of(q) * Range::of(k);
    total += Real(q.magnitude()) * k.magnitude();
    ofFactors += Real(q.magnitude()) + k.magnitude();
    ++count;
  });
  if (bad)
    return *bad;

  Real unit = op.isBase2 ? std::numbers::log2e_v<Real> : 1;
  Range scale = Range::of(op.scale) * Range{unit, unit}, score = sum * scale;
  Real size = scale.magnitude(), gain = std::max<Real>(size, 1);
  ElementType narrow = op.query.type;
  if (m.profile() && (gain * ofFactors > maxFinite(narrow) / 2 ||
                      gain * total > maxFinite(op.scoreType) / 2 ||
                      (size != 0 && size < 2 * minNormal(narrow))))
    return Element::unknown();
  // An error in the scale is the same in all terms.
  Real ofScale = errorOf(narrow, 1) + errorOf(op.scaleType, 3);
  Real ofTerms = errorOf(narrow, 2) + errorOf(op.scoreType, count + 2);
  return round(op.scoreType,
               score.widened(score.magnitude() * ofScale +
                             size * total * ofTerms * (1 + ofScale) +
                             ofFactors * gain * underflowOf(narrow) +
                             count * gain * underflowOf(op.scoreType)));
}

Element Row::masked(const Element &score) {
  if (!op.mask)
    return score;
  Element mask = m.load(*op.mask, at);
  // A hidden key may yet turn the row to NaN, where its mask is added.
  if (std::optional<Element> unknown = propagateUnknown({score, mask}))
    return *unknown;
  if (!(score.high() < INFINITY))
    return open();
  if (!op.mask->type.isFloat())
    return mask.asUnsigned() & 1 ? score : Element::real(-INFINITY);
  if (!std::isfinite(mask.low()) || !std::isfinite(score.low()))
    return Element::real(score.low() + mask.low());
  Real unit = op.isBase2 ? std::numbers::log2e_v<Real> : 1;
  Range bias = Range::of(mask) * Range{unit, unit};
  Range sum = Range::of(score) + bias;
  // The lowest float stands for minus infinity, and may overflow to it.
  if (sum.high < -maxFinite(op.scoreType) / 2)
    return Element::real(-INFINITY);
  return round(op.scoreType, sum.widened((bias.magnitude() + sum.magnitude()) *
                                         errorOf(op.scoreType, 3)));
}

/// Gives each key the exponential of its distance from the largest score.
void Row::weigh() {
  obstacle = propagateUnknown(scores);
  largest = {-INFINITY, -INFINITY};
  for (const Element &score : scores) {
    if (!obstacle && !(score.high() < INFINITY))
      obstacle = open();
    largest = {std::max<Real>(largest.low, score.low()),
               std::max<Real>(largest.high, score.high())};
  }
  if (!obstacle && largest.low == -INFINITY)
    obstacle = open();
  if (obstacle)
    return;

  Real unit = op.isBase2 ? std::numbers::ln2_v<Real> : 1;
  Real perExponential = 0;
  if (const std::optional<Profile> &profile = m.profile())
    perExponential =
        errorOf(op.scoreType,
                2 * FloatArithmetic(op.scoreType, profile).mathUlps() + 2) +
        (profile->coarseMath ? Profile::coarseError : 0);
  for (const Element &score : scores) {
    Real far = unit * (largest.high - score.low());
    Real near = unit * std::max<Real>(largest.low - score.high(), 0);
    // In tiles, a weight is rescaled each time that a larger score turns up.
    auto exponentials = 1 + llvm::count_if(scores, [&](const Element &other) {
                          return other.high() > score.low();
                        });
    // That far down, a weight is below every float.
    Real error = errorOf(op.scoreType, 4 * std::min<Real>(near, 1000)) +
                 errorOf(op.value.type, 2) +
                 std::expm1(exponentials * perExponential);
    Real floor = Real(scores.size()) * std::max(underflowOf(op.value.type),
                                                underflowOf(op.scoreType));
    weights.push_back({std::max<Real>(std::exp(-far) / (1 + error) - floor, 0),
                       std::exp(-near) * (1 + error) + floor});
  }
}

Element Row::weightedSum(ArrayRef<Element> terms, ElementType type,
                         std::optional<Range> divisor) const {
  if (std::optional<Element> bad = obstacle ? obstacle : obstacleIn(terms))
    return *bad;
  Range sum;
  Real total = 0, count = terms.size();
  for (auto [weight, term] : llvm::zip_equal(weights, terms)) {
    sum = sum + weight * Range::of(term);
    total += weight.high * term.magnitude();
  }
  if (m.profile() &&
      (total > maxFinite(type) / 2 || (divisor && divisor->low <= 0)))
    return Element::unknown();
  sum = sum.widened(
      total * (errorOf(type, count + 2) + errorOf(op.scoreType, count + 2)) +
      count * count * underflowOf(type));
  if (divisor)
    sum = sum * Range{1 / divisor->high, 1 / divisor->low};
  return round(type, sum);
}

void Row::run() {
  forEach(Role::Key, [&] {
    Element score = product();
    scores.push_back(masked(op.adjust ? op.adjust(score, at) : score));
  });
  std::vector<Element> ones(scores.size(), Element::real(1));
  if (op.maximum) {
    scores.push_back(m.load(*op.maximum, at));
    ones.push_back(m.load(*op.sum, at));
  }
  if (m.failed())
    return;
  weigh();

  Element sum = weightedSum(ones, op.sum ? op.sum->type : ElementType::f64());
  if (op.maximum) {
    m.store(*op.maximum, at,
            obstacle ? *obstacle : round(op.maximum->type, largest));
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

void attend(Machine &m, const Attention &attention) {
  for (const Array *array :
       {&attention.query, &attention.key, &attention.value, &attention.result})
    if (!array->type.isFloat())
      m.fail(Verdict::Unsupported, "only known on floats");
  m.forEachPoint(sizesWith(attention, Role::Row),
                 [&](Indices first) { Row(m, attention, first).run(); });
}

} // namespace misfold
