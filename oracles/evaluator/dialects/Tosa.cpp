//===- Tosa.cpp - The tosa dialect's elementwise ops ----------------------===//

#include "oracles/evaluator/dialects/Tosa.h"

#include "oracles/evaluator/dialects/Arith.h"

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
  if (!m.requireExact(element))
    return 0;
  if (array.type.width == 8)
    return element.asSigned(array.type);
  m.require(array.type.isFloat() ? element.low() == 0
                                 : element.asUnsigned() == 0,
            "only an i8 may have a zero point");
  return 0;
}

void define(Machine &m, Value result, const Shape &sizes,
            function_ref<Element(Indices)> element) {
  Array array = m.allocate(m.elementType(result.getType()), sizes);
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

std::optional<bool> isGreater(ElementType type, const Element &a,
                              const Element &b) {
  if (!type.isFloat())
    return a.asSigned(type) > b.asSigned(type);
  if ((a.low() > b.high()) != (a.high() > b.low()))
    return std::nullopt;
  return a.low() > b.high();
}

bool ignoresNaN(Operation *op) {
  auto mode = op->getAttrOfType<tosa::NanPropagationModeAttr>("nan_mode");
  return mode && mode.getValue() == tosa::NanPropagationMode::IGNORE;
}

/// The specification's tests of precision do not tell the two zeros apart.
static Element withEitherZero(const Machine &m, const Element &x) {
  if (!m.profile() || !x.isKnown() || !x.mayBeZero())
    return x;
  return Element::between(x.low() == 0 ? -0.0 : x.low(),
                          x.high() == 0 ? 0.0 : x.high());
}

Element extreme(Machine &m, Operation *op, Extreme which, const Element &a,
                const Element &b) {
  if (std::optional<Element> unknown = propagateUnknown({a, b}))
    return *unknown;
  ElementType type = m.elementType(op->getOperand(0).getType());
  bool isMax = which == Extreme::Greatest;
  if (!type.isFloat())
    return isGreater(type, a, b) == isMax ? a : b;
  if (std::isnan(a.low()) || std::isnan(b.low()))
    return std::isnan(a.low()) == ignoresNaN(op) ? b : a;
  return withEitherZero(
      m, FloatArithmetic(type, m.profile()).monotone({a, b}, [&](auto v) {
        return (v[0] > v[1]) == isMax ? v[0] : v[1];
      }));
}

/// Applies `function` to the first `count` operands of `op`, each repeated
/// along its dimensions of size 1.
static void broadcast(Machine &m, Operation *op, unsigned count,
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
  FloatArithmetic real(m.elementType(op->getResult(0).getType()), m.profile());
  define(m, op->getResult(0), sizes, [&](Indices point) {
    SmallVector<Element, 3> in;
    for (const Array &operand : operands) {
      in.push_back(m.load(operand, point));
      if (operand.type.isFloat())
        in.back() = FloatArithmetic(type, m.profile()).flush(in.back());
    }
    return function({m, op, in, type, real.type(), 0, real});
  });
}

/// For an op that is defined on all operands.
template <unsigned count, Element (*function)(X)>
static void total(Machine &m, Operation *op) {
  broadcast(m, op, count, [](X x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    return unknown ? *unknown : function(x);
  });
}

/// For one that is undefined on some integers, which must therefore be exact.
template <unsigned count, Element (*function)(X)>
static void partial(Machine &m, Operation *op) {
  broadcast(m, op, count, [](X x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    if (unknown && !x.type.isFloat())
      x.machine.requireExact(*unknown);
    return unknown ? *unknown : function(x);
  });
}

static Element add(X x) {
  if (x.type.isFloat())
    return withEitherZero(x.machine, x.real.add(x.in[0], x.in[1]));
  return mustFit(x.machine, x.type, x.s(0) + x.s(1));
}

static Element subtract(X x) {
  if (x.type.isFloat())
    return withEitherZero(x.machine, x.real.subtract(x.in[0], x.in[1]));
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
    return withEitherZero(m, x.real.multiply(x.in[0], x.in[1]));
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

template <Extreme which>
static Element extremeOf(X x) {
  return extreme(x.machine, x.op, which, x.in[0], x.in[1]);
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
  return extreme(x.machine, op, Extreme::Least, most,
                 extreme(x.machine, op, Extreme::Greatest, least, x.in[0]));
}

template <bool ifLess, bool ifEqual, bool ifGreater>
static Element compare(X x) {
  const Element &a = x.in[0], &b = x.in[1];
  if (x.type.isFloat() && (std::isnan(a.low()) || std::isnan(b.low())))
    return Element::boolean(false);
  std::optional<bool> less = isGreater(x.type, b, a);
  std::optional<bool> greater = isGreater(x.type, a, b);
  if (!less || !greater)
    return Element::unknown();
  return Element::boolean(*less ? ifLess : *greater ? ifGreater : ifEqual);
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
  // The narrower types are negated in 32 bits.
  return x.type.width < 32 ? saturate(x.type, zeros - x.s(0))
                           : mustFit(x.machine, x.type, -x.s(0));
}

static Element reciprocal(X x) {
  const Element &a = x.in[0];
  if (a.mayBeZero() || !std::isfinite(a.low()))
    return x.real.divide(Element::real(1), a);
  return x.real.approximate(1.0L / a.high(), 1.0L / a.low());
}

static Element sigmoid(X x) {
  if (std::isnan(x.in[0].low()))
    return x.in[0];
  Element one = Element::real(1);
  Element power =
      x.real.approximate(expl(-x.in[0].high()), expl(-x.in[0].low()));
  if (!power.isKnown())
    return power;
  Element sum = x.real.add(one, power);
  if (!sum.isKnown())
    return sum;
  // These steps may err less than another method does.
  Element quotient = x.real.divide(one, sum);
  return x.real.approximate(quotient.low(), quotient.high());
}

static void power(Machine &m, Operation *op) {
  broadcast(m, op, 2, [&](X x) {
    if (std::optional<Element> unknown = propagateUnknown(x.in)) {
      m.requireExact(*unknown);
      return *unknown;
    }
    const Element &a = x.in[0], &b = x.in[1];
    if (!m.require(std::isfinite(a.low()) && std::isfinite(b.low()) &&
                       (a.low() > 0 || (a.low() == 0 && b.low() > 0)),
                   "the power is not defined"))
      return Element::poison();
    auto [low, high] = std::ranges::minmax(
        {powl(a.low(), b.low()), powl(a.low(), b.high()),
         powl(a.high(), b.low()), powl(a.high(), b.high())});
    return withEitherZero(m, x.real.approximate(low, high));
  });
}

/// Leaves alone the types that only other ops are meant for.
template <Element (*function)(X)>
static Element onFloats(X x) {
  if (x.type.isFloat())
    return function(x);
  x.machine.fail(Verdict::Unsupported, "not known on integers");
  return Element::poison();
}

void addTosaOps(OpTable &table) {
  table.add("tosa.add", partial<2, add>);
  table.add("tosa.sub", partial<2, subtract>);
  table.add("tosa.mul", partial<2, multiply>);
  table.add("tosa.intdiv", partial<2, divide>);
  table.add("tosa.pow", power);
  table.add("tosa.logical_left_shift", partial<2, shiftLeft>);
  table.add("tosa.logical_right_shift", partial<2, shiftRight>);
  table.add("tosa.arithmetic_right_shift", partial<2, shiftRightSigned>);
  for (std::string family : {"tosa.bitwise_", "tosa.logical_"}) {
    table.add(family + "and", total<2, bitAnd>);
    table.add(family + "or", total<2, bitOr>);
    table.add(family + "xor", total<2, bitXor>);
    table.add(family + "not", total<1, bitNot>);
  }
  table.add("tosa.minimum", total<2, extremeOf<Extreme::Least>>);
  table.add("tosa.maximum", total<2, extremeOf<Extreme::Greatest>>);
  table.add("tosa.clamp", total<1, clamp>);
  table.add("tosa.equal", total<2, compare<false, true, false>>);
  table.add("tosa.greater", total<2, compare<false, false, true>>);
  table.add("tosa.greater_equal", total<2, compare<false, true, true>>);
  table.add("tosa.select", select);
  table.add("tosa.abs", partial<1, absolute>);
  table.add("tosa.negate", partial<1, negate>);
  table.add("tosa.reciprocal", total<1, onFloats<reciprocal>>);
  table.add("tosa.sigmoid", total<1, onFloats<sigmoid>>);
  table.alias("tosa.clz", "math.ctlz");
  for (std::string name :
       {"ceil", "cos", "erf", "exp", "floor", "log", "rsqrt", "sin", "tanh"})
    table.alias("tosa." + name, "math." + name);

  addTosaLayoutOps(table);
  addTosaReductionOps(table);
  addTosaScalingOps(table);
}

} // namespace misfold
