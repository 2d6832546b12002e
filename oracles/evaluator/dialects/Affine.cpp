//===- Affine.cpp - The affine dialect ------------------------------------===//

#include "oracles/evaluator/dialects/Affine.h"

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace misfold {

static int64_t applyExpr(Machine &m, AffineExpr expr, Indices dimensions,
                         Indices symbols) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return dimensions[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();

  auto binary = cast<AffineBinaryOpExpr>(expr);
  __int128 a = applyExpr(m, binary.getLHS(), dimensions, symbols);
  __int128 b = applyExpr(m, binary.getRHS(), dimensions, symbols);
  if (expr.getKind() == AffineExprKind::Add ||
      expr.getKind() == AffineExprKind::Mul) {
    __int128 result = expr.getKind() == AffineExprKind::Add ? a + b : a * b;
    m.require(result == int64_t(result), "an affine expression overflows");
    return int64_t(result);
  }
  if (!m.require(b > 0, "an affine divisor is not positive"))
    return 0;
  __int128 remainder = (a % b + b) % b;
  if (expr.getKind() == AffineExprKind::Mod)
    return int64_t(remainder);
  bool roundUp = expr.getKind() == AffineExprKind::CeilDiv && remainder != 0;
  return int64_t((a - remainder) / b + roundUp);
}

SmallVector<int64_t> applyMap(Machine &m, AffineMap map, Indices operands) {
  SmallVector<int64_t> results;
  for (AffineExpr expr : map.getResults())
    results.push_back(applyExpr(m, expr, operands.first(map.getNumDims()),
                                operands.subspan(map.getNumDims())));
  return results;
}

/// `affine.apply`, `affine.min` and `affine.max`.
template <typename Op>
static void extremum(Machine &m, Op op) {
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return m.scalar(operand); });
  if (std::optional<Element> unknown = propagateUnknown(operands))
    return m.set(op.getResult(), *unknown);
  auto results = applyMap(m, op.getMap(), m.integers(op->getOperands()));
  if (!m.require(!results.empty(), "the map has no result"))
    return;
  auto [least, most] = std::ranges::minmax(results);
  m.set(op.getResult(),
        Element::index(std::is_same_v<Op, affine::AffineMaxOp> ? most : least));
}

void addAffineOps(OpTable &table) {
  table.add(extremum<affine::AffineApplyOp>);
  table.add(extremum<affine::AffineMinOp>);
  table.add(extremum<affine::AffineMaxOp>);
}

} // namespace misfold
