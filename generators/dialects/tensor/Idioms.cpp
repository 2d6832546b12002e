//===- Idioms.cpp - Op sequences that arith folders match -----------------===//
//
// Each idiom is a link of an Expression (see Links.h): it takes the value `x`
// that the expression has computed so far, and returns the next value.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Links.h"

using namespace mlir;

namespace misfold {

using Names = ArrayRef<const char *>;

/// A random family of ops, for the type of `x`, that cancel, absorb or
/// distribute over each other. Sums and products come first, as the simplest
/// choice.
static Names drawOpFamily(Program &p, Value x) {
  static const std::vector<const char *> integers[] = {
      {"arith.addi", "arith.subi", "arith.addi", "arith.subi", "arith.muli"},
      {"arith.addi", "arith.subi"},
      {"arith.muli"},
      {"arith.xori", "arith.andi", "arith.ori"},
      {"arith.maxsi", "arith.minsi", "arith.maxui", "arith.minui"}};
  static const std::vector<const char *> floats[] = {
      {"arith.addf", "arith.subf", "arith.mulf"},
      {"arith.mulf", "arith.divf"},
      {"arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf"}};
  return isFloat(x) ? floats[p.draw.weighted({2, 2, 1})]
                    : integers[p.draw.weighted({4, 3, 1, 2, 1})];
}

/// Two or three ops of one family in a row, such as (x + 3) - 5 or (x - y) - x.
static Value opsOfOneFamily(Expression &e, Value x) {
  Program &p = e.p;
  Names names = drawOpFamily(p, x);
  unsigned flagPercent = p.draw.chance(15) ? 70 : 0;
  bool repeatsOperands = p.draw.chance(35);
  Value first = x, y = repeatsOperands ? e.other(elementOf(x)) : nullptr;
  for (int count = p.draw.pick({2, 2, 3}); count > 0; --count) {
    Value operand = repeatsOperands     ? p.draw.pick({y, y, first})
                    : p.draw.chance(20) ? e.other(elementOf(x))
                                        : someConstant(e, x);
    if (p.draw.chance(40))
      std::swap(x, operand);
    x = withFlags(p, emitNamed(p, p.draw.pick(names), {x, operand}),
                  flagPercent);
  }
  return x;
}

/// Emits the op `name` on `x` and a constant. Shift amounts are in range, and
/// divisors are neither 0 nor -1, so that the op is defined for every `x`.
static Value withConstant(Expression &e, StringRef name, Value x) {
  Choices &draw = e.p.draw;
  Value y = name.starts_with("arith.sh")
                ? number(e, x, double(draw.range(0, kindOf(x).width - 1)))
            : name.contains("div") || name.contains("rem") || draw.chance(60)
                ? number(e, x, draw.pick({3, 2, 5, 7, 4, 6, -3, 10, 100, -2}))
                : someConstant(e, x);
  return withFlags(e.p, emitNamed(e.p, name, {x, y}));
}

/// Two ops whose constants a folder may want to merge, such as (x >> 3) >> 6 or
/// x + 5 < 7.
static Value twoConstants(Expression &e, Value x) {
  Choices &draw = e.p.draw;
  auto drawName = [&]() -> StringRef {
    if (isFloat(x))
      return draw.pick({"arith.mulf", "arith.addf", "arith.mulf", "arith.subf",
                        "arith.divf", "arith.maximumf", "arith.minnumf"});
    return draw.pick({"arith.addi", "arith.addi", "arith.subi", "arith.muli",
                      "arith.shli", "arith.shrsi", "arith.shrui", "arith.divsi",
                      "arith.divui", "arith.remsi", "arith.remui", "arith.andi",
                      "arith.xori", "arith.maxsi"});
  };
  StringRef name = drawName();
  x = withConstant(e, name, x);
  if (draw.chance(30))
    return compared(e.p, x, someConstant(e, x));
  return withConstant(e, draw.chance(35) ? drawName() : name, x);
}

/// An op with 0, -0.0, 1 or -1, such as x * 0. The result looks obvious, but
/// may not be for NaN, infinities or signed zeros.
static Value withTrivialConstant(Expression &e, Value x) {
  return anyBinary(e, x,
                   number(e, x, e.p.draw.pick({0.0, 1.0, -0.0, -1.0, 0.0})));
}

/// `x < y ? x : y` with any predicate. It resembles a minimum or a maximum, but
/// differs on NaN and on signed zeros.
static Value extremum(Expression &e, Value x) {
  Value y = e.p.draw.chance(60) ? someConstant(e, x) : e.other(elementOf(x));
  return selectEitherWay(e.p, compared(e.p, x, y), x, y);
}

/// Converts an integer to a float and back, with no clamp in between. The
/// integer is halved first, so that it still fits if the float rounds it up.
static Value throughFloat(Expression &e, Value x) {
  Program &p = e.p;
  Type whole = elementOf(x);
  bool asUnsigned = p.draw.chance(40);
  x = emitNamed(p, asUnsigned ? "arith.shrui" : "arith.shrsi",
                {x, number(e, x, 1)});
  x = convert(p, x, drawFloatType(p), asUnsigned);
  if (p.draw.chance(25))
    x = emitNamed(p, p.draw.pick({"math.floor", "math.round", "math.absf"}), x);
  return convert(p, x, whole, asUnsigned);
}

/// x * y / y or its equivalent with shifts, which equals x only if the product
/// does not overflow.
static Value multiplyThenDivide(Expression &e, Value x) {
  Program &p = e.p;
  bool shifts = p.draw.chance(30);
  Value y = number(e, x, p.draw.pick({2, 3, 4, 1, shifts ? 7 : -2}));
  x = withFlags(p, emitNamed(p, shifts ? "arith.shli" : "arith.muli", {x, y}),
                50);
  StringRef name =
      shifts
          ? p.draw.pick({"arith.shrsi", "arith.shrui"})
          : p.draw.pick({"arith.divsi", "arith.divui", "arith.remsi",
                         "arith.remui", "arith.ceildivsi", "arith.floordivsi"});
  return withFlags(p, emitNamed(p, name, {x, y}), 50);
}

static Value negated(Expression &e, Value x) {
  if (isFloat(x))
    return emitNamed(e.p, "arith.negf", x);
  if (e.p.draw.chance(25))
    return emitNamed(e.p, "arith.subi", {number(e, x, 0), x});
  return emitNamed(e.p, e.p.draw.pick({"arith.muli", "arith.xori"}),
                   {x, number(e, x, -1)});
}

/// An op with one or both operands negated, such as -x * -y or x + -y.
static Value ofNegations(Expression &e, Value x) {
  Value y = negated(e, e.other(elementOf(x)));
  if (e.p.draw.chance(isFloat(x) ? 70 : 30))
    x = negated(e, x);
  return eitherWay(e.p, e.p.draw.pick(drawOpFamily(e.p, x)), x, y);
}

/// Whether `x` is an integer that can be extended to twice its width.
static bool canDoubleWidth(Value x) {
  return isNumeric(x) && kindOf(x).width < 64;
}

/// An op on two values that were both converted to one type, or on one such
/// value and a constant. Patterns move such an op in front of the conversions.
static Value ofConversions(Expression &e, Value x) {
  Program &p = e.p;
  ElementType to = drawAnyElementType(p.draw), narrow = kindOf(x);
  if (canDoubleWidth(x) && p.draw.chance(55))
    to = ElementType::integer(2 * narrow.width);
  if (isFloat(x) && !to.isFloat())
    to = ElementType::f64();
  bool asUnsigned = p.draw.chance(50);
  Type from = elementOf(x);
  x = convert(p, x, p.typeOf(to), asUnsigned);
  // The op can only be done in the original type if the constant fits that
  // type, so favour constants at its limits.
  auto constant = [&] {
    if (narrow.isFloat() || narrow.width > 32 || !p.draw.chance(70))
      return someConstant(e, x);
    double half = std::ldexp(1, narrow.width - 1);
    return number(e, x, half * p.draw.pick({1, 2, -1}) - p.draw.chance(50));
  };
  Value y = p.draw.chance(to.isFloat() ? 60 : 50)
                ? constant()
                : convert(p, e.other(from), p.typeOf(to),
                          asUnsigned != p.draw.chance(15));
  if (p.draw.chance(50))
    return compared(p, x, y);
  if (!to.isFloat() && p.draw.chance(60))
    return emitNamed(p, p.draw.pick({"arith.andi", "arith.ori", "arith.xori"}),
                     {x, y});
  return anyBinary(e, x, y);
}

/// Several conversions in a row, often ending in the original type.
static Value conversions(Expression &e, Value x) {
  Type first = elementOf(x);
  for (int count = e.p.draw.pick({1, 2, 2, 3}); count > 0; --count)
    x = castSafely(e, x, e.p.typeOf(drawAnyElementType(e.p.draw)));
  return e.p.draw.chance(60) ? castSafely(e, x, first) : x;
}

static Value bitcasts(Expression &e, Value x) {
  return bitcast(e, bitcast(e, x));
}

/// Extends to twice the width, computes there, and truncates to the low or the
/// high half, as in the patterns that form `arith.mulsi_extended`.
static Value widened(Expression &e, Value x) {
  Program &p = e.p;
  Type narrow = elementOf(x);
  unsigned width = kindOf(x).width;
  Type wide = p.builder.getIntegerType(2 * width);
  bool asUnsigned = p.draw.chance(50);
  x = convert(p, x, wide, asUnsigned);
  Value y = convert(p, e.other(narrow), wide, asUnsigned != p.draw.chance(15));
  if (!p.draw.chance(40))
    x = withFlags(p, emitNamed(p, "arith.muli", {x, y}), 20);
  for (int count = p.draw.pick({0, 0, 1, 2}); count > 0; --count)
    x = anyBinary(e, x, p.draw.chance(40) ? someConstant(e, x) : y);
  if (p.draw.chance(70))
    x = emitNamed(
        p, p.draw.pick({"arith.shrui", "arith.shrsi"}),
        {x,
         number(e, x, width + p.draw.pick({0, 0, 0, 1}) - p.draw.chance(15))});
  return convert(p, x, narrow);
}

/// One or two `arith.select` ops on the same condition or its negation, whose
/// operands are the compared values or the constants 0 and 1.
static Value selections(Expression &e, Value x) {
  Program &p = e.p;
  Value y = e.other(elementOf(x));
  Value holds = compared(p, x, y);
  if (p.draw.chance(20))
    x = y = holds;
  bool isZeroOrOne = p.draw.chance(35);
  Value a = isZeroOrOne ? number(e, x, 1) : x;
  Value b = isZeroOrOne ? number(e, x, 0) : y;
  for (int count = p.draw.pick({1, 2}); count > 0; --count) {
    Value condition =
        p.draw.chance(30)
            ? emitNamed(p, "arith.xori", {holds, number(e, holds, 1)})
            : holds;
    if (p.draw.chance(50))
      std::swap(a, b);
    a = emitNamed(p, "arith.select", {condition, a, b});
    b = count > 1 ? e.other(elementOf(x)) : nullptr;
  }
  return a;
}

Value bounded(Expression &e, Value x) {
  Program &p = e.p;
  // Range analysis tends to go wrong on ranges that cross zero or the limit of
  // an integer type, so use bounds near those.
  auto limit = [&] {
    return number(e, x,
                  p.draw.pick({3, 7, 1, 0, -1, -4, 5, -7, 127, 128, -128, 255,
                               256, 32767, -32768, 65535}));
  };
  switch (p.draw.weighted({4, 2, 2, 2, 1})) {
  case 0:
    x = emitNamed(p, "arith.maxsi",
                  {x, number(e, x, p.draw.pick({0, -3, 1, -8, -128, -200}))});
    return emitNamed(p, "arith.minsi", {x, limit()});
  case 1:
    return emitNamed(p, p.draw.pick({"arith.andi", "arith.minui"}),
                     {x, limit()});
  case 2:
    return emitNamed(p, p.draw.pick({"arith.remui", "arith.remsi"}),
                     {x, number(e, x, p.draw.pick({3, 5, 7, 101}))});
  case 3:
    return castSafely(
        e, convert(p, x, p.builder.getIntegerType(p.draw.pick({8, 1, 16}))),
        elementOf(x));
  default:
    return emitNamed(
        p,
        p.draw.pick({"arith.maxsi", "arith.minsi", "arith.maxui", "arith.ori"}),
        {x, limit()});
  }
}

/// x * y + z, where each op may have `fastmath<contract>`. Fusing them into an
/// fma is allowed only if both do.
static Value contractible(Expression &e, Value x) {
  Program &p = e.p;
  unsigned noFlagPercent = p.draw.pick({15, 15, 100});
  auto allow = [&](Value result) {
    if (!p.draw.chance(noFlagPercent))
      result.getDefiningOp()->setAttr(
          "fastmath", arith::FastMathFlagsAttr::get(
                          x.getContext(), arith::FastMathFlags::contract));
    return result;
  };
  x = allow(emitNamed(p, "arith.mulf", {x, e.other(elementOf(x))}));
  StringRef name = p.draw.pick({"arith.addf", "arith.addf", "arith.subf"});
  return allow(eitherWay(p, name, x, e.other(elementOf(x))));
}

static Value sineAndCosine(Expression &e, Value x) {
  Value y = e.p.draw.chance(20) ? e.other(elementOf(x)) : x;
  bool cosineFirst = e.p.draw.chance(50);
  x = emitNamed(e.p, cosineFirst ? "math.cos" : "math.sin", x);
  if (e.p.draw.chance(40))
    x = negated(e, x);
  y = emitNamed(e.p, cosineFirst ? "math.sin" : "math.cos", y);
  return emitNamed(e.p, "arith.subf", {x, y});
}

static constexpr Link idiomTable[] = {
    {isAny, 10, opsOfOneFamily},       {isNumeric, 2, multiplyThenDivide},
    {isAny, 4, ofNegations},           {isAny, 8, ofConversions},
    {isAny, 7, conversions},           {canBitcast, 1, bitcasts},
    {canDoubleWidth, 6, widened},      {isAny, 5, selections},
    {isNumeric, 3, bounded},           {isFloat, 3, contractible},
    {isFloat, 1, sineAndCosine},       {isFloat, 8, twoConstants},
    {isNumeric, 12, twoConstants},     {isAny, 8, extremum},
    {isFloat, 8, withTrivialConstant}, {isIntegral, 3, withTrivialConstant},
    {isNumeric, 2, throughFloat},
};

ArrayRef<Link> idioms() { return idiomTable; }

} // namespace misfold
