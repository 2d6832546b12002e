//===- Affine.cpp - The affine dialect ------------------------------------===//

#include "oracles/evaluator/dialects/Affine.h"

#include "ir/case/Constants.h"
#include "oracles/evaluator/LoopForecast.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/ControlFlow.h"
#include "oracles/evaluator/dialects/Vector.h"
#include "oracles/evaluator/numerics/Combiner.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace misfold {

static int64_t applyExpr(Machine &m, AffineExpr expr, Indices dimensions,
                         Indices symbols) {
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::DimId)
    return dimensions[cast<AffineDimExpr>(expr).getPosition()];
  if (kind == AffineExprKind::SymbolId)
    return symbols[cast<AffineSymbolExpr>(expr).getPosition()];
  if (kind == AffineExprKind::Constant)
    return cast<AffineConstantExpr>(expr).getValue();

  auto binary = cast<AffineBinaryOpExpr>(expr);
  __int128 a = applyExpr(m, binary.getLHS(), dimensions, symbols);
  __int128 b = applyExpr(m, binary.getRHS(), dimensions, symbols);
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mul) {
    __int128 result = kind == AffineExprKind::Add ? a + b : a * b;
    m.require(result == int64_t(result), "an affine expression overflows");
    return int64_t(result);
  }
  if (!m.require(b > 0, "an affine divisor is not positive"))
    return 0;
  int64_t quotient = int64_t(a) / int64_t(b), rest = int64_t(a) % int64_t(b);
  if (kind == AffineExprKind::Mod)
    return rest < 0 ? rest + int64_t(b) : rest;
  return kind == AffineExprKind::CeilDiv ? quotient + (rest > 0)
                                         : quotient - (rest < 0);
}

SmallVector<int64_t> applyMap(Machine &m, AffineMap map, Indices operands) {
  SmallVector<int64_t> results;
  size_t numDims = map.getNumDims();
  for (AffineExpr expr : map.getResults())
    results.push_back(
        applyExpr(m, expr, operands.first(numDims), operands.subspan(numDims)));
  return results;
}

/// If one of `operands` is unknown, uninitialised or poison, gives every result
/// of `op` that state and returns true.
static bool forwardUnknown(Machine &m, Operation *op, ValueRange operands) {
  std::optional<Element> unknown = propagateUnknown(llvm::map_to_vector(
      operands, [&](Value operand) { return m.scalar(operand); }));
  if (unknown)
    m.set(op->getResults(), Data(op->getNumResults(), *unknown));
  return unknown.has_value();
}

/// `affine.apply`, `affine.min` and `affine.max`.
template <typename Op>
static void extremum(Machine &m, Op op) {
  if (forwardUnknown(m, op, op->getOperands()))
    return;
  auto results = applyMap(m, op.getMap(), m.integers(op->getOperands()));
  if (!m.require(!results.empty(), "the map has no result"))
    return;
  auto [least, most] = std::ranges::minmax(results);
  m.set(op.getResult(),
        Element::index(std::is_same_v<Op, affine::AffineMaxOp> ? most : least));
}

/// The basis of `op`, with one entry for each of `count` indices. If the op has
/// no outer bound, the first entry is INT64_MAX.
template <typename Op>
static Shape basisOf(Machine &m, Op op, size_t count) {
  Shape basis = m.integers(op.getStaticBasis(), op.getDynamicBasis());
  if (basis.size() < count)
    basis.insert(basis.begin(), INT64_MAX);
  return basis;
}

