//===- Elementwise.cpp - Rules for elementwise tosa ops -------------------===//

#include "generators/dialects/tosa/Rules.h"
#include "ir/case/Constants.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace misfold::tosa_rules {

namespace {
struct Elementwise {
  llvm::StringLiteral name;
  Types types;
  /// What the operands must satisfy for the op to be defined: no signed
  /// overflow, a valid divisor, or a shift amount in range.
  enum Needs : uint8_t { Nothing, Summable, Divisor, Shift } needs = Nothing;
};
} // namespace

static constexpr Elementwise unaryOps[] = {
    {"abs", wide, Elementwise::Summable},
    {"abs", floats},
    {"bitwise_not", integers},
    {"logical_not", i1},
    {"clz", i32 | i64},
    {"identity", any},
    {"reciprocal", floats},
    {"reciprocal", floats},
    {"floor", floats},
    {"ceil", floats},
    {"exp", floats},
    {"log", floats},
    {"rsqrt", floats},
    {"sigmoid", floats},
    {"tanh", floats},
    {"erf", floats},
    {"sin", floats},
    {"cos", floats},
};

static constexpr Elementwise binaryOps[] = {
    {"add", wide, Elementwise::Summable},
    {"add", wide, Elementwise::Summable},
    {"sub", wide, Elementwise::Summable},
    {"sub", wide, Elementwise::Summable},
    {"intdiv", i32 | i64, Elementwise::Divisor},
    {"intdiv", i32, Elementwise::Divisor},
    {"maximum", wide},
    {"minimum", wide},
    {"bitwise_and", integers},
    {"bitwise_or", integers},
    {"bitwise_xor", integers},
    {"logical_and", i1},
    {"logical_or", i1},
    {"logical_xor", i1},
    {"logical_left_shift", integers, Elementwise::Shift},
    {"logical_right_shift", integers, Elementwise::Shift},
    {"arithmetic_right_shift", integers, Elementwise::Shift},
};

/// The shape that `operands` broadcast to.
static Dims broadcastDims(Program &p, ValueRange operands) {
  Dims dims = p.dims(operands.front());
  for (Value operand : operands.drop_front())
    for (auto [dim, own] : llvm::zip_equal(dims, p.dims(operand)))
      if (dim == Dim{1} || (own != Dim{1} && own.size >= dim.size &&
                            (dim.isDynamic || dim.size == 1)))
        dim = own;
  return dims;
}

static bool broadcastsWith(const Shape &a, const Shape &b) {
  return llvm::equal(
      a, b, [](int64_t x, int64_t y) { return x == y || x == 1 || y == 1; });
}

/// A further operand with the element type `element`, whose shape broadcasts
/// with `others`. If a `filler` is given, the operand is always new and has its
/// data.
static Value partner(Program &p, ValueRange others, Type element,
                     const Filler &filler = {}) {
  Dims dims = broadcastDims(p, others);
  auto earlier = p.values([&](Value value) {
    return isa<TensorType>(value.getType()) && elementOf(value) == element &&
           numElements(p.sizes(value)) > 0 &&
           broadcastsWith(p.sizes(value), sizesOf(dims));
  });
  if (!filler && !earlier.empty() && p.draw.chance(20))
    return p.draw.pick(earlier);

  if (p.draw.chance(50))
    for (Dim &dim : dims)
      if (p.draw.chance(dim.size == 1 ? 30 : 60))
        dim = {dim.size == 1 ? p.draw.range(2, 3) : 1, drawDynamic(p)};
  // Most folders need all operands to be constants, so make a constant more
  // likely if the first operand is one.
  unsigned constantPercent =
      matchPattern(others.front(), m_Constant()) ? 75 : 45;
  auto make = [&](const Dims &source) {
    return fresh(p, source, element, filler, constantPercent);
  };
  if (dims.empty() || !p.draw.chance(25))
    return make(varyDynamic(p, dims));

  // Produce the operand with a reshape or a transpose, the two ops that the
  // transpose reduction pass can move a transpose through.
  if (p.draw.chance(50))
    return reshaped(p, make({{numElements(sizesOf(dims))}}), sizesOf(dims));
  Shape permutation = latestPermutation(p, dims.size());
  Dims source = dims;
  for (auto [d, from] : llvm::enumerate(permutation))
    source[from] = dims[d];
  return permuted(p, make(source), permutation);
}

