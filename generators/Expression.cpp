//===- Expression.cpp - Random arith and math -----------------------------===//

#include "generators/Expression.h"

#include "core/Constants.h"

using namespace mlir;

namespace misfold {

static ElementType kindOf(Value value) {
  return *elementTypeOf(value.getType());
}

/// The type of `value` with its elements replaced.
static Type withElement(Value value, Type element) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  return tensor ? tensor.clone(element) : element;
}

/// Notes the sizes of the results of an elementwise `op`.
static Operation *sized(Program &p, Operation *op) {
  Value operand = op->getOperands().back();
  if (isa<TensorType>(operand.getType()))
    for (Value result : op->getResults())
      p.withSizes(result, p.sizes(operand));
  return op;
}

Value emitNamed(Program &p, StringRef name, ValueRange operands, Type type) {
  OperationState state(p.builder.getUnknownLoc(), name, operands,
                       type ? type : operands.back().getType());
  return sized(p, p.builder.create(state))->getResult(0);
}

Value convert(Program &p, Value value, Type type, bool asUnsigned) {
  ElementType from = kindOf(value), to = *elementTypeOf(type);
  if (from == to)
    return value;
  auto via = [&](ElementType middle) {
    return convert(p, convert(p, value, p.typeOf(middle), asUnsigned), type,
                   asUnsigned);
  };
  StringRef name;
  if (from.isIndex() || to.isIndex()) {
    if (from.isFloat() || to.isFloat())
      return via(ElementType::integer(64));
    name = asUnsigned ? "arith.index_castui" : "arith.index_cast";
  } else if (from.isFloat() && to.isFloat()) {
    if (from.width == to.width)
      return via(ElementType::f32());
    name = from.width < to.width ? "arith.extf" : "arith.truncf";
  } else if (from.isFloat()) {
    name = asUnsigned ? "arith.fptoui" : "arith.fptosi";
  } else if (to.isFloat()) {
    name = asUnsigned ? "arith.uitofp" : "arith.sitofp";
  } else if (from.width < to.width) {
    name = asUnsigned ? "arith.extui" : "arith.extsi";
  } else {
    name = "arith.trunci";
  }
  return emitNamed(p, name, value, withElement(value, type));
}

/// Emits `name` on `a` and `b`, most often in that order.
static Value eitherWay(Program &p, StringRef name, Value a, Value b) {
  return p.draw.chance(30) ? emitNamed(p, name, {b, a})
                           : emitNamed(p, name, {a, b});
}

Combiner drawCombiner(Program &p, Type type) {
  ElementType element = *elementTypeOf(type);
  auto real = Element::real;
  if (element.isFloat()) {
    Combiner sum{"arith.addf", real(-0.0)};
    return p.draw.pick<Combiner>({sum,
                                  sum,
                                  sum,
                                  {"arith.maximumf", real(-INFINITY)},
                                  {"arith.minimumf", real(INFINITY)},
                                  {"arith.maxnumf", real(NAN)},
                                  {"arith.minnumf", real(NAN)},
                                  {"arith.mulf", real(1)}});
  }
  auto whole = [&](int64_t value) { return Element::integer(element, value); };
  Combiner sum{"arith.addi", whole(0)};
  return p.draw.pick<Combiner>({sum,
                                sum,
                                sum,
                                {"arith.muli", whole(1)},
                                {"arith.xori", whole(0)},
                                {"arith.ori", whole(0)},
                                {"arith.andi", whole(-1)},
                                {"arith.maxsi", whole(element.minSigned())},
                                {"arith.minsi", whole(element.maxSigned())},
                                {"arith.maxui", whole(0)},
                                {"arith.minui", whole(-1)}});
}

Value combine(Program &p, Value accumulator, Value term) {
  return eitherWay(p, drawCombiner(p, term.getType()).name, accumulator, term);
}

Value Expression::constant(Type element, const Element &value) {
  if (earlier.empty() || !isa<TensorType>(earlier.front().getType()))
    return misfold::constant(p, element, value);
  Shape sizes = p.sizes(earlier.front());
  Tensor splat{*elementTypeOf(element), sizes,
               std::vector(numElements(sizes), value)};
  return p.withSizes(
      buildConstant(p.builder, withElement(earlier.front(), element), splat),
      sizes);
}

