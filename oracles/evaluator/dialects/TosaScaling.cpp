//===- TosaScaling.cpp - Casts, rescaling and interpolation ---------------===//

#include "oracles/evaluator/dialects/Tosa.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static bool isUnsigned(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isUnsignedInteger() || type.isInteger(1);
}

/// Rounds to nearest with ties to even, and saturates.
static Element toInteger(const Scalars &x) {
  if (isUnsigned(x.op->getResult(0)))
    x.machine.fail(Verdict::Unsupported,
                   "not supported from floats to unsigned");
  if (std::isnan(x.in[0].low()))
    return Element::poison();
  auto round = [&](double value) {
    return x.wrap(__int128(std::clamp<long double>(
        std::rint(value), x.resultType.minSigned(), x.resultType.maxSigned())));
  };
  Element result = round(x.in[0].low());
  return result == round(x.in[0].high()) ? result : Element::unknown();
}

/// A cast between floats may round towards zero, or to nearest with a tie going
/// either way.
static Element toOtherFloat(const Scalars &x) {
  const Element &a = x.in[0];
  Element nearest = x.real.convert(a.low(), a.high());
  if (!x.real.profile())
    return nearest;
  ElementType type = x.resultType;
  long double overflow = maxFinite(type) + ulp(type, maxFinite(type));
  auto round = [&](double end, bool isInner) {
    bool truncates = isInner && std::abs(end) < overflow;
    return roundTo(type, end,
                   truncates ? Rounding::TowardZero : Rounding::NearestAway);
  };
  return hull(nearest,
              x.real.flush(Element::between(round(a.low(), a.low() > 0),
                                            round(a.high(), a.high() < 0))));
}

static Element castFloat(const Scalars &x) {
  const Element &a = x.in[0];
  if (x.resultType.isFloat())
    return toOtherFloat(x);
  if (x.resultType.width > 1)
    return toInteger(x);
  if (a.mayBeZero() && a.magnitude() != 0)
    return Element::unknown();
  return Element::boolean(!a.mayBeZero());
}

static Element castElement(const Scalars &x) {
  if (!x.in[0].isKnown())
    return x.in[0];
  if (x.type.isFloat())
    return castFloat(x);
  __int128 value = isUnsigned(x.op->getOperand(0)) ? x.u(0) : x.s(0);
  // convert() adds the double rounding that a target's profile may allow.
  if (x.resultType.isFloat())
    return hull(withinHalfUlp(x.real, value, value),
                x.real.convert(value, value));
  return x.wrap(x.resultType.width == 1 ? value != 0 : value);
}

static void castTensor(Machine &m, tosa::CastOp op) {
  broadcast(m, op, 1, castElement);
}

static __int128 scale(__int128 value, int64_t multiplier, unsigned shift,
                      tosa::RoundingMode mode) {
  __int128 product = value * multiplier;
  if (mode == tosa::RoundingMode::DOUBLE_ROUND && shift > 31)
    product += value < 0 ? -(1 << 30) : 1 << 30;
  return roundingShift(product, shift);
}

/// `tosa.apply_scale` exists only in MLIR, not in the specification. `tosa.mul`
/// is lowered to it as well as `tosa.rescale`, so the operand limits of
/// `tosa.rescale` do not apply.
static Element applyScale(const Scalars &x) {
  auto op = cast<tosa::ApplyScaleOp>(x.op);
  if (op.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND)
    x.machine.fail(Verdict::Unsupported, "not supported with INEXACT_ROUND");
  if (x.u(2) > 63)
    return Element::poison();
  ElementType factor = x.machine.elementType(op.getMultiplier().getType());
  return x.wrap(
      scale(x.s(0), x.in[1].asSigned(factor), x.u(2), op.getRoundingMode()));
}

static void requireZeroPoint(Machine &m, ElementType type, bool isUnsigned,
                             int64_t zero) {
  m.require(zero == 0 || type.width == 8 ||
                (type.width == 16 && isUnsigned && zero == 32768),
            "this type cannot have this zero point");
}

