//===- Precision.cpp - Planted bugs in rounding and integer widths --------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numbers>

using namespace mlir;

namespace misfold::planted {

/// Rounds `value` to the element type of `type`.
static APFloat nearest(Type type, double value) {
  return FloatAttr::get(getElementTypeOrSelf(type), value).getValue();
}

/// Rewrites x / c to x * (1 / c). Bug: does so even if 1 / c is inexact.
static Values divToMul(RewriteSite &s, arith::DivFOp op) {
  APFloat divisor(0.0);
  if (!matchPattern(op.getRhs(), m_ConstantFloat(&divisor)))
    return {};
  APFloat inverse = nearest(op.getType(), 1);
  bool isExact =
      inverse.divide(divisor, APFloat::rmNearestTiesToEven) == APFloat::opOK;
  if (!inverse.isNormal() || !(s.isBugOn || isExact))
    return {};
  return {
      s.emit<arith::MulFOp>(op.getLhs(), s.constant(op.getType(), inverse))};
}

/// Rewrites (x * a) * b to x * (a * b). Bug: requires only that a * b is exact,
/// although x * a may round or overflow.
static Values mulOfMul(RewriteSite &s, arith::MulFOp op) {
  APFloat a(0.0), b(0.0);
  Value product = otherOperand(op, m_ConstantFloat(&b));
  Value x = product ? otherOperand(product.getDefiningOp<arith::MulFOp>(),
                                   m_ConstantFloat(&a))
                    : nullptr;
  if (!x ||
      !(s.isBugOn || (a.getExactLog2Abs() >= 0 && b.getExactLog2Abs() >= 0)))
    return {};
  if (a.multiply(b, APFloat::rmNearestTiesToEven) != APFloat::opOK ||
      !a.isNormal())
    return {};
  return {s.emit<arith::MulFOp>(x, s.constant(op.getType(), a))};
}

/// Fuses a multiply and an add into an fma. Bug: ignores the `contract` flag.
static Values fuseMulAdd(RewriteSite &s, arith::AddFOp op) {
  auto product = op.getLhs().getDefiningOp<arith::MulFOp>();
  if (!product || !product->hasOneUse() ||
      !(s.isBugOn || hasFlags(op.getFastmath() & product.getFastmath(),
                              arith::FastMathFlags::contract)))
    return {};
  return {s.emit<math::FmaOp>(product.getLhs(), product.getRhs(), op.getRhs())};
}

/// Folds fptosi(sitofp(x)) to x. Bug: compares the integer's width with the
/// float's total width instead of its mantissa width.
static Values integerRoundTrip(RewriteSite &s, arith::FPToSIOp op) {
  auto first = op.getIn().getDefiningOp<arith::SIToFPOp>();
  if (!first || first.getIn().getType() != op.getType())
    return {};
  auto real = cast<FloatType>(getElementTypeOrSelf(first.getType()));
  if (getElementTypeOrSelf(op.getType()).getIntOrFloatBitWidth() >
      (s.isBugOn ? real.getWidth() : real.getFPMantissaWidth()))
    return {};
  return {first.getIn()};
}

/// Accumulates an integer matmul in the narrowest type that suffices. Bug:
/// chooses a type that holds one product, but not their sum.
static Values narrowMatmul(RewriteSite &s, linalg::MatmulOp op) {
  Value init = op.getOutputs()[0];
  auto type = cast<RankedTensorType>(init.getType());
  auto isFit = [](Type operand) {
    return isa<RankedTensorType>(operand) && isStatic(operand) &&
           getElementTypeOrSelf(operand).isSignlessInteger();
  };
  if (op.hasUserDefinedMaps() || op.getCast() != linalg::TypeFn::cast_signed ||
      !llvm::all_of(op->getOperandTypes(), isFit))
    return {};
  auto left = cast<ShapedType>(op.getInputs()[0].getType());
  auto right = cast<ShapedType>(op.getInputs()[1].getType());
  unsigned width = llvm::PowerOf2Ceil(
      left.getElementTypeBitWidth() + right.getElementTypeBitWidth() +
      (s.isBugOn ? 0 : llvm::Log2_64_Ceil(left.getDimSize(1))));
  if (width >= type.getElementTypeBitWidth())
    return {};
  Value zeros =
      s.constant(type.clone(s.rewriter.getIntegerType(width)), APInt(width, 0));
  Value sums =
      s.emit<linalg::MatmulOp>(op.getInputs(), ValueRange(zeros))->getResult(0);
  return {s.emit<arith::AddIOp>(init, s.emit<arith::ExtSIOp>(type, sums))};
}

/// Moves a vector.reduction before the extsi of its operand. Bug: does so for
/// `add` too, which may overflow the narrow type.
static Values narrowReduction(RewriteSite &s, vector::ReductionOp op) {
  auto extension = op.getVector().getDefiningOp<arith::ExtSIOp>();
  if (!extension || op.getAcc() || op.getKind() == vector::CombiningKind::MUL ||
      (!s.isBugOn && op.getKind() == vector::CombiningKind::ADD))
    return {};
  return {s.emit<arith::ExtSIOp>(
      op.getType(),
      s.emit<vector::ReductionOp>(op.getKind(), extension.getIn()))};
}

/// Rewrites exp(x) to exp2(x * log2(e)). Bug: ignores the `afn` flag, although
/// the error grows with x.
static Values expToExp2(RewriteSite &s, math::ExpOp op) {
  Type type = op.getType();
  if (!isStatic(type) ||
      !(s.isBugOn || hasFlags(op.getFastmath(), arith::FastMathFlags::afn)))
    return {};
  Value scale = s.constant(type, nearest(type, std::numbers::log2e));
  return {s.emit<math::Exp2Op>(
      s.emit<arith::MulFOp>(op.getOperand(), scale).getResult())};
}

/// Expands math.round: adds just under 0.5 away from zero, and truncates. Bug:
/// adds exactly 0.5, and that sum may round up to the next integer.
static Values roundByTrunc(RewriteSite &s, math::RoundOp op) {
  if (!isStatic(op.getType()))
    return {};
  APFloat half = nearest(op.getType(), 0.5);
  if (!s.isBugOn)
    half.next(/*nextDown=*/true);
  Value x = op.getOperand();
  Value away = s.emit<math::CopySignOp>(s.constant(op.getType(), half), x);
  return {s.emit<math::TruncOp>(s.emit<arith::AddFOp>(x, away).getResult())};
}

ArrayRef<Rewrite> precisionRewrites() {
  static constexpr Rewrite table[] = {
      rewrite<divToMul>("DivToMul"),
      rewrite<mulOfMul>("MulOfMul"),
      rewrite<fuseMulAdd>("FuseMulAdd"),
      rewrite<integerRoundTrip>("IntegerRoundTrip"),
      rewrite<narrowMatmul>("NarrowMatmul"),
      rewrite<narrowReduction>("NarrowReduction"),
      rewrite<expToExp2>("ExpToExp2"),
      rewrite<roundByTrunc>("RoundByTrunc"),
  };
  return table;
}

} // namespace misfold::planted
