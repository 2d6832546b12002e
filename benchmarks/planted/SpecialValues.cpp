//===- SpecialValues.cpp - Planted bugs with NaN, zeros and limits --------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold::planted {

using arith::FastMathFlags;

/// Folds x * 0.0 to 0.0. Bug: does not require the `nnan` and `nsz` flags.
static Values mulByZero(RewriteSite &s, arith::MulFOp op) {
  Value x = otherOperand(op, m_AnyZeroFloat());
  if (!x || !(s.isBugOn || hasFlags(op.getFastmath(),
                                    FastMathFlags::nnan | FastMathFlags::nsz)))
    return {};
  return {x == op.getLhs() ? op.getRhs() : op.getLhs()};
}

/// Folds x + -0.0 to x. Bug: also folds x + +0.0 without `nsz`, which is wrong
/// for x = -0.0.
static Values addZero(RewriteSite &s, arith::AddFOp op) {
  bool isAnyZero = s.isBugOn || hasFlags(op.getFastmath(), FastMathFlags::nsz);
  if (Value x =
          otherOperand(op, isAnyZero ? m_AnyZeroFloat() : m_NegZeroFloat()))
    return {x};
  return {};
}

/// Rewrites -(a - b) to b - a. Bug: does not require `nsz`, although the sign
/// of the zero differs when a == b.
static Values negOfSub(RewriteSite &s, arith::NegFOp op) {
  auto difference = op.getOperand().getDefiningOp<arith::SubFOp>();
  if (!difference ||
      !(s.isBugOn || hasFlags(op.getFastmath(), FastMathFlags::nsz)))
    return {};
  return {s.emit<arith::SubFOp>(difference.getRhs(), difference.getLhs())};
}

/// Rewrites x > c ? x : c to a maximum. Bug: uses maximumf, which propagates a
/// NaN, even for an ordered comparison, which would select c.
static Values selectToMax(RewriteSite &s, arith::SelectOp op) {
  using enum arith::CmpFPredicate;
  auto test = op.getCondition().getDefiningOp<arith::CmpFOp>();
  Value x = op.getTrueValue(), limit = op.getFalseValue();
  APFloat value(0.0);
  if (!test || test.getLhs() != x || test.getRhs() != limit ||
      !llvm::is_contained({OGT, OGE, UGT, UGE}, test.getPredicate()) ||
      !matchPattern(limit, m_ConstantFloat(&value)) || value.isZero() ||
      value.isNaN())
    return {};
  if (s.isBugOn || llvm::is_contained({UGT, UGE}, test.getPredicate()))
    return {s.emit<arith::MaximumFOp>(x, limit)};
  return {s.emit<arith::MaxNumFOp>(x, limit)};
}

/// Rewrites a signed remainder by a power of two to a bit mask. Bug: does not
/// check that the dividend is non-negative.
static Values remToMask(RewriteSite &s, arith::RemSIOp op) {
  APInt divisor;
  if (!matchPattern(op.getRhs(), m_ConstantInt(&divisor)) ||
      !divisor.isStrictlyPositive() || !divisor.isPowerOf2() ||
      !(s.isBugOn || op.getLhs().getDefiningOp<arith::ExtUIOp>()))
    return {};
  return {s.emit<arith::AndIOp>(op.getLhs(),
                                s.constant(op.getType(), divisor - 1))};
}

/// Rewrites x + a < b to x < b - a. Bug: does so even if the sum may wrap.
static Values compareOfAdd(RewriteSite &s, arith::CmpIOp op) {
  using enum arith::CmpIPredicate;
  auto sum = op.getLhs().getDefiningOp<arith::AddIOp>();
  APInt a, b;
  Value x = otherOperand(sum, m_ConstantInt(&a));
  if (!x || !matchPattern(op.getRhs(), m_ConstantInt(&b)) ||
      !llvm::is_contained({slt, sle, sgt, sge}, op.getPredicate()) ||
      !(s.isBugOn || sum.hasNoSignedWrap()))
    return {};
  bool overflows = false;
  APInt limit = b.ssub_ov(a, overflows);
  if (overflows)
    return {};
  return {s.emit<arith::CmpIOp>(op.getPredicate(), x,
                                s.constant(x.getType(), limit))};
}

/// Merges two arithmetic right shifts. Bug: does not clamp the total amount,
/// which may reach the bit width.
static Values shiftOfShift(RewriteSite &s, arith::ShRSIOp op) {
  auto inner = op.getLhs().getDefiningOp<arith::ShRSIOp>();
  APInt a, b;
  if (!inner || !matchPattern(inner.getRhs(), m_ConstantInt(&a)) ||
      !matchPattern(op.getRhs(), m_ConstantInt(&b)))
    return {};
  APInt amount = a.uadd_sat(b);
  if (!s.isBugOn && amount.uge(amount.getBitWidth()))
    amount = amount.getBitWidth() - 1;
  return {
      s.emit<arith::ShRSIOp>(inner.getLhs(), s.constant(op.getType(), amount))};
}

/// Rewrites cmpi(extsi(x), c) to a comparison in the type of x. Bug: also
/// accepts a constant that fits that type only as an unsigned number.
static Values compareOfExtension(RewriteSite &s, arith::CmpIOp op) {
  auto extension = op.getLhs().getDefiningOp<arith::ExtSIOp>();
  APInt limit;
  if (!extension || !matchPattern(op.getRhs(), m_ConstantInt(&limit)))
    return {};
  Value x = extension.getIn();
  unsigned width = getElementTypeOrSelf(x).getIntOrFloatBitWidth();
  if (!isStatic(x.getType()) ||
      !(limit.isSignedIntN(width) || (s.isBugOn && limit.isIntN(width))))
    return {};
  return {s.emit<arith::CmpIOp>(op.getPredicate(), x,
                                s.constant(x.getType(), limit.trunc(width)))};
}

ArrayRef<Rewrite> specialValueRewrites() {
  static constexpr Rewrite table[] = {
      rewrite<mulByZero>("MulByZero"),
      rewrite<addZero>("AddZero"),
      rewrite<negOfSub>("NegOfSub"),
      rewrite<selectToMax>("SelectToMax"),
      rewrite<remToMask>("RemToMask"),
      rewrite<compareOfAdd>("CompareOfAdd"),
      rewrite<shiftOfShift>("ShiftOfShift"),
      rewrite<compareOfExtension>("CompareOfExtension"),
  };
  return table;
}

} // namespace misfold::planted