/// Reports undefined behaviour for the combinations of types and attributes
/// that the specification rejects.
static void requireValidMode(Machine &m, tosa::RescaleOp op, const Array &input,
                             ElementType type) {
  m.require(!op.getScale32() || input.type.width != 48,
            "an i48 cannot have a 32-bit multiplier");
  m.require(op.getScale32() ||
                op.getRoundingMode() != tosa::RoundingMode::DOUBLE_ROUND,
            "DOUBLE_ROUND needs a 32-bit multiplier");
  m.require(!op.getInputUnsigned() || !op.getOutputUnsigned(),
            "the input and the output are both unsigned");
  m.require(!(op.getInputUnsigned() || op.getOutputUnsigned()) ||
                std::max(input.type.width, type.width) <= 16,
            "an unsigned rescale has a type wider than i16");
  if (!m.require(!op.getPerChannel() || input.rank() > 0,
                 "per_channel needs an input of rank 1 or more"))
    return;
  Shape channels = {op.getPerChannel() ? input.sizes.back() : 1};
  m.require(m.array(op.getMultiplier()).sizes == channels &&
                m.array(op.getShift()).sizes == channels,
            "the operands differ in size");
}

/// The range of results that INEXACT_ROUND allows, before saturation. The bound
/// is wide enough for an implementation that scales in f32.
static std::pair<__int128, __int128> inexactRange(long double scaled,
                                                  int64_t zero) {
  long double error = 0.5L + (3 * std::abs(scaled) + std::abs(scaled + zero)) *
                                 unitRoundoff(ElementType::f32());
  return {__int128(std::ceil(scaled + zero - error)),
          __int128(std::floor(scaled + zero + error))};
}

static void rescale(Machine &m, tosa::RescaleOp op) {
  Array input = tosaOperand(m, op.getInput());
  ElementType type = m.elementType(op.getType());
  auto read = [&](Value value, Indices point, bool isUnsigned = false) {
    const Array &array = m.array(value);
    int64_t number = integerAt(m, array, point);
    return isUnsigned ? int64_t(number & array.type.maxUnsigned()) : number;
  };
  int64_t inputZero = read(op.getInputZp(), Shape{0}, op.getInputUnsigned());
  int64_t outputZero = read(op.getOutputZp(), Shape{0}, op.getOutputUnsigned());
  requireValidMode(m, op, input, type);
  requireZeroPoint(m, input.type, op.getInputUnsigned(), inputZero);
  requireZeroPoint(m, type, op.getOutputUnsigned(), outputZero);
  auto clip = [&](__int128 value) {
    if (!op.getOutputUnsigned())
      return saturate(type, value);
    return Element::integer(
        type, uint64_t(std::clamp<__int128>(value, 0, type.maxUnsigned())));
  };

  defineResult(m, op.getResult(), input.sizes, [&](Indices point) {
    Shape channel = {op.getPerChannel() ? point.back() : 0};
    __int128 value =
        __int128(read(op.getInput(), point, op.getInputUnsigned())) - inputZero;
    int64_t multiplier = read(op.getMultiplier(), channel);
    int64_t shift = read(op.getShift(), channel);
    if (!m.require(multiplier >= 0 && shift >= 2 && shift <= 62,
                   "the scale is out of range"))
      return Element::poison();
    if (op.getScale32())
      mustFit(m, ElementType::integer(shift), value);
    __int128 scaled = scale(value, multiplier, shift, op.getRoundingMode());
    for (__int128 stage : {scaled, scaled + outputZero})
      mustFit(m, ElementType::integer(32), stage);
    if (!m.profile() ||
        op.getRoundingMode() != tosa::RoundingMode::INEXACT_ROUND)
      return clip(scaled + outputZero);
    auto [least, most] = inexactRange(
        ldexpl(static_cast<long double>(value * multiplier), -shift),
        outputZero);
    return clip(least) == clip(most) ? clip(least) : Element::unknown();
  });
}

static void lookUp(Machine &m, tosa::TableOp op) {
  Array input = tosaOperand(m, op.getInput1());
  Array table = tosaOperand(m, op.getTable(), 1);
  ElementType type = m.elementType(op.getType());
  bool isDirect = input.type.width == 8;
  m.require(table.sizes[0] == (isDirect ? 256 : 513),
            "the table has the wrong size");
  defineResult(m, op.getResult(), input.sizes, [&](Indices point) {
    int64_t index = integerAt(m, input, point) - input.type.minSigned();
    if (isDirect)
      return m.load(table, Shape{index});
    int64_t base = integerAt(m, table, Shape{index / 128});
    int64_t slope = integerAt(m, table, Shape{index / 128 + 1}) - base;
    mustFit(m, table.type, slope);
    return Element::integer(type, base * 128 + slope * (index % 128));
  });
}

