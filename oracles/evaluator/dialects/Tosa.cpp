//===- Tosa.cpp - The tosa dialect's elementwise ops ----------------------===//

#include "oracles/evaluator/dialects/Tosa.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

using X = const Scalars &;

Array tosaOperand(Machine &m, Value value) {
  const Array &array = m.array(value);
  m.require(numElements(array.sizes) > 0, "an operand is empty");
  return array;
}

Array tosaOperand(Machine &m, Value value, size_t rank) {
  Array array = tosaOperand(m, value);
  if (!m.require(array.rank() == rank, "an operand has the wrong rank"))
    return m.allocate(array.type, Shape(rank));
  return array;
}

int64_t zeroPoint(Machine &m, Value value) {
  Array array = tosaOperand(m, value, 1);
  Element element = m.load(array, Shape{0});
  // A computed float zero point may be the interval [-0, +0], which is not
  // exact but is certainly zero.
  if (array.type.isFloat() && element.isKnown() && element.magnitude() == 0)
    return 0;
  if (!m.requireExact(element))
    return 0;
  if (array.type.width == 8)
    return element.asSigned(array.type);
  m.require(element.asUnsigned() == 0, "only an i8 may have a zero point");
  return 0;
}

void defineResult(Machine &m, Value result, const Shape &sizes,
                  function_ref<Element(Indices)> element) {
  Array array = m.allocate(m.elementType(result.getType()), sizes);
  m.require(numElements(array.sizes) > 0, "the result is empty");
  m.forEachPoint(array.sizes,
                 [&](Indices point) { m.store(array, point, element(point)); });
  m.set(result, std::move(array));
}

Element mustFit(Machine &m, ElementType type, __int128 value) {
  m.require(value >= type.minSigned() && value <= type.maxSigned(),
            "an integer overflows");
  return Element::integer(type, uint64_t(value));
}

Element saturate(ElementType type, __int128 value) {
  return Element::integer(type,
                          uint64_t(std::clamp<__int128>(value, type.minSigned(),
                                                        type.maxSigned())));
}

__int128 roundingShift(__int128 value, unsigned shift) {
  return (value + (__int128(1) << shift >> 1)) >> shift;
}

bool ignoresNaN(Operation *op) {
  auto mode = op->getAttrOfType<tosa::NanPropagationModeAttr>("nan_mode");
  return mode && mode.getValue() == tosa::NanPropagationMode::IGNORE;
}

Element extreme(const Scalars &x, Extreme which) {
  if (std::optional<Element> unknown = propagateUnknown(x.in))
    return *unknown;
  auto pick = [&](auto a, auto b) {
    return (a > b) == (which == Extreme::Greatest) ? a : b;
  };
  Element best = x.in.front();
  for (const Element &next : x.in.drop_front()) {
    if (!x.type.isFloat())
      best = x.wrap(pick(best.asSigned(x.type), next.asSigned(x.type)));
    else if (std::isnan(best.low()) || std::isnan(next.low()))
      best = std::isnan(best.low()) == ignoresNaN(x.op) ? next : best;
    else
      best = Element::between(pick(best.low(), next.low()),
                              pick(best.high(), next.high()));
  }
  return x.type.isFloat() ? withEitherZero(x.real, x.real.flush(best)) : best;
}

void broadcast(Machine &m, Operation *op, unsigned count,
               const ScalarFunction &function) {
  Shape sizes(m.array(op->getOperand(0)).rank(), 1);
  SmallVector<Array, 3> operands;
  for (Value value : op->getOperands().take_front(count)) {
    Array &operand = operands.emplace_back(tosaOperand(m, value, sizes.size()));
    for (auto [size, own] : llvm::zip_equal(sizes, operand.sizes))
      size = std::max(size, own);
  }
  for (Array &operand : operands) {
    for (auto [size, own, stride] :
         llvm::zip_equal(sizes, operand.sizes, operand.strides)) {
      m.require(own == size || own == 1, "the operands differ in size");
      stride = own == 1 ? 0 : stride;
    }
    operand.sizes = sizes;
  }

  ElementType type = operands.back().type;
  FloatArithmetic real = tosaArithmetic(m, op);
  defineResult(m, op->getResult(0), sizes, [&](Indices point) {
    SmallVector<Element, 3> in;
    for (const Array &operand : operands)
      in.push_back(flushed(m, operand.type, m.load(operand, point)));
    return function({m, op, in, type, real.type(), 0, real});
  });
}

