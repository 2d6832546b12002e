//===- Attention.cpp - Error bounds for fused attention ops ---------------===//

#include "oracles/evaluator/numerics/Attention.h"
#include "oracles/evaluator/RowSample.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/lanes/FloatKernels.h"
#include "oracles/evaluator/lanes/Threads.h"
#include "oracles/evaluator/numerics/Reductions.h"
#include "oracles/evaluator/numerics/Sum.h"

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

/// A copy of K or V for one batch and head, with the summed dimension last.
struct Matrix {
  std::vector<Element> elements;
  /// Where in its buffer it starts.
  std::optional<int64_t> offset;

  ArrayRef<Element> row(size_t number, size_t length) const {
    return ArrayRef(elements).slice(number * length, length);
  }
};

/// Computes the result row by row: one query's scores, their softmax, and the
/// weighted sum of the values. In concrete mode every error term is zero.
class Rows {
public:
  Rows(Machine &m, const Attention &op) : m(m), op(op) {}

  /// Computes the row whose first element is at `first`.
  void run(Indices first);

private:
  /// Calls `visit` with `at` set to each point of the loops that have `role`.
  void forEach(Role role, function_ref<void()> visit);
  void read(Matrix &matrix, const Array &array, Role rows, Role columns);
  /// The relative error that `roundings` roundings in `type` can add up to.
  Real roundingErrorOf(ElementType type, Real roundings) const {
    return m.profile() ? std::expm1(double(roundings) * unitRoundoff(type)) : 0;
  }
  /// The absolute error of flushing a subnormal to zero.
  Real underflowOf(ElementType type) const {
    return m.profile() ? minNormal(type) : 0;
  }
  /// The result where implementations disagree: unknown, or NaN if concrete.
  Element indeterminate() const {
    return m.profile() ? Element::unknown() : Element::real(NAN);
  }
  FloatArithmetic arithmeticIn(ElementType type) const;
  Element round(ElementType type, Range x) const;
  std::optional<Element> fallbackFor(ArrayRef<Element> operands) const;
  Element scaledDotProduct(ArrayRef<Element> query,
                           ArrayRef<Element> key) const;
  Element applyMask(const Element &score);
  SoftmaxErrors softmaxErrors() const;
  std::vector<Range> exponentials() const;
  std::vector<Range> probabilities();
  void computeWeights();
  Element weightedSum(ArrayRef<Element> terms, ElementType type);

  Machine &m;
  const Attention &op;
  Matrix keys, values;
  /// The current index of each loop.
  Shape at;
  /// One entry per key. Online attention has a last one for the incoming state.
  std::vector<Element> scores, weights, products;
  Range largest;
  /// The most that the weights may be multiplied by, if an implementation
  /// divides by their sum last.
  Real gain = 1;
  /// Set if the weights cannot be computed, for example because a score is
  /// poison or all keys are masked. Every output of the row then gets this
  /// value.
  std::optional<Element> fallback;
};
} // namespace

/// The sizes of the loops that have `role`, and 1 for the others.
static Shape sizesWith(ArrayRef<Role> roles, Indices all, Role role) {
  Shape sizes(all.begin(), all.end());
  for (auto [size, loopRole] : llvm::zip_equal(sizes, roles))
    size = loopRole == role ? size : 1;
  return sizes;
}

void Rows::forEach(Role role, function_ref<void()> visit) {
  auto moveTo = [&](Indices point) {
    for (auto [d, loopRole] : llvm::enumerate(op.roles))
      at[d] = loopRole == role ? point[d] : at[d];
  };
  forEachIndex(sizesWith(op.roles, op.query.sizes, role), [&](Indices point) {
    moveTo(point);
    if (!m.failed())
      visit();
  });
  moveTo(Shape(at.size()));
}

