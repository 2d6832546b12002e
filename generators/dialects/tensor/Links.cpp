//===- Links.cpp - The single ops of random expressions -------------------===//

#include "generators/dialects/tensor/Links.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace misfold {

Value number(Expression &e, Value like, double value) {
  return e.constant(elementOf(like), Element::number(kindOf(like), value));
}

Value someConstant(Expression &e, Value like) {
  return e.constant(elementOf(like), drawConstant(e.p.draw, kindOf(like)));
}

Value withFlags(Program &p, Value result, unsigned percent) {
  using enum arith::FastMathFlags;
  if (!p.draw.chance(percent))
    return result;
  Operation *op = result.getDefiningOp();
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(
        wraps.getIntegerOverflowAttrName(),
        arith::IntegerOverflowFlagsAttr::get(
            op->getContext(), arith::IntegerOverflowFlags(p.draw.range(1, 3))));
  // Leave out the other fastmath flags, such as `reassoc` and `afn`. They
  // permit unbounded error, so the result could not be checked.
  if (auto rounds = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(rounds.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(
                    op->getContext(), p.draw.pick({nsz, nnan, ninf, contract,
                                                   nnan | nsz, nnan | ninf})));
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(op) &&
      p.draw.chance(30))
    op->setAttr("isExact", p.builder.getUnitAttr());
  return result;
}

//===-- Integers ----------------------------------------------------------===//

/// Emits `arith.<name>`, or sometimes for `index` operands the equivalent op of
/// the index dialect, whose name lacks the final "i".
static Value integerOp(Program &p, StringRef name, Value x, Value y) {
  if (x.getType().isIndex() && p.draw.chance(25))
    return emitNamed(p, ("index." + name.drop_back()).str(), {x, y});
  return withFlags(p, emitNamed(p, ("arith." + name).str(), {x, y}));
}

/// Emits a random integer op that is defined for all operands.
static Value alwaysDefinedOp(Expression &e, Value x, Value y) {
  StringRef name =
      e.p.draw.pick({"addi", "subi", "muli", "addi", "subi", "muli", "xori",
                     "andi", "ori", "maxsi", "minsi", "maxui", "minui"});
  if (e.p.draw.chance(30))
    std::swap(x, y);
  return integerOp(e.p, name, x, y);
}

static Value division(Expression &e, Value x, Value divisor) {
  StringRef name = e.p.draw.pick({"divsi", "divui", "remsi", "remui",
                                  "ceildivsi", "ceildivui", "floordivsi"});
  if (divisor.getDefiningOp<arith::ConstantOp>() && e.p.draw.chance(20))
    std::swap(x, divisor);
  // Leave a constant divisor as it is, so that folders can match it. Any other
  // divisor is changed so that it is neither 0 nor -1.
  if (divisor.getDefiningOp<arith::ConstantOp>())
    return integerOp(e.p, name, x, divisor);
  if (e.p.draw.chance(40)) {
    bool isNegative = e.p.draw.chance(40);
    divisor = emitNamed(e.p, isNegative ? "arith.minsi" : "arith.maxsi",
                        {divisor, number(e, x, isNegative ? -2 : 1)});
  } else {
    divisor = emitNamed(e.p, "arith.andi", {divisor, number(e, x, -3)});
    divisor = emitNamed(e.p, "arith.ori", {divisor, number(e, x, 1)});
  }
  return integerOp(e.p, name, x, divisor);
}

/// A multiplication, division or remainder by a power of two, which strength
/// reduction rewrites, or by a constant such as 3 or -4 that it must not
/// mistake for one.
static Value byPowerOfTwo(Expression &e, Value x) {
  StringRef name = e.p.draw.pick({"divsi", "remsi", "divsi", "remsi", "muli",
                                  "divui", "remui", "floordivsi", "ceildivsi"});
  return integerOp(
      e.p, name, x,
      number(e, x, e.p.draw.pick({2, 4, 8, 2, 4, 16, 64, -2, -4, 3, 6})));
}

static StringRef drawShift(Program &p) {
  return p.draw.pick({"shli", "shrsi", "shrui"});
}

static Value shift(Expression &e, Value x, Value bits) {
  Value most = number(e, x, kindOf(x).width - 1);
  bits = emitNamed(e.p, "arith.andi", {bits, most});
  return integerOp(e.p, drawShift(e.p), x, bits);
}