/// An elementwise op that is defined for all operand values.
template <unsigned count, Element (*function)(X)>
static void alwaysDefined(Machine &m, Operation *op) {
  broadcast(m, op, count, [](X x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    return unknown ? *unknown : function(x);
  });
}

/// An elementwise op that has undefined behaviour for some integer operands,
/// for example on overflow. To rule that out, integer operands must be exact.
template <unsigned count, Element (*function)(X)>
static void mayBeUndefined(Machine &m, Operation *op) {
  broadcast(m, op, count, [](X x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    if (unknown && !x.type.isFloat())
      x.machine.requireExact(*unknown);
    return unknown ? *unknown : function(x);
  });
}

/// A float add, subtract or multiply.
template <Element (FloatArithmetic::*operation)(const Element &,
                                                const Element &) const>
static Element rounded(X x) {
  if (!x.real.profile())
    return (x.real.*operation)(x.in[0], x.in[1]);
  Element reference =
      (referenceArithmetic(x.real).*operation)(x.in[0], x.in[1]);
  if (!reference.isKnown())
    return reference;
  return withinHalfUlp(x.real, reference.low(), reference.high());
}

static Element add(X x) {
  if (x.type.isFloat())
    return rounded<&FloatArithmetic::add>(x);
  return mustFit(x.machine, x.type, x.s(0) + x.s(1));
}

static Element subtract(X x) {
  if (x.type.isFloat())
    return rounded<&FloatArithmetic::subtract>(x);
  return mustFit(x.machine, x.type, x.s(0) - x.s(1));
}

static Element multiply(X x) {
  Machine &m = x.machine;
  int64_t shift = integerAt(m, m.array(x.op->getOperand(2)), Shape{0});
  if (!m.require(shift == 0 || (x.type == ElementType::integer(32) &&
                                shift > 0 && shift < 64),
                 "the shift is out of range"))
    return Element::poison();
  if (x.type.isFloat())
    return rounded<&FloatArithmetic::multiply>(x);
  if (shift == 0)
    return x.wrap(x.s(0) * x.s(1));
  return mustFit(m, x.resultType, roundingShift(x.s(0) * x.s(1), shift));
}

static Element divide(X x) {
  if (!x.machine.require(x.s(1) != 0, "division by zero"))
    return Element::poison();
  return mustFit(x.machine, x.type, x.s(0) / x.s(1));
}

static unsigned shiftOf(X x) {
  return x.machine.require(x.u(1) < x.type.width, "the shift is out of range")
             ? x.u(1)
             : 0;
}

static Element shiftLeft(X x) { return x.wrap(x.u(0) << shiftOf(x)); }
static Element shiftRight(X x) { return x.wrap(x.u(0) >> shiftOf(x)); }
static Element shiftRightSigned(X x) {
  return x.wrap(cast<tosa::ArithmeticRightShiftOp>(x.op).getRound()
                    ? roundingShift(x.s(0), shiftOf(x))
                    : x.s(0) >> shiftOf(x));
}

static Element bitAnd(X x) { return x.wrap(x.u(0) & x.u(1)); }
static Element bitOr(X x) { return x.wrap(x.u(0) | x.u(1)); }
static Element bitXor(X x) { return x.wrap(x.u(0) ^ x.u(1)); }
static Element bitNot(X x) { return x.wrap(~x.u(0)); }
static Element leadingZeros(X x) {
  return x.wrap(x.type.width - std::bit_width(uint64_t(x.u(0))));
}

template <Extreme which>
static Element extremeOf(X x) {
  return extreme(x, which);
}

static bool isUnsigned(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isUnsignedInteger() || type.isInteger(1);
}