/// Consecutive rows mostly share their keys and values, so this reads `array`
/// only if the current row has other ones than `matrix` holds.
void Rows::read(Matrix &matrix, const Array &array, Role rows, Role columns) {
  int64_t offset = subarray(array, at).offset;
  if (std::exchange(matrix.offset, offset) == offset)
    return;
  matrix.elements.clear();
  forEach(rows, [&] {
    forEach(columns, [&] { matrix.elements.push_back(m.load(array, at)); });
  });
  m.chargeSteps(std::ssize(matrix.elements) / elementsPerStep);
}

FloatArithmetic Rows::arithmeticIn(ElementType type) const {
  std::optional<Profile> profile = m.profile();
  if (profile)
    profile->excessPrecision = true;
  return {type, profile};
}

Element Rows::round(ElementType type, Range x) const {
  // In concrete mode the interval is a single value, but its ends may be -0 and
  // +0. Use one end, so that the result is exact.
  return arithmeticIn(type).round(m.profile() ? x.low : x.high, x.high);
}

/// Returns the result to use if an operand is not a known, finite number.
/// Whether an infinity or a NaN reaches the output depends on the algorithm.
std::optional<Element> Rows::fallbackFor(ArrayRef<Element> operands) const {
  if (std::optional<Element> unknown = propagateUnknown(operands))
    return unknown;
  if (llvm::all_of(operands, [](auto &x) { return std::isfinite(x.low()); }))
    return std::nullopt;
  return indeterminate();
}

