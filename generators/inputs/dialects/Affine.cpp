//===- Affine.cpp - Input conditions of affine ops ------------------------===//

#include "generators/inputs/RuleTable.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace misfold {

static Term applyExpr(Walker &w, AffineExpr expr, ArrayRef<Term> operands,
                      unsigned numDims) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return operands[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Term a = applyExpr(w, binary.getLHS(), operands, numDims);
  Term b = applyExpr(w, binary.getRHS(), operands, numDims);
  if (expr.getKind() == AffineExprKind::Add)
    return a + b;
  if (expr.getKind() == AffineExprKind::Mul)
    return a * b;
  w.require(b > 0);
  if (expr.getKind() == AffineExprKind::Mod)
    return modulo(a, b);
  return expr.getKind() == AffineExprKind::CeilDiv ? ceilDiv(a, b)
                                                   : floorDiv(a, b);
}

Terms applyMap(Walker &w, AffineMap map, const Terms &operands) {
  Terms results;
  for (AffineExpr expr : map.getResults())
    results.push_back(operands.size() < map.getNumInputs()
                          ? w.unknown()
                          : applyExpr(w, expr, operands, map.getNumDims()));
  return results;
}

static Term extremum(Walker &w, AffineMap map, ValueRange operands,
                     bool isMax) {
  Terms results = applyMap(w, map, w.integers(operands));
  Term best = results.empty() ? w.unknown() : results.front();
  for (const Term &result : results)
    best = isMax ? greater(best, result) : lesser(best, result);
  return best;
}

template <typename Op>
static void apply(Walker &w, Op op) {
  w.set(op.getResult(), extremum(w, op.getMap(), op->getOperands(),
                                 std::is_same_v<Op, affine::AffineMaxOp>));
}

template <typename Op>
static void access(Walker &w, Op op) {
  Terms point = applyMap(w, op.getAffineMap(), w.integers(op.getMapOperands()));
  Terms sizes = w.sizes(op.getMemRef());
  w.requireInside(point, sizes);
  if constexpr (requires { op.getVectorType(); }) {
    for (auto [index, size, width] :
         llvm::zip(llvm::reverse(point), llvm::reverse(sizes),
                   llvm::reverse(op.getVectorType().getShape())))
      w.require(index + width <= size);
  }
  if constexpr (requires { op.getValueToStore(); })
    w.store(op.getMemRef(), w.get(op.getValueToStore()));
  else
    w.set(op.getResult(), w.get(op.getMemRef()).resized(std::nullopt));
}

static void forLoop(Walker &w, affine::AffineForOp op) {
  Term lower =
      extremum(w, op.getLowerBoundMap(), op.getLowerBoundOperands(), true);
  Term upper =
      extremum(w, op.getUpperBoundMap(), op.getUpperBoundOperands(), false);
  inLoops(w, {lower}, {upper}, {op.getStepAsInt()}, [&](Symbols arguments) {
    llvm::append_range(arguments, w.get(op.getInits()));
    w.run(op.getRegion(), arguments);
  });
  w.set(op.getResults(), onlySizes(w.get(op.getInits())));
}

static void parallelLoop(Walker &w, affine::AffineParallelOp op) {
  Terms lower, upper, steps;
  for (auto [d, step] : llvm::enumerate(op.getSteps())) {
    lower.push_back(
        extremum(w, op.getLowerBoundMap(d), op.getLowerBoundsOperands(), true));
    upper.push_back(extremum(w, op.getUpperBoundMap(d),
                             op.getUpperBoundsOperands(), false));
    steps.emplace_back(step);
  }
  inLoops(w, lower, upper, steps,
          [&](const Symbols &counters) { w.run(op.getRegion(), counters); });
}

static void conditional(Walker &w, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Terms operands = w.integers(op->getOperands());
  Term holds = 1;
  for (auto [i, expr] : llvm::enumerate(set.getConstraints())) {
    Term value = applyExpr(w, expr, operands, set.getNumDims());
    holds = holds && (set.isEq(i) ? value == 0 : value >= 0);
  }
  branchOn(w, op, holds);
}

/// The basis of a linearize or delinearize op, whose entries are required to be
/// positive. A missing outermost bound is filled in with 1.
template <typename Op>
static Terms basisOf(Walker &w, Op op) {
  Terms basis = w.integers(op.getStaticBasis(), op.getDynamicBasis());
  for (const Term &size : basis)
    w.require(size > 0);
  if (!op.hasOuterBound())
    basis.insert(basis.begin(), 1);
  return basis;
}

static void delinearizeIndex(Walker &w, affine::AffineDelinearizeIndexOp op) {
  Terms basis = basisOf(w, op);
  Term rest = w.integer(op.getLinearIndex());
  w.wish(op.hasOuterBound() ? isInBounds(rest, product(basis)) : rest >= 0);
  for (size_t d = basis.size(); d-- > 0;) {
    w.set(op.getResult(d), d == 0 ? rest : modulo(rest, basis[d]));
    rest = floorDiv(rest, basis[d]);
  }
}

static void linearizeIndex(Walker &w, affine::AffineLinearizeIndexOp op) {
  Terms basis = basisOf(w, op);
  Term sum = 0;
  for (auto [d, value] : llvm::enumerate(op.getMultiIndex())) {
    Term index = w.integer(value);
    if (op.getDisjoint())
      w.require(d > 0 || op.hasOuterBound() ? isInBounds(index, basis[d])
                                            : index >= 0);
    sum = sum * basis[d] + index;
  }
  w.set(op.getResult(), sum);
}

void addAffineRules(RuleTable &table) {
  table.add(apply<affine::AffineApplyOp>);
  table.add(apply<affine::AffineMinOp>);
  table.add(apply<affine::AffineMaxOp>);
  table.add(access<affine::AffineLoadOp>);
  table.add(access<affine::AffineStoreOp>);
  table.add(access<affine::AffineVectorLoadOp>);
  table.add(access<affine::AffineVectorStoreOp>);
  table.add(forLoop);
  table.add(parallelLoop);
  table.add(conditional);
  table.add(delinearizeIndex);
  table.add(linearizeIndex);
}

} // namespace misfold
