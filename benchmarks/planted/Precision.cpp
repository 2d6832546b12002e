//===- Precision.cpp - Mistakes about rounding and width ------------------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numbers>

using namespace mlir;

namespace misfold::planted {

/// The nearest to `value` among the elements of `type`.
static APFloat nearest(Type type, double value) {
  return FloatAttr::get(getElementTypeOrSelf(type), value).getValue();
}

/// The mistake: the reciprocal may be rounded.
static Values divToMul(Site &s, arith::DivFOp op) {
  APFloat divisor(0.0);
  if (!matchPattern(op.getRhs(), m_ConstantFloat(&divisor)))
    return {};
  APFloat inverse = nearest(op.getType(), 1);
  bool isExact =
      inverse.divide(divisor, APFloat::rmNearestTiesToEven) == APFloat::opOK;
  if (!inverse.isNormal() || !(s.slips || isExact))
    return {};
  return {
      s.emit<arith::MulFOp>(op.getLhs(), s.constant(op.getType(), inverse))};
}

/// (x * a) * b is x * (a * b). The mistake: it is enough that a * b is exact,
/// though x * a may not be.
static Values mulOfMul(Site &s, arith::MulFOp op) {
  APFloat a(0.0), b(0.0);
  Value product = beside(op, m_ConstantFloat(&b));
  Value x = product ? beside(product.getDefiningOp<arith::MulFOp>(),
                             m_ConstantFloat(&a))
                    : nullptr;
  if (!x ||
      !(s.slips || (a.getExactLog2Abs() >= 0 && b.getExactLog2Abs() >= 0)))
    return {};
  if (a.multiply(b, APFloat::rmNearestTiesToEven) != APFloat::opOK ||
      !a.isNormal())
    return {};
  return {s.emit<arith::MulFOp>(x, s.constant(op.getType(), a))};
}

/// The mistake: a product with no other use needs no `contract` flag.
static Values fuseMulAdd(Site &s, arith::AddFOp op) {
  auto product = op.getLhs().getDefiningOp<arith::MulFOp>();
  if (!product || !product->hasOneUse() ||
      !(s.slips || hasFlags(op.getFastmath() & product.getFastmath(),
                            arith::FastMathFlags::contract)))
    return {};
  return {s.emit<math::FmaOp>(product.getLhs(), product.getRhs(), op.getRhs())};
}

/// The mistake: a float holds any integer of its own width.
static Values integerRoundTrip(Site &s, arith::FPToSIOp op) {
  auto first = op.getIn().getDefiningOp<arith::SIToFPOp>();
  if (!first || first.getIn().getType() != op.getType())
    return {};
  auto real = cast<FloatType>(getElementTypeOrSelf(first.getType()));
  if (getElementTypeOrSelf(op.getType()).getIntOrFloatBitWidth() >
      (s.slips ? real.getWidth() : real.getFPMantissaWidth()))
    return {};
  return {first.getIn()};
}

/// Accumulates in the narrowest type that is enough. The mistake: one that
/// holds a product holds their sum.
static Values narrowMatmul(Site &s, linalg::MatmulOp op) {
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
      (s.slips ? 0 : llvm::Log2_64_Ceil(left.getDimSize(1))));
  if (width >= type.getElementTypeBitWidth())
    return {};
  Value zeros =
      s.constant(type.clone(s.rewriter.getIntegerType(width)), APInt(width, 0));
  Value sums =
      s.emit<linalg::MatmulOp>(op.getInputs(), ValueRange(zeros))->getResult(0);
  return {s.emit<arith::AddIOp>(init, s.emit<arith::ExtSIOp>(type, sums))};
}

/// Reduces before the extension. The mistake: a sum too, which may overflow.
static Values narrowReduction(Site &s, vector::ReductionOp op) {
  auto extension = op.getVector().getDefiningOp<arith::ExtSIOp>();
  if (!extension || op.getAcc() || op.getKind() == vector::CombiningKind::MUL ||
      (!s.slips && op.getKind() == vector::CombiningKind::ADD))
    return {};
  return {s.emit<arith::ExtSIOp>(
      op.getType(),
      s.emit<vector::ReductionOp>(op.getKind(), extension.getIn()))};
}

/// The mistake: no `afn` flag is needed, though the error grows with x.
static Values expToExp2(Site &s, math::ExpOp op) {
  Type type = op.getType();
  if (!isStatic(type) ||
      !(s.slips || hasFlags(op.getFastmath(), arith::FastMathFlags::afn)))
    return {};
  Value scale = s.constant(type, nearest(type, std::numbers::log2e));
  return {s.emit<math::Exp2Op>(
      s.emit<arith::MulFOp>(op.getOperand(), scale).getResult())};
}

/// Adds just under a half, away from zero, and truncates. The mistake: it adds
/// a half, and that sum may be rounded up to the next integer.
static Values roundByTrunc(Site &s, math::RoundOp op) {
  if (!isStatic(op.getType()))
    return {};
  APFloat half = nearest(op.getType(), 0.5);
  if (!s.slips)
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
