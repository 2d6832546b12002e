//===- SpecialValues.cpp - Mistakes about NaN, zeros and limits -----------===//

#include "benchmarks/planted/Rewrite.h"

using namespace mlir;

namespace misfold::planted {

using arith::FastMathFlags;

/// The mistake: as with integers, the flags are not needed.
static Values mulByZero(Site &s, arith::MulFOp op) {
  Value x = beside(op, m_AnyZeroFloat());
  if (!x || !(s.slips || hasFlags(op.getFastmath(),
                                  FastMathFlags::nnan | FastMathFlags::nsz)))
    return {};
  return {x == op.getLhs() ? op.getRhs() : op.getLhs()};
}

/// The mistake: +0 is taken to be neutral, as -0 is.
static Values addZero(Site &s, arith::AddFOp op) {
  bool isAnyZero = s.slips || hasFlags(op.getFastmath(), FastMathFlags::nsz);
  if (Value x = beside(op, isAnyZero ? m_AnyZeroFloat() : m_NegZeroFloat()))
    return {x};
  return {};
}

/// -(a - b) is b - a. The mistake: also where a zero's sign counts.
static Values negOfSub(Site &s, arith::NegFOp op) {
  auto difference = op.getOperand().getDefiningOp<arith::SubFOp>();
  if (!difference ||
      !(s.slips || hasFlags(op.getFastmath(), FastMathFlags::nsz)))
    return {};
  return {s.emit<arith::SubFOp>(difference.getRhs(), difference.getLhs())};
}

/// x > c ? x : c. The mistake: a NaN wins, even if the comparison is ordered.
static Values selectToMax(Site &s, arith::SelectOp op) {
  using enum arith::CmpFPredicate;
  auto test = op.getCondition().getDefiningOp<arith::CmpFOp>();
  Value x = op.getTrueValue(), limit = op.getFalseValue();
  APFloat value(0.0);
  if (!test || test.getLhs() != x || test.getRhs() != limit ||
      !llvm::is_contained({OGT, OGE, UGT, UGE}, test.getPredicate()) ||
      !matchPattern(limit, m_ConstantFloat(&value)) || value.isZero() ||
      value.isNaN())
    return {};
  if (s.slips || llvm::is_contained({UGT, UGE}, test.getPredicate()))
    return {s.emit<arith::MaximumFOp>(x, limit)};
  return {s.emit<arith::MaxNumFOp>(x, limit)};
}

/// The mistake: the dividend may be negative.
static Values remToMask(Site &s, arith::RemSIOp op) {
  APInt divisor;
  if (!matchPattern(op.getRhs(), m_ConstantInt(&divisor)) ||
      !divisor.isStrictlyPositive() || !divisor.isPowerOf2() ||
      !(s.slips || op.getLhs().getDefiningOp<arith::ExtUIOp>()))
    return {};
  return {s.emit<arith::AndIOp>(op.getLhs(),
                                s.constant(op.getType(), divisor - 1))};
}

/// x + a < b is x < b - a. The mistake: also where the sum may wrap.
static Values compareOfAdd(Site &s, arith::CmpIOp op) {
  using enum arith::CmpIPredicate;
  auto sum = op.getLhs().getDefiningOp<arith::AddIOp>();
  APInt a, b;
  Value x = beside(sum, m_ConstantInt(&a));
  if (!x || !matchPattern(op.getRhs(), m_ConstantInt(&b)) ||
      !llvm::is_contained({slt, sle, sgt, sge}, op.getPredicate()) ||
      !(s.slips || sum.hasNoSignedWrap()))
    return {};
  bool overflows = false;
  APInt limit = b.ssub_ov(a, overflows);
  if (overflows)
    return {};
  return {s.emit<arith::CmpIOp>(op.getPredicate(), x,
                                s.constant(x.getType(), limit))};
}

/// The mistake: the two amounts may add up to the width or more.
static Values shiftOfShift(Site &s, arith::ShRSIOp op) {
  auto inner = op.getLhs().getDefiningOp<arith::ShRSIOp>();
  APInt a, b;
  if (!inner || !matchPattern(inner.getRhs(), m_ConstantInt(&a)) ||
      !matchPattern(op.getRhs(), m_ConstantInt(&b)))
    return {};
  APInt amount = a.uadd_sat(b);
  if (!s.slips && amount.uge(amount.getBitWidth()))
    amount = amount.getBitWidth() - 1;
  return {
      s.emit<arith::ShRSIOp>(inner.getLhs(), s.constant(op.getType(), amount))};
}

/// Compares before the extension. The mistake: a constant fits the narrow type
/// if it does so unsigned.
static Values compareOfExtension(Site &s, arith::CmpIOp op) {
  auto extension = op.getLhs().getDefiningOp<arith::ExtSIOp>();
  APInt limit;
  if (!extension || !matchPattern(op.getRhs(), m_ConstantInt(&limit)))
    return {};
  Value x = extension.getIn();
  unsigned width = getElementTypeOrSelf(x).getIntOrFloatBitWidth();
  if (!isStatic(x.getType()) ||
      !(limit.isSignedIntN(width) || (s.slips && limit.isIntN(width))))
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
