//===- ValueBoundsTests.cpp - Judges tests of MLIR's value bounds ---------===//

#include "campaign/check/ValueBoundsTests.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// The index that the `test.reify_bound` `op` bounds. Null if `op` is
/// malformed.
static Value buildBounded(ImplicitLocOpBuilder &b, Operation *op) {
  Value value = op->getOperand(0);
  auto dim = op->getAttrOfType<IntegerAttr>("dim");
  if (dim && isa<RankedTensorType>(value.getType()))
    return tensor::DimOp::create(b, value, dim.getValue().getSExtValue());
  if (dim && isa<MemRefType>(value.getType()))
    return memref::DimOp::create(b, value, dim.getValue().getSExtValue());
  if (value.getType().isSignlessInteger())
    return arith::IndexCastOp::create(b, b.getIndexType(), value);
  return value.getType().isIndex() ? value : nullptr;
}

/// The analysis assumes that integers never overflow. Adding `nsw` to the ops
/// of `function` excludes the inputs on which they do.
static void forbidOverflow(Operation *function) {
  function->walk([](Operation *op) {
    if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
      op->setAttr("overflowFlags",
                  arith::IntegerOverflowFlagsAttr::get(
                      op->getContext(), arith::IntegerOverflowFlags::nsw));
  });
}

void clampReifiedBounds(ModuleOp module) {
  module.walk([](Operation *op) {
    if (op->getName().getStringRef() != "test.reify_bound")
      return;
    forbidOverflow(op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
    auto kind = op->getAttrOfType<StringAttr>("type");
    if (!kind || kind.getValue() == "EQ" || op->getNumOperands() != 1 ||
        op->getNumResults() != 1 || !op->getResult(0).getType().isIndex())
      return;
    op->getContext()
        ->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                      tensor::TensorDialect>();
    ImplicitLocOpBuilder b(op->getLoc(), op);
    Value bound = op->getResult(0), tightest = buildBounded(b, op);
    if (!tightest)
      return;
    bool isUpper = kind.getValue() == "UB";
    // An upper bound is exclusive, unless it is in terms of vscale.
    if (isUpper && !op->hasAttr("scalable"))
      tightest = arith::AddIOp::create(b, tightest,
                                       arith::ConstantIndexOp::create(b, 1));
    b.setInsertionPointAfter(op);
    Value clamped = isUpper ? Value(arith::MinSIOp::create(b, bound, tightest))
                            : arith::MaxSIOp::create(b, bound, tightest);
    bound.replaceAllUsesExcept(clamped, clamped.getDefiningOp());
  });
}

} // namespace misfold