/// A conversion that is never poison: a float is clamped on its way to an
/// integer.
static Value castSafely(Expression &e, Value x, Type type) {
  bool asUnsigned = e.p.draw.chance(40);
  ElementType from = kindOf(x), to = *elementTypeOf(type);
  if (from.isFloat() && !to.isFloat()) {
    double most = std::min<double>(double(to.maxSigned()), 1024);
    auto bound = [&](double value) {
      return e.constant(elementOf(x), Element::number(from, value));
    };
    x = emitNamed(e.p, "arith.maxnumf", {x, bound(asUnsigned ? 0 : -most - 1)});
    x = emitNamed(e.p, "arith.minnumf",
                  {x, bound(asUnsigned ? most + 1 : most)});
  }
  return convert(e.p, x, type, asUnsigned);
}

Value Expression::other(Type element) {
  if (!unused.empty()) {
    earlier.push_back(unused.pop_back_val());
    return castSafely(*this, earlier.back(), element);
  }
  if (!earlier.empty() && p.draw.chance(40))
    return castSafely(*this, p.draw.pick(earlier), element);
  if (earlier.empty() ||
      (!isa<TensorType>(earlier.front().getType()) && p.draw.chance(20)))
    return scalarOperand(p, element);
  return constant(element, drawConstant(p.draw, *elementTypeOf(element)));
}

//===-- The links ---------------------------------------------------------===//

static Value integerBinary(Expression &e, Value x) {
  StringRef name = e.p.draw.pick(
      {"arith.addi", "arith.subi", "arith.muli", "arith.addi", "arith.subi",
       "arith.muli", "arith.xori", "arith.andi", "arith.ori", "arith.maxsi",
       "arith.minsi", "arith.maxui", "arith.minui"});
  Value result = eitherWay(e.p, name, x, e.other(elementOf(x)));
  if (auto op =
          result.getDefiningOp<arith::ArithIntegerOverflowFlagsInterface>();
      op && e.p.draw.chance(8))
    op->setAttr(op.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(
                    op.getContext(),
                    arith::IntegerOverflowFlags(e.p.draw.range(1, 3))));
  return result;
}

static Value division(Expression &e, Value x) {
  StringRef name =
      e.p.draw.pick({"arith.divsi", "arith.divui", "arith.remsi", "arith.remui",
                     "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"});
  Type type = elementOf(x);
  Value divisor = e.other(type);
  // Neither 0 nor -1. A constant is left alone, for the folds to see.
  if (!divisor.getDefiningOp<arith::ConstantOp>()) {
    divisor =
        emitNamed(e.p, "arith.andi",
                  {divisor, e.constant(type, Element::number(kindOf(x), -3))});
    divisor =
        emitNamed(e.p, "arith.ori",
                  {divisor, e.constant(type, Element::number(kindOf(x), 1))});
  }
  return emitNamed(e.p, name, {x, divisor});
}

static Value shift(Expression &e, Value x) {
  StringRef name = e.p.draw.pick({"arith.shli", "arith.shrsi", "arith.shrui"});
  Type type = elementOf(x);
  int64_t most = kindOf(x).width - 1;
  auto amount = [&](int64_t bits) {
    return e.constant(type, Element::integer(kindOf(x), bits));
  };
  if (!e.p.draw.chance(30))
    return emitNamed(
        e.p, name,
        {x, amount(e.p.draw.pick({most / 8, most / 2 + (most > 0), most,
                                  e.p.draw.range(0, most)}))});
  Value bits = e.other(type);
  return emitNamed(e.p, name,
                   {x, emitNamed(e.p, "arith.andi", {bits, amount(most)})});
}

static Value extended(Expression &e, Value x) {
  Value y = e.other(elementOf(x));
  unsigned form = e.p.draw.below(3);
  Operation *op = form == 0 ? e.p.emit<arith::AddUIExtendedOp>(x, y)
                  : form == 1
                      ? e.p.emit<arith::MulSIExtendedOp>(x, y)
                      : e.p.emit<arith::MulUIExtendedOp>(x, y).getOperation();
  return sized(e.p, op)->getResult(e.p.draw.below(2));
}

static Value integerMath(Expression &e, Value x) {
  return emitNamed(
      e.p, e.p.draw.pick({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}),
      x);
}