/// `first` and a second operand that broadcasts with it, in a random order.
static SmallVector<Value, 3> withPartner(Program &p, Value first,
                                         const Filler &filler = {}) {
  Value second = partner(p, first, elementOf(first), filler);
  if (p.draw.chance(35))
    return {second, first};
  return {first, second};
}

static Value inputOf(Program &p, const Elementwise &op) {
  bool isLimited = op.needs == Elementwise::Summable && !p.draw.chance(30);
  return input(p,
               {.types = op.types, .filler = isLimited ? summable : Filler()});
}

void unary(Program &p) {
  Elementwise op = p.draw.pick(unaryOps);
  Value x = inputOf(p, op);
  for (int count = p.draw.chance(15) ? 2 : 1; count > 0; --count)
    x = emit(p, op.name, p.dims(x), elementOf(x), x);
  p.offer(x);
}

/// A Filler for divisors. It avoids 0, and also -1 in the Wild flavour, where
/// the dividend may be the minimum integer.
static Element divisor(ElementType type, Flavour flavour, int64_t position,
                       Random &random) {
  Element element = anyData(type, flavour, position, random);
  bool isTrap = element.asSigned(type) == 0 ||
                (flavour == Flavour::Wild && element.asSigned(type) == -1);
  return isTrap || random.chance(20) ? Element::integer(type, 1) : element;
}

void binary(Program &p) {
  Elementwise op = p.draw.pick(binaryOps);
  Value x = inputOf(p, op);
  Type element = elementOf(x);
  SmallVector<Value, 3> operands = {x};
  if (op.needs == Elementwise::Divisor)
    operands.push_back(partner(p, x, element, divisor));
  else if (op.needs == Elementwise::Shift)
    operands.push_back(partner(
        p, x, element, integersIn(0, element.getIntOrFloatBitWidth() - 1)));
  else
    operands = withPartner(p, x);

  Attributes attributes;
  if (op.name.ends_with("imum"))
    attributes.push_back(drawNanMode(p));
  if (op.name.starts_with("arithmetic"))
    attributes.emplace_back("round", p.builder.getBoolAttr(p.draw.chance(60)));
  p.offer(emit(p, op.name, broadcastDims(p, operands), element, operands,
               attributes));
}

void multiply(Program &p) {
  Value x = input(p, {.types = integers | floats});
  Type element = elementOf(x), byte = p.builder.getI8Type();
  int64_t shift = element.isInteger(32) && p.draw.chance(50)
                      ? p.draw.pick({1, 2, 3, 7, 15, 30, 31, 32, 40})
                      : 0;
  // The product must fit in an i32 after the shift, so keep the second factor
  // within 2^shift, which is 1 in this fixed-point format.
  int64_t one = int64_t(1) << std::min<int64_t>(shift, 30);
  SmallVector<Value, 3> operands = withPartner(
      p, x,
      shift ? integersIn(p.draw.chance(30) ? one : 1 - one, one) : Filler());
  Dims dims = broadcastDims(p, operands);
  operands.push_back(
      element.isInteger(32) && p.draw.chance(15)
          ? p.argument(tensorType({{1}}, byte),
                       [&](Flavour) {
                         ElementType type = ElementType::integer(8);
                         return Tensor{
                             type, {1}, {Element::integer(type, shift)}};
                       })
          : single(p, byte, double(shift)));
  p.offer(emit(p, "mul", dims,
               setOf(element) & (i8 | i16) ? p.builder.getI32Type() : element,
               operands));
}

void power(Program &p) {
  Value exponent = input(p, {.types = floats, .filler = integersIn(-3, 3)});
  Type element = elementOf(exponent);
  Value operands[] = {partner(p, exponent, element, integersIn(1, 9)),
                      exponent};
  p.offer(emit(p, "pow", broadcastDims(p, operands), element, operands));
}

void compare(Program &p) {
  SmallVector<Value, 3> operands = withPartner(p, input(p, {.types = wide}));
  p.offer(emit(p, p.draw.pick({"equal", "greater", "greater_equal"}),
               broadcastDims(p, operands), p.builder.getI1Type(), operands));
}

void choose(Program &p) {
  SmallVector<Value, 3> operands = withPartner(p, input(p));
  Value condition = partner(p, operands, p.builder.getI1Type());
  if (p.draw.chance(25))
    condition = emit(p, "logical_not", p.dims(condition), elementOf(condition),
                     condition);
  operands.insert(operands.begin(), condition);
  p.offer(emit(p, "select", broadcastDims(p, operands),
               elementOf(operands.back()), operands));
}