Element Rows::scaledDotProduct(ArrayRef<Element> query,
                               ArrayRef<Element> key) const {
  Range sum;
  Real total = 0, ofFactors = 0, count = query.size();
  // Doubles are much faster, and their rounding is far below the error that a
  // narrower type is allowed.
  auto accumulate = [&]<typename Number>(Number low, Number high,
                                         Number products, Number factors) {
    for (size_t i = 0; i < query.size(); ++i) {
      Number a = query[i].low(), b = query[i].high(), c = key[i].low(),
             d = key[i].high();
      low += std::min(std::min(a * c, a * d), std::min(b * c, b * d));
      high += std::max(std::max(a * c, a * d), std::max(b * c, b * d));
      products += std::max(b, -a) * std::max(d, -c);
      factors += std::max(b, -a) + std::max(d, -c);
    }
    sum = {low, high};
    total = products;
    ofFactors = factors;
  };
  if (op.query.type.width < 64 && op.key.type.width < 64 &&
      op.scoreType.width < 64)
    accumulate(0.0, 0.0, 0.0, 0.0);
  else
    accumulate(0.0L, 0.0L, 0.0L, 0.0L);
  // The high end of an element that is not known is a NaN.
  if (!std::isfinite(ofFactors + op.scale.high())) {
    auto all = llvm::to_vector(llvm::concat<const Element>(query, key));
    all.push_back(op.scale);
    return *fallbackFor(all);
  }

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

Element Rows::applyMask(const Element &score) {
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

/// Each rescaling of a tiled softmax multiplies the sums by an exponential, in
/// the type of the scores or of the result.
SoftmaxErrors Rows::softmaxErrors() const {
  return {.perExponential =
              roundingErrorOf(op.scoreType, 1) +
              roundingErrorOf(op.result.type, 1) +
              (m.profile()->coarseMath ? Profile::coarseError : 0),
          .ofDistance = 4};
}

/// Bounds each key's softmax numerator: exp(score - largest score).
std::vector<Range> Rows::exponentials() const {
  Real unit = op.isBase2 ? std::numbers::ln2_v<Real> : 1;
  Real perExponential =
      m.profile()
          ? roundingErrorOf(op.scoreType,
                            2 * arithmeticIn(op.scoreType).mathUlps() + 1) +
                softmaxErrors().perExponential
          : 0;
  std::vector<Range> all;
  for (auto [score, rescalings] :
       llvm::zip_equal(scores, countRescalings(scores))) {
    Real far = unit * (largest.high - score.low());
    Real near = unit * std::max<Real>(largest.low - score.high(), 0);
    // Cap the distance so that the error stays finite. Beyond the cap, the
    // weight underflows every float type anyway.
    Real error = roundingErrorOf(op.scoreType, 4 * std::min<Real>(near, 1000)) +
                 std::expm1(Real(rescalings + 1) * perExponential);
    Real floor = Real(rescalings + 1) * underflowOf(op.scoreType);
    all.push_back({std::max<Real>(std::exp(-far) / (1 + error) - floor, 0),
                   std::exp(-near) * (1 + error) + floor});
  }
  return all;
}

/// The softmax of the scores.
std::vector<Range> Rows::probabilities() {
  std::vector<Range> all = m.profile() ? std::vector<Range>() : exponentials();
  Real sum = 0;
  for (Range x : all)
    sum += x.high;
  for (Range &x : all)
    x = {x.high / sum, x.high / sum};
  if (!m.profile())
    return all;

  std::vector<Element> row = scores;
  for (Element &score : row)
    if (op.isBase2 && std::isfinite(score.low()))
      score = round(ElementType::f64(),
                    Range::of(score) * Range{std::numbers::ln2_v<Real>,
                                             std::numbers::ln2_v<Real>});
  row = boundSoftmax(arithmeticIn(op.scoreType), row, softmaxErrors());
  fallback = propagateUnknown(row);
  // The largest weight is 1 before the division.
  Real top = 0;
  for (const Element &x : row) {
    all.push_back(Range::of(x));
    top = std::max<Real>(top, x.low());
  }
  gain = std::min<Real>(1 / top, row.size());
  return all;
}

void Rows::computeWeights() {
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
  weights.clear();
  if (fallback)
    return;

  // A weight may be truncated to V's type before the division, and the sum may
  // be of the truncated weights. The division may be in the result's type.
  Real error = roundingErrorOf(op.value.type, op.maximum ? 1 : 2) +
               roundingErrorOf(op.result.type, op.maximum ? 0 : 2);
  for (Range x : op.maximum ? exponentials() : probabilities()) {
    Element weight = round(m.profile() ? op.value.type : ElementType::f64(),
                           {x.low / (1 + error), x.high * (1 + error)});
    // The weights may be flushed whatever the profile says.
    weights.push_back(weight.isKnown() &&
                              weight.low() < underflowOf(op.value.type)
                          ? Element::between(0, weight.high())
                          : weight);
  }
  fallback = fallback ? fallback : propagateUnknown(weights);
  // A causal mask leaves the later keys no weight.
  while (weights.size() > 1 && weights.back().magnitude() == 0)
    weights.pop_back();
}

/// The sum of `terms` times the weights, as an element of `type`.
Element Rows::weightedSum(ArrayRef<Element> terms, ElementType type) {
  if (fallback)
    return *fallback;
  if (!llvm::all_of(terms,
                    [](const Element &x) { return std::isfinite(x.high()); }))
    return *fallbackFor(terms);
  terms = terms.take_front(weights.size());
  if (!m.profile()) {
    Real sum = 0;
    for (auto [weight, term] : llvm::zip_equal(weights, terms))
      sum += Real(weight.low()) * term.low();
    return round(type, {sum, sum});
  }

  FloatArithmetic real = arithmeticIn(
      op.scoreType.precision < type.precision ? op.scoreType : type);
  products.resize(terms.size());
  // A kernel takes only operands whose product it can hold exactly.
  FloatKernel multiply =
      op.value.type.width <= std::max<int>(real.type().width, 32)
          ? findFloatKernel("arith.mulf", real.type())
          : nullptr;
  if (!multiply || multiply(real, weights.data(), terms.data(), products.data(),
                            terms.size()))
    for (auto [product, weight, term] :
         llvm::zip_equal(products, weights, terms))
      product = real.multiply(weight, term);
  Element sum = boundSum(real, products);
  double total = 0;
  for (const Element &product : products)
    total += std::max(product.high(), -product.low());
  return sum.isKnown() && total * gain <= maxFinite(type) / 2
             ? round(type, Range::of(sum))
             : Element::unknown();
}

void Rows::run(Indices first) {
  at.assign(first.begin(), first.end());
  read(keys, op.key, Role::Key, Role::Feature);
  read(values, op.value, Role::Column, Role::Key);
  std::vector<Element> query, terms;
  forEach(Role::Feature, [&] { query.push_back(m.load(op.query, at)); });
  scores.clear();
  forEach(Role::Key, [&] {
    Element score =
        scaledDotProduct(query, keys.row(scores.size(), query.size()));
    scores.push_back(
        applyMask(op.adjustScore ? op.adjustScore(score, at) : score));
  });
  size_t numKeys = scores.size(), column = 0;
  if (op.maximum)
    scores.push_back(m.load(*op.maximum, at));
  if (m.failed())
    return;

  computeWeights();
  if (op.maximum) {
    terms.assign(numKeys, Element::real(1));
    terms.push_back(m.load(*op.sum, at));
    m.store(*op.maximum, at,
            fallback ? *fallback : round(op.maximum->type, largest));
    m.store(*op.sum, at, weightedSum(terms, op.sum->type));
  }
  forEach(Role::Column, [&] {
    ArrayRef<Element> row = values.row(column++, numKeys);
    if (op.maximum) {
      terms = row;
      terms.push_back(m.load(op.result, at));
      row = terms;
    }
    m.store(op.result, at, weightedSum(row, op.result.type));
  });
}

int64_t stepsOfAttention(ArrayRef<Role> roles, Indices sizes) {
  auto count = [&](Role role) {
    return double(numElements(sizesWith(roles, sizes, role)));
  };
  double perKey = 4 + (count(Role::Feature) + count(Role::Column)) / 32;
  return int64_t(std::min(count(Role::Row) *
                              (count(Role::Key) * perKey + count(Role::Column)),
                          0x1p62));
}

void evaluateAttention(Machine &m, const Attention &attention) {
  for (const Array *array :
       {&attention.query, &attention.key, &attention.value, &attention.result})
    if (!array->type.isFloat())
      m.fail(Verdict::Unsupported, "only supported on floats");
  if (m.failed())
    return;
  // For each sampled loop, the indices to visit.
  std::vector<Shape> sampled(attention.roles.size());
  Shape sizes = attention.query.sizes;
  if (attention.sparseLoops) {
    for (unsigned loop : attention.sparseLoops->set_bits()) {
      sampled[loop] = m.sample->rows(sizes[loop]);
      sizes[loop] = std::ssize(sampled[loop]);
    }
    Elements &all = attention.result.buffer->elements;
    all = Elements::repeating({Element::unknown()}, std::ssize(all));
  }
  int64_t steps = stepsOfAttention(attention.roles, sizes);
  if (!m.prepaySteps(steps))
    return;
  Shape rows = sizesWith(attention.roles, sizes, Role::Row);
  auto firstOf = [&](int64_t row) {
    Shape point = delinearize(row, rows);
    for (auto [index, indices] : llvm::zip_equal(point, sampled))
      index = indices.empty() ? index : indices[index];
    return point;
  };
  // A region can run only on `m`.
  if (attention.adjustScore || countThreads(steps) == 1) {
    Rows all(m, attention);
    return m.forEachPoint(Shape{numElements(rows)},
                          [&](Indices row) { all.run(firstOf(row[0])); });
  }

  // Expand the outputs now, so that the threads only write to them.
  for (const std::optional<Array> &output :
       {std::optional(attention.result), attention.maximum, attention.sum})
    if (output)
      m.edit(*output->buffer);
  std::vector<Machine> machines(countThreads(steps), Machine(m.profile()));
  std::vector<Rows> workers;
  workers.reserve(machines.size());
  for (Machine &machine : machines)
    workers.emplace_back(machine, attention);
  runTasks(
      m, llvm::to_vector(llvm::make_pointer_range(machines)), numElements(rows),
      [&](size_t thread, int64_t row) { workers[thread].run(firstOf(row)); });
}

} // namespace misfold