static Value floatBinary(Expression &e, Value x) {
  StringRef name =
      e.p.draw.pick({"arith.addf", "arith.mulf", "arith.subf", "arith.divf",
                     "arith.addf", "arith.mulf", "arith.subf", "arith.maximumf",
                     "arith.minimumf", "arith.maxnumf", "arith.minnumf",
                     "arith.remf", "math.copysign", "math.powf"});
  return eitherWay(e.p, name, x, e.other(elementOf(x)));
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
                       "math.erf", "math.sin", "math.cos", "math.atan"}),
        x);
  StringRef name = e.p.draw.pick(
      {"math.sqrt", "math.rsqrt", "math.log", "math.log2", "math.log1p"});
  return emitNamed(e.p, name,
                   e.p.draw.chance(30) ? x : emitNamed(e.p, "math.absf", x));
}

static Value multiplyAdd(Expression &e, Value x) {
  return emitNamed(e.p, "math.fma",
                   {x, e.other(elementOf(x)), e.other(elementOf(x))});
}

static Value comparison(Expression &e, Value x) {
  Program &p = e.p;
  Value y = e.other(elementOf(x));
  Operation *compare =
      kindOf(x).isFloat()
          ? p.emit<arith::CmpFOp>(arith::CmpFPredicate(p.draw.range(1, 14)), x,
                                  y)
          : p.emit<arith::CmpIOp>(arith::CmpIPredicate(p.draw.below(10)), x, y)
                .getOperation();
  Value holds = sized(p, compare)->getResult(0);
  if (p.draw.chance(25))
    return holds;
  if (p.draw.chance(40))
    y = e.other(elementOf(x));
  if (p.draw.chance(50))
    std::swap(x, y);
  return emitNamed(p, "arith.select", {holds, x, y});
}

static Value selection(Expression &e, Value x) {
  Type type = drawElementType(e.p);
  return emitNamed(e.p, "arith.select", {x, e.other(type), e.other(type)});
}

static Value conversion(Expression &e, Value x) {
  return castSafely(e, x, e.p.typeOf(drawAnyElementType(e.p.draw)));
}

static Value bitcast(Expression &e, Value x) {
  using T = ElementType;
  T from = kindOf(x);
  T to = from.isFloat()     ? T::integer(from.width)
         : from.width == 16 ? e.p.draw.pick({T::f16(), T::bf16()})
         : from.width == 32 ? T::f32()
                            : T::f64();
  return emitNamed(e.p, "arith.bitcast", x, withElement(x, e.p.typeOf(to)));
}

namespace {
struct Link {
  bool (*applies)(ElementType);
  unsigned weight;
  Value (*emit)(Expression &, Value);
};
} // namespace

static bool isAny(ElementType) { return true; }
static bool isFloat(ElementType type) { return type.isFloat(); }
static bool isIntegral(ElementType type) { return !type.isFloat(); }
static bool isBoolean(ElementType type) { return type.width == 1; }
static bool isNumeric(ElementType type) {
  return isIntegral(type) && type.width > 1;
}
static bool isInteger(ElementType type) {
  return isIntegral(type) && !type.isIndex();
}
static bool isCastable(ElementType type) {
  return type.width >= 16 && !type.isIndex();
}

static constexpr Link links[] = {
    {isIntegral, 20, integerBinary}, {isFloat, 20, floatBinary},
    {isAny, 5, comparison},          {isAny, 8, conversion},
    {isNumeric, 4, division},        {isIntegral, 4, shift},
    {isInteger, 2, extended},        {isInteger, 1, integerMath},
    {isBoolean, 10, selection},      {isFloat, 5, floatUnary},
    {isFloat, 4, floatMath},         {isFloat, 1, multiplyAdd},
    {isCastable, 1, bitcast},
};

Value Expression::build(Type element, unsigned mostExtra) {
  unsigned extra = p.draw.below(mostExtra + 1);
  Value x = unused.empty() ? other(element) : unused.pop_back_val();
  earlier.push_back(x);
  // When the choices run out the first link is drawn, which takes a leaf.
  while (!unused.empty() || extra-- > 0) {
    auto weights = llvm::map_to_vector(links, [&](const Link &link) {
      return link.applies(kindOf(x)) ? link.weight : 0;
    });
    x = links[p.draw.weighted(weights)].emit(*this, x);
    earlier.push_back(x);
  }
  return element ? castSafely(*this, x, element) : x;
}

} // namespace misfold