static void delinearizeIndex(Machine &m, affine::AffineDelinearizeIndexOp op) {
  Shape basis = basisOf(m, op, op.getNumResults());
  if (!m.require(llvm::all_of(basis, [](int64_t size) { return size > 0; }),
                 "the basis is not positive") ||
      basis.empty() || forwardUnknown(m, op, op.getLinearIndex()))
    return;
  m.require(numElements(Indices(basis).subspan(!op.hasOuterBound())) <
                INT64_MAX,
            "the product of the basis overflows");
  int64_t rest = m.integer(op.getLinearIndex());
  Data indices(basis.size());
  for (size_t d = basis.size() - 1; d > 0; --d) {
    indices[d] = Element::index(llvm::mod(rest, basis[d]));
    rest = llvm::divideFloorSigned(rest, basis[d]);
  }
  indices[0] = Element::index(rest);
  // The outer bound is only a hint, which a rewrite may or may not rely on. So
  // if the index violates it, the results are unknown.
  if (m.profile() && op.hasOuterBound() && (rest < 0 || rest >= basis[0]))
    llvm::fill(indices, Element::unknown());
  m.set(op.getResults(), indices);
}

static void linearizeIndex(Machine &m, affine::AffineLinearizeIndexOp op) {
  if (forwardUnknown(m, op, op->getOperands()))
    return;
  Shape indices = m.integers(op.getMultiIndex());
  Shape basis = basisOf(m, op, indices.size());
  int64_t sum = 0;
  bool obeysHints = true;
  for (auto [d, index, size] : llvm::enumerate(indices, basis)) {
    __int128 next = __int128(sum) * size + index;
    sum = int64_t(next);
    m.require(sum == next, "the index overflows");
    if (d == 0)
      obeysHints = !op.hasOuterBound() || (index >= 0 && index < size);
    else if (op.getDisjoint())
      obeysHints &= index >= 0 && index < size;
  }
  m.set(op.getResult(),
        obeysHints || !m.profile() ? Element::index(sum) : Element::unknown());
}

template <typename Op>
static SmallVector<int64_t> addressOf(Machine &m, Op op) {
  return applyMap(m, op.getAffineMap(), m.integers(op.getMapOperands()));
}

static void load(Machine &m, affine::AffineLoadOp op) {
  loadFrom(m, op.getResult(), op.getMemRef(), addressOf(m, op));
}

static void store(Machine &m, affine::AffineStoreOp op) {
  storeTo(m, op.getValue(), op.getMemRef(), addressOf(m, op));
}

static void vectorLoad(Machine &m, affine::AffineVectorLoadOp op) {
  loadVector(m, op.getResult(), m.array(op.getMemRef()), addressOf(m, op));
}

static void vectorStore(Machine &m, affine::AffineVectorStoreOp op) {
  storeVector(m, op.getValue(), m.array(op.getMemRef()), addressOf(m, op));
}

static void prefetch(Machine &, affine::AffinePrefetchOp) {}

/// Evaluates a loop bound: the maximum of the map's results for a lower bound,
/// and the minimum for an upper bound.
static int64_t bound(Machine &m, AffineMap map, ValueRange operands,
                     bool isLower) {
  SmallVector<int64_t> results = applyMap(m, map, m.integers(operands));
  if (!m.require(!results.empty(), "the map of a loop bound has no result"))
    return 0;
  return isLower ? std::ranges::max(results) : std::ranges::min(results);
}

namespace {
/// A float iter_arg that the loop only updates as `acc + term` or `acc * term`.
struct CarriedReduction {
  unsigned position;
  Operation *combiner;
  Value term;
  std::vector<Element> terms;
};
} // namespace

/// The carried float reductions of `op`, if the profile lets a pass reorder
/// them. Otherwise none.
static SmallVector<CarriedReduction, 1>
reorderableReductions(Machine &m, affine::AffineForOp op) {
  SmallVector<CarriedReduction, 1> all;
  if (!m.profile() || !m.profile()->reorderedLoops)
    return all;
  for (auto [i, accumulator, yielded] :
       llvm::enumerate(op.getRegionIterArgs(), op.getYieldedValues())) {
    Operation *combiner = yielded.getDefiningOp();
    if (isa_and_present<arith::AddFOp, arith::MulFOp>(combiner) &&
        isa<FloatType>(yielded.getType()) && yielded.hasOneUse() &&
        accumulator.hasOneUse() && *accumulator.user_begin() == combiner)
      all.push_back(
          {unsigned(i),
           combiner,
           combiner->getOperand(combiner->getOperand(0) == accumulator),
           {m.scalar(op.getInits()[i])}});
  }
  return all;
}