namespace {
/// A position along one axis between the input indices `first` and `second`, at
/// the fraction `part` / `whole` of the way from `first`.
struct Sample {
  int64_t first, second, part, whole;

  int64_t nearest() const { return 2 * part >= whole ? second : first; }
  /// Each neighbour, with its weight out of `whole`.
  std::array<std::pair<int64_t, int64_t>, 2> weighted() const {
    return {{{first, whole - part}, {second, part}}};
  }
};
} // namespace

/// Bilinear interpolation at (`y`, `x`). `error` is the absolute error allowed
/// in a float result.
static Element interpolate(Machine &m, const Array &input,
                           const FloatArithmetic &real, long double error,
                           Indices point, const Sample &y, const Sample &x) {
  ElementType type = real.type();
  long double low = 0, high = 0;
  for (auto [row, rowWeight] : y.weighted()) {
    for (auto [column, columnWeight] : x.weighted()) {
      Element corner = flushed(
          m, input.type, m.load(input, Shape{point[0], row, column, point[3]}));
      if (!corner.isKnown())
        return corner;
      long double weight = rowWeight * columnWeight;
      low += weight *
             (type.isFloat() ? corner.low() : corner.asSigned(input.type));
      high += weight * corner.high();
    }
  }
  if (!type.isFloat())
    return Element::integer(type, int64_t(low));
  int64_t whole = y.whole * x.whole;
  return within(real, low / whole, high / whole, error);
}

/// The error allowed in a float bilinear resize. The specification makes it
/// relative to the largest element of the whole input.
static long double interpolationError(Machine &m, const Array &input) {
  if (!m.profile() || !input.type.isFloat())
    return 0;
  long double largest = largestMagnitude(m, input);
  return std::max(20 * epsilon(input.type) * atLeastNormal(input.type, largest),
                  0.006L * largest);
}

static void resize(Machine &m, tosa::ResizeOp op) {
  Array input = tosaOperand(m, op.getInput(), 4);
  Shape scales = tosaShape(m, op.getScale());
  Shape offsets = tosaShape(m, op.getOffset());
  Shape borders = tosaShape(m, op.getBorder());
  Shape sizes = input.sizes;
  for (size_t d = 0; d < 2 && !m.failed(); ++d) {
    int64_t up = scales[2 * d], down = scales[2 * d + 1];
    if (!m.require(up > 0 && up <= 2048 && down > 0 && down < 16 * up &&
                       offsets[d] >= -up && offsets[d] < 16 * up &&
                       borders[d] >= -16 * up && borders[d] < up,
                   "the scale, offset or border is out of range"))
      return;
    int64_t span = (sizes[d + 1] - 1) * up - offsets[d] + borders[d];
    m.require(span >= 0 && span % down == 0,
              "the scale, offset and border do not give a positive, whole "
              "output size");
    sizes[d + 1] = span / down + 1;
    m.require(std::max(sizes[d + 1], input.sizes[d + 1]) < 16384,
              "the image is too large");
  }

  auto sample = [&](Indices point, size_t d) -> Sample {
    int64_t up = scales[2 * d];
    int64_t position = point[d + 1] * scales[2 * d + 1] + offsets[d];
    int64_t before = llvm::divideFloorSigned(position, up);
    return {std::max<int64_t>(before, 0),
            std::min(before + 1, input.sizes[d + 1] - 1),
            position - before * up, up};
  };
  bool isBilinear = op.getMode() == tosa::ResizeMode::BILINEAR;
  FloatArithmetic real = tosaArithmetic(m, op);
  long double error = isBilinear ? interpolationError(m, input) : 0;
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    Sample y = sample(point, 0), x = sample(point, 1);
    if (isBilinear)
      return interpolate(m, input, real, error, point, y, x);
    return m.load(input, Shape{point[0], y.nearest(), x.nearest(), point[3]});
  });
}

void addTosaScalingOps(OpTable &table) {
  table.add(castTensor);
  table.elementwise("tosa.apply_scale", applyScale);
  table.add(rescale);
  table.add(lookUp);
  table.add(resize);
}

} // namespace misfold