static Value shiftByConstant(Expression &e, Value x) {
  int64_t most = kindOf(x).width - 1;
  int64_t bits = e.p.draw.pick(
      {most / 8, most / 2 + (most > 0), most, e.p.draw.range(0, most)});
  Value amount = number(e, x, double(bits));
  return integerOp(e.p, drawShift(e.p), x, amount);
}

static Value extended(Expression &e, Value x, Value y) {
  unsigned form = e.p.draw.below(3);
  Operation *op = form == 0 ? e.p.emit<arith::AddUIExtendedOp>(x, y)
                  : form == 1
                      ? e.p.emit<arith::MulSIExtendedOp>(x, y)
                      : e.p.emit<arith::MulUIExtendedOp>(x, y).getOperation();
  return recordResultSizes(e.p, op)->getResult(e.p.draw.below(2));
}

static Value integerMath(Expression &e, Value x) {
  return emitNamed(
      e.p, e.p.draw.pick({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}),
      x);
}

//===-- Floats ------------------------------------------------------------===//

static Value floatBinary(Expression &e, Value x, Value y) {
  StringRef name =
      e.p.draw.pick({"arith.addf", "arith.mulf", "arith.subf", "arith.divf",
                     "arith.addf", "arith.mulf", "arith.subf", "arith.maximumf",
                     "arith.minimumf", "arith.maxnumf", "arith.minnumf",
                     "arith.remf", "math.copysign", "math.powf"});
  return withFlags(e.p, eitherWay(e.p, name, x, y));
}

static Value floatUnary(Expression &e, Value x) {
  return emitNamed(e.p,
                   e.p.draw.pick({"arith.negf", "arith.negf", "math.absf",
                                  "math.ceil", "math.floor", "math.round",
                                  "math.roundeven", "math.trunc"}),
                   x);
}

static Value floatMath(Expression &e, Value x) {
  if (e.p.draw.chance(50))
    return emitNamed(
        e.p,
        e.p.draw.pick({"math.exp", "math.exp2", "math.expm1", "math.tanh",
                       "math.erf", "math.sin", "math.cos", "math.atan",
                       "math.tan", "math.sinh", "math.cosh", "math.asinh",
                       "math.cbrt", "math.erfc"}),
        x);
  if (e.p.draw.chance(15))
    return emitNamed(e.p,
                     e.p.draw.pick({"math.asin", "math.acos", "math.atanh"}),
                     emitNamed(e.p, "arith.remf", {x, number(e, x, 0.875)}));
  StringRef name =
      e.p.draw.pick({"math.sqrt", "math.rsqrt", "math.log", "math.log2",
                     "math.log1p", "math.log10", "math.acosh"});
  return emitNamed(e.p, name,
                   e.p.draw.chance(30) ? x : emitNamed(e.p, "math.absf", x));
}

static Value angle(Expression &e, Value x, Value y) {
  return eitherWay(e.p, "math.atan2", x, y);
}

static Value multiplyAdd(Expression &e, Value x) {
  return emitNamed(e.p, "math.fma",
                   {x, e.other(elementOf(x)), e.other(elementOf(x))});
}

static Value classification(Expression &e, Value x) {
  return emitNamed(
      e.p,
      e.p.draw.pick({"math.isnan", "math.isfinite", "math.isnan",
                     "math.isfinite", "math.isinf", "math.isnormal"}),
      x, withElement(x, e.p.builder.getI1Type()));
}

//===-- Integers or floats ------------------------------------------------===//

Value anyBinary(Expression &e, Value x, Value y) {
  if (isFloat(x))
    return floatBinary(e, x, y);
  switch (e.p.draw.weighted({7, isNumeric(x) ? 2U : 0U, 1})) {
  case 0:
    return alwaysDefinedOp(e, x, y);
  case 1:
    return division(e, x, y);
  default:
    return shift(e, x, y);
  }
}

static Value power(Expression &e, Value x) {
  ElementType type = isFloat(x) ? ElementType::integer(32) : kindOf(x);
  auto whole = [&](int64_t value) {
    return e.constant(e.p.typeOf(type), Element::integer(type, value));
  };
  Value exponent =
      e.p.draw.chance(30)
          ? emitNamed(e.p, "arith.andi", {e.other(e.p.typeOf(type)), whole(3)})
          : whole(e.p.draw.pick({2, 3, 1, 0, 5, -1, -2, -3}));
  return emitNamed(e.p, isFloat(x) ? "math.fpowi" : "math.ipowi", {x, exponent},
                   x.getType());
}