static Element clamp(X x) {
  auto op = cast<tosa::ClampOp>(x.op);
  auto limit = [&](Attribute attribute) {
    if (auto real = dyn_cast<FloatAttr>(attribute))
      return Element::real(real.getValueAsDouble());
    return x.wrap(cast<IntegerAttr>(attribute).getValue().getZExtValue());
  };
  Element least = limit(op.getMinVal()), most = limit(op.getMaxVal());
  if (isUnsigned(op.getInput()))
    return x.wrap(
        std::clamp<__int128>(x.u(0), least.asUnsigned(), most.asUnsigned()));
  auto ofTwo = [&](Extreme which, ArrayRef<Element> two) {
    Scalars pair = x;
    pair.in = two;
    return extreme(pair, which);
  };
  return ofTwo(Extreme::Least,
               {most, ofTwo(Extreme::Greatest, {least, x.in[0]})});
}

template <bool ifLess, bool ifEqual, bool ifGreater>
static Element compare(X x) {
  if (!x.type.isFloat())
    return Element::boolean(x.s(0) < x.s(1)   ? ifLess
                            : x.s(0) > x.s(1) ? ifGreater
                                              : ifEqual);
  const Element &a = x.in[0], &b = x.in[1];
  auto mayGive = [&](bool result) {
    return (ifLess == result && a.low() < b.high()) ||
           (ifGreater == result && a.high() > b.low()) ||
           (ifEqual == result && a.low() <= b.high() && a.high() >= b.low());
  };
  // If an operand is NaN, mayGive() is false for both results, and the
  // comparison is correctly false.
  if (mayGive(true) && mayGive(false))
    return Element::unknown();
  return Element::boolean(mayGive(true));
}

static void select(Machine &m, Operation *op) {
  broadcast(m, op, 3, [](X x) {
    return x.in[0].isExact() ? x.in[x.u(0) ? 1 : 2] : x.in[0];
  });
}

static Element absolute(X x) {
  if (x.type.isFloat())
    return FloatArithmetic::abs(x.in[0]);
  return mustFit(x.machine, x.type, x.s(0) < 0 ? -x.s(0) : x.s(0));
}

static Element negate(X x) {
  __int128 zeros = zeroPoint(x.machine, x.op->getOperand(1)) +
                   zeroPoint(x.machine, x.op->getOperand(2));
  if (x.type.isFloat())
    return FloatArithmetic::negate(x.in[0]);
  // TOSA negates narrower types in 32 bits and then clamps the result.
  return x.type.width < 32 ? saturate(x.type, zeros - x.s(0))
                           : mustFit(x.machine, x.type, -x.s(0));
}

void addTosaOps(OpTable &table) {
  table.add("tosa.add", mayBeUndefined<2, add>);
  table.add("tosa.sub", mayBeUndefined<2, subtract>);
  table.add("tosa.mul", mayBeUndefined<2, multiply>);
  table.add("tosa.intdiv", mayBeUndefined<2, divide>);
  table.add("tosa.logical_left_shift", mayBeUndefined<2, shiftLeft>);
  table.add("tosa.logical_right_shift", mayBeUndefined<2, shiftRight>);
  table.add("tosa.arithmetic_right_shift", mayBeUndefined<2, shiftRightSigned>);
  for (std::string family : {"tosa.bitwise_", "tosa.logical_"}) {
    table.add(family + "and", alwaysDefined<2, bitAnd>);
    table.add(family + "or", alwaysDefined<2, bitOr>);
    table.add(family + "xor", alwaysDefined<2, bitXor>);
    table.add(family + "not", alwaysDefined<1, bitNot>);
  }
  table.add("tosa.minimum", alwaysDefined<2, extremeOf<Extreme::Least>>);
  table.add("tosa.maximum", alwaysDefined<2, extremeOf<Extreme::Greatest>>);
  table.add("tosa.clamp", alwaysDefined<1, clamp>);
  table.add("tosa.equal", alwaysDefined<2, compare<false, true, false>>);
  table.add("tosa.greater", alwaysDefined<2, compare<false, false, true>>);
  table.add("tosa.greater_equal", alwaysDefined<2, compare<false, true, true>>);
  table.add("tosa.select", select);
  table.add("tosa.abs", mayBeUndefined<1, absolute>);
  table.add("tosa.negate", mayBeUndefined<1, negate>);
  table.add("tosa.clz", alwaysDefined<1, leadingZeros>);

  addTosaControlFlowOps(table);
  addTosaFunctionOps(table);
  addTosaLayoutOps(table);
  addTosaReductionOps(table);
  addTosaScalingOps(table);
  addTosaShapeOps(table);
  addTosaWindowOps(table);
}

} // namespace misfold