static void forLoop(Machine &m, affine::AffineForOp op) {
  int64_t lower =
      bound(m, op.getLowerBoundMap(), op.getLowerBoundOperands(), true);
  int64_t upper =
      bound(m, op.getUpperBoundMap(), op.getUpperBoundOperands(), false);
  int64_t step = op.getStepAsInt();
  m.require(step > 0, "the step is not positive");
  LoopForecast forecast(
      m, std::ceil((double(upper) - double(lower)) / double(step)));
  Data carried = m.get(op.getInits());
  SmallVector<CarriedReduction, 1> reductions = reorderableReductions(m, op);
  for (int64_t i = lower; i < upper && !m.failed();) {
    forecast.beginIteration();
    carried.insert(carried.begin(), Element::index(i));
    carried = m.run(op.getRegion(), carried);
    m.require(!llvm::AddOverflow(i, step, i),
              "the induction variable overflows");
    for (CarriedReduction &reduction : reductions)
      if (!m.failed())
        reduction.terms.push_back(m.scalar(reduction.term));
  }
  for (CarriedReduction &reduction : reductions)
    if (!m.failed())
      carried[reduction.position] =
          boundFloatReduction(m, reduction.combiner, reduction.terms);
  m.set(op.getResults(), carried);
}

static Element reduce(Machine &m, arith::AtomicRMWKind kind, Value result,
                      std::vector<Element> terms) {
  if (kind == arith::AtomicRMWKind::assign)
    return terms.size() == 1 ? terms.front() : Element();
  OpBuilder builder(result.getContext());
  Type type = result.getType();
  m.elementType(type);
  if (m.failed())
    return Element::poison();
  TypedAttr identity =
      arith::getIdentityValueAttr(kind, type, builder, result.getLoc());
  terms.insert(terms.begin(), toTensor(identity)->elements.front());
  return reduceInAnyOrder(m, combinerOf(kind), type, terms);
}

static void parallelLoop(Machine &m, affine::AffineParallelOp op) {
  Shape lower, upper;
  for (unsigned d = 0; d < op.getNumDims(); ++d) {
    lower.push_back(
        bound(m, op.getLowerBoundMap(d), op.getLowerBoundsOperands(), true));
    upper.push_back(
        bound(m, op.getUpperBoundMap(d), op.getUpperBoundsOperands(), false));
  }
  std::vector<std::vector<Element>> terms(op.getNumResults());
  collectInParallel(m, op, lower, upper, op.getSteps(), terms);
  for (auto [result, kind, list] :
       llvm::zip(op.getResults(), op.getReductions(), terms))
    m.set(result, reduce(m, cast<arith::AtomicRMWKindAttr>(kind).getValue(),
                         result, list));
}

static void conditional(Machine &m, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  auto map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                            set.getConstraints(), op.getContext());
  bool holds = true;
  for (auto [i, value] :
       llvm::enumerate(applyMap(m, map, m.integers(op->getOperands()))))
    holds &= set.isEq(i) ? value == 0 : value >= 0;
  Region &taken = holds ? op.getThenRegion() : op.getElseRegion();
  if (!taken.empty() || op.getNumResults() > 0)
    m.set(op.getResults(), m.run(taken, {}));
}

void addAffineOps(OpTable &table) {
  table.add(extremum<affine::AffineApplyOp>);
  table.add(extremum<affine::AffineMinOp>);
  table.add(extremum<affine::AffineMaxOp>);
  table.add(delinearizeIndex);
  table.add(linearizeIndex);
  table.add(load);
  table.add(store);
  table.add(vectorLoad);
  table.add(vectorStore);
  table.add(prefetch);
  table.add(forLoop);
  table.add(parallelLoop);
  table.add(conditional);
  table.yield("affine.yield");
}

} // namespace misfold