Value compared(Program &p, Value x, Value y) {
  if (p.draw.chance(15))
    std::swap(x, y);
  Operation *op = nullptr;
  if (isFloat(x))
    op = p.emit<arith::CmpFOp>(arith::CmpFPredicate(p.draw.below(16)), x, y);
  else if (x.getType().isIndex() && p.draw.chance(25))
    op = p.emit<mlir::index::CmpOp>(
        mlir::index::IndexCmpPredicate(p.draw.below(10)), x, y);
  else
    op = p.emit<arith::CmpIOp>(arith::CmpIPredicate(p.draw.below(10)), x, y);
  return withFlags(p, recordResultSizes(p, op)->getResult(0));
}

Value selectEitherWay(Program &p, Value condition, Value x, Value y) {
  if (p.draw.chance(40))
    std::swap(x, y);
  return emitNamed(p, "arith.select", {condition, x, y});
}

static Value comparison(Expression &e, Value x, Value y) {
  Program &p = e.p;
  Value holds = compared(p, x, y);
  if (p.draw.chance(45))
    return holds;
  // Select an unrelated value. A select between the two compared values is the
  // idiom `extremum` in Idioms.cpp.
  return selectEitherWay(p, holds, x, e.other(elementOf(x)));
}

static Value selection(Expression &e, Value x) {
  Type type = drawElementType(e.p);
  return emitNamed(e.p, "arith.select", {x, e.other(type), e.other(type)});
}

static Value conversion(Expression &e, Value x) {
  Program &p = e.p;
  Type type = p.typeOf(drawAnyElementType(p.draw));
  bool castsIndex = (x.getType().isIndex() && type.isInteger()) ||
                    (x.getType().isInteger() && type.isIndex());
  if (castsIndex && p.draw.chance(30))
    return emitNamed(p, p.draw.pick({"index.casts", "index.castu"}), x, type);

  Value result = castSafely(e, x, type);
  if (result == x)
    return x;
  if (result.getDefiningOp<arith::TruncIOp>())
    return withFlags(p, result);
  if (auto op = result.getDefiningOp<arith::TruncFOp>();
      op && p.draw.chance(10))
    op.setRoundingmode(arith::RoundingMode(p.draw.below(5)));
  return result;
}

ElementType drawSameWidth(Choices &draw, ElementType type) {
  using T = ElementType;
  if (type.width < 16)
    return type;
  if (type.isFloat() && !(type.width == 16 && draw.chance(30)))
    return T::integer(type.width);
  if (type.width > 16)
    return type.width == 32 ? T::f32() : T::f64();
  return type == T::f16() || (type != T::bf16() && draw.chance(50)) ? T::bf16()
                                                                    : T::f16();
}

Value bitcast(Expression &e, Value x) {
  Type type = e.p.typeOf(drawSameWidth(e.p.draw, kindOf(x)));
  return emitNamed(e.p, "arith.bitcast", x, withElement(x, type));
}

/// Adapts the binary `emit` to a link, by drawing a second operand of the same
/// type.
template <Value (*emit)(Expression &, Value, Value)>
static Value withOther(Expression &e, Value x) {
  return emit(e, x, e.other(elementOf(x)));
}

static bool isBoolean(Value x) { return kindOf(x).width == 1; }
static bool isWideInteger(Value x) { return isInteger(x) && isNumeric(x); }

static constexpr Link linkTable[] = {
    {isIntegral, 40, withOther<alwaysDefinedOp>},
    {isFloat, 40, withOther<floatBinary>},
    {isAny, 7, withOther<comparison>},
    {isAny, 16, conversion},
    {isNumeric, 8, withOther<division>},
    {isNumeric, 8, byPowerOfTwo},
    {isIntegral, 6, shiftByConstant},
    {isIntegral, 2, withOther<shift>},
    {isInteger, 4, withOther<extended>},
    {isInteger, 3, integerMath},
    {isWideInteger, 1, power},
    {isBoolean, 20, selection},
    {isFloat, 10, floatUnary},
    {isFloat, 9, floatMath},
    {isFloat, 2, multiplyAdd},
    {isFloat, 2, power},
    {isFloat, 1, withOther<angle>},
    {isFloat, 1, classification},
    {canBitcast, 2, bitcast},
};

ArrayRef<Link> singleOps() { return linkTable; }

} // namespace misfold