void clamp(Program &p) {
  Value x = input(p, {.types = i8 | i16 | floats});
  ElementType type = *elementTypeOf(x.getType());
  auto valueOf = [&](const Element &limit) {
    return type.isFloat() ? limit.low() : double(limit.asSigned(type));
  };
  auto drawLimit = [&](double widest) {
    double limit = valueOf(drawConstant(p.draw, type));
    return std::isnan(limit) || p.draw.chance(25) ? widest : limit;
  };
  auto [least, most] = std::minmax(
      {drawLimit(type.isFloat() ? -INFINITY : double(type.minSigned())),
       drawLimit(type.isFloat() ? INFINITY : double(type.maxSigned()))});
  auto attribute = [&](double limit) {
    return toAttribute(elementOf(x), Element::number(type, limit));
  };
  p.offer(emit(p, "clamp", p.dims(x), elementOf(x), x,
               {{"min_val", attribute(least)},
                {"max_val", attribute(most)},
                drawNanMode(p)}));
}

void negate(Program &p) {
  Value x = input(p, {.types = integers | floats, .filler = summable});
  Type element = elementOf(x);
  auto zero = [&] {
    return single(p, element, double(drawZeroPoint(p, element)));
  };
  p.offer(emit(p, "negate", p.dims(x), element, {x, zero(), zero()}));
}

void convert(Program &p) {
  Value x = input(p, {.filler = p.draw.chance(40) ? Filler() : withoutNaNs});
  for (int count = p.draw.chance(20) ? 2 : 1; count > 0; --count)
    x = emit(p, "cast", p.dims(x), drawType(p, castTargets(elementOf(x))), x);
  p.offer(x);
}

void rescale(Program &p) {
  Value x = input(p, {.types = i8 | i16 | i32});
  Type from = elementOf(x), to = drawType(p, i8 | i16 | i32);
  Dims dims = p.dims(x);
  bool is32 = !p.draw.chance(30);
  bool isPerChannel =
      !dims.empty() && !dims.back().isDynamic && p.draw.chance(35);
  // TOSA allows at most one of the input and the output to be unsigned, and
  // only if neither is an i32.
  enum Side : uint8_t { Neither, In, Out };
  Side unsignedSide = from.isInteger(32) || to.isInteger(32)
                          ? Neither
                          : p.draw.pick({Neither, In, Out});

  auto perChannel = [&](unsigned width, int64_t least, int64_t most) {
    return constantTensor(p, makeTensor(ElementType::integer(width),
                                        {isPerChannel ? dims.back().size : 1},
                                        integersIn(least, most), Flavour::Small,
                                        p.draw.seed()));
  };
  auto zero = [&](Type type, Side side) {
    bool isCentred =
        type.isInteger(16) && side == unsignedSide && p.draw.chance(50);
    return single(p, type, double(isCentred ? -32768 : drawZeroPoint(p, type)));
  };
  // Keep the scale, multiplier / 2^shift, near 1. For an i32 input keep it
  // below 1, or the result could overflow.
  int64_t point = is32 ? 31 : 15, half = int64_t(1) << (point - 1);
  int64_t leastShift = from.isInteger(32) ? point + 1 : point - 5;
  Value operands[] = {
      x, perChannel(point + 1, half, p.draw.chance(50) ? 2 * half - 1 : half),
      perChannel(8, leastShift, point + 7), zero(from, In), zero(to, Out)};
  Builder &b = p.builder;
  p.offer(emit(p, "rescale", dims, to, operands,
               {{"scale32", b.getBoolAttr(is32)},
                roundingMode(p, is32 && p.draw.chance(50)),
                {"per_channel", b.getBoolAttr(isPerChannel)},
                {"input_unsigned", b.getBoolAttr(unsignedSide == In)},
                {"output_unsigned", b.getBoolAttr(unsignedSide == Out)}}));
}

void lookUp(Program &p) {
  Value x = input(p, {.types = i8 | i16});
  bool isDirect = elementOf(x).isInteger(8);
  // An i16 table is interpolated, and TOSA requires the difference between
  // neighbouring entries to fit in an i16.
  int64_t most = isDirect ? 127 : 16383;
  Value table = constantTensor(p, makeTensor(*elementTypeOf(x.getType()),
                                             {isDirect ? 256 : 513},
                                             integersIn(-most - 1, most),
                                             Flavour::Small, p.draw.seed()));
  p.offer(emit(p, "table", p.dims(x),
               isDirect ? elementOf(x) : p.builder.getI32Type(), {x, table}));
}

} // namespace misfold::tosa_rules
