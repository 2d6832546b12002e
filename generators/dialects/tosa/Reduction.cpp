//===- Reduction.cpp - Rules for tosa reductions, matmul and windows ------===//

#include "generators/dialects/tosa/Rules.h"
#include "ir/case/Constants.h"
#include "ir/values/Float.h"

using namespace mlir;

namespace misfold::tosa_rules {

void reduce(Program &p) {
  static constexpr std::pair<llvm::StringLiteral, Types> ops[] = {
      {"reduce_sum", wide},
      {"reduce_max", integers | floats},
      {"reduce_min", integers | floats},
      {"reduce_product", floats},
      {"reduce_all", i1},
      {"reduce_any", i1}};
  auto [name, types] = ops[p.draw.weighted({3, 3, 3, 1, 1, 1})];
  Value x = input(p, {.types = types,
                      .leastRank = 1,
                      .filler = name == "reduce_sum" ? summable : Filler()});
  Dims dims = p.dims(x);
  size_t axis = p.draw.below(dims.size());
  dims[axis] = {1};
  Attributes attributes = {axisAttribute(p, axis)};
  if (name.starts_with("reduce_m"))
    attributes.push_back(drawNanMode(p));
  p.offer(emit(p, name, dims, elementOf(x), x, attributes));
}

void argmax(Program &p) {
  Value x = input(p, {.types = integers | floats, .leastRank = 1});
  Dims dims = p.dims(x);
  size_t axis = p.draw.below(dims.size());
  dims.erase(dims.begin() + axis);
  bool isWide = (setOf(elementOf(x)) & (i32 | i64)) || p.draw.chance(10);
  p.offer(emit(p, "argmax", dims, p.builder.getIntegerType(isWide ? 64 : 32), x,
               {axisAttribute(p, axis), drawNanMode(p)}));
}

static Type drawAccumulator(Program &p, Type element) {
  if (element.isInteger())
    return p.builder.getI32Type();
  return element.isF16() && p.draw.chance(50) ? element
                                              : p.builder.getF32Type();
}

static Value drawZero(Program &p, Type element) {
  return single(p, element, double(drawZeroPoint(p, element)));
}

void matmul(Program &p) {
  Value a = input(p, {.types = i8 | floats, .leastRank = 3, .mostRank = 3});
  Type element = elementOf(a);
  Dims dims = p.dims(a);
  Dim columns = {p.draw.range(1, 4), drawDynamic(p)};
  Value b = fresh(p, {dims[0], dims[2], columns}, element);
  p.offer(emit(p, "matmul", {dims[0], dims[1], columns},
               drawAccumulator(p, element),
               {a, b, drawZero(p, element), drawZero(p, element)}));
}

namespace {
/// The attributes of a convolution or a pooling op, for each spatial dimension:
/// every dimension but the first (batch) and the last (channels).
struct Windows {
  /// `taps` is the kernel size. `pads` has two entries for each dimension.
  Shape taps, strides, dilations, pads;
  /// The shape of the result.
  Dims dims;
};
enum class Slide : uint8_t { Convolution, Transposed, Pool };
} // namespace

static Windows drawWindows(Program &p, Value x, Slide slide) {
  Windows windows{.dims = p.dims(x)};
  // Often use a kernel of size 1, for which there are special patterns.
  bool isPoint = p.draw.chance(25);
  for (Dim &dim : MutableArrayRef(windows.dims).drop_front().drop_back()) {
    int64_t taps = isPoint ? 1 : p.draw.range(1, 3);
    int64_t stride = p.draw.chance(isPoint ? 15 : 50) ? p.draw.range(2, 3) : 1;
    int64_t dilation = slide == Slide::Convolution && p.draw.chance(25) ? 2 : 1;
    int64_t least = slide == Slide::Transposed ? 1 - taps : 0;
    int64_t most = slide == Slide::Pool ? taps - 1 : 2;
    auto drawPad = [&] {
      return p.draw.chance(40) ? p.draw.range(least, most) : 0;
    };
    int64_t before = drawPad(), after = drawPad();
    if (slide == Slide::Transposed) {
      int64_t size = (dim.size - 1) * stride + taps + before;
      after = std::max(after, 1 - size);
      dim.size = size + after;
    } else {
      // TOSA requires the last window to end exactly at the end of the padding.
      // Add padding to make it so, or fall back to a stride of 1.
      int64_t span = dim.size + before - (taps - 1) * dilation - 1;
      after = std::max(after, -span);
      int64_t missing = (stride - (span + after) % stride) % stride;
      if (after + missing <= most)
        after += missing;
      else
        stride = 1;
      dim.size = (span + after) / stride + 1;
    }
    windows.taps.push_back(taps);
    windows.strides.push_back(stride);
    windows.dilations.push_back(dilation);
    windows.pads.insert(windows.pads.end(), {before, after});
  }
  return windows;
}

/// A main operand in which only the batch size may be dynamic. The lowerings
/// support a dynamic batch, but few support any other dynamic size.
static Value image(Program &p, Types types, size_t rank = 4) {
  Value x = input(p, {.types = types, .leastRank = rank, .mostRank = rank});
  Dims dims = p.dims(x);
  for (Dim &dim : llvm::drop_begin(dims))
    dim.isDynamic = false;
  return castTo(p, x, dims);
}

/// Sometimes wraps `x` in a `tosa.pad`. The pad is usually one that can be
/// folded into the consumer's own padding: it pads only spatial dimensions, and
/// with the consumer's implicit padding value, `neutral`.
static Value maybePadded(Program &p, Value x, double neutral) {
  if (!p.draw.chance(35))
    return x;
  Shape padding(2 * p.sizes(x).size());
  for (auto [i, amount] : llvm::enumerate(padding))
    amount = p.draw.chance(i < 2 || i + 2 >= padding.size() ? 4 : 45);
  Type element = elementOf(x);
  Value result = padded(p, x, padding,
                        p.draw.chance(25) ? fresh(p, {{1}}, element, {}, 90)
                                          : single(p, element, neutral));
  Dims dims = p.dims(result);
  for (Dim &dim : llvm::drop_begin(dims))
    dim.isDynamic = false;
  return castTo(p, result, dims);
}

static NamedAttribute list(Program &p, StringRef name, const Shape &numbers) {
  return {name, p.builder.getDenseI64ArrayAttr(numbers)};
}

void convolution(Program &p) {
  StringRef name = std::array{"conv2d", "depthwise_conv2d", "transpose_conv2d",
                              "conv3d"}[p.draw.weighted({3, 4, 3, 1})];
  bool isTransposed = name == "transpose_conv2d";
  Value x = image(p, i8 | floats, name == "conv3d" ? 5 : 4);
  Type element = elementOf(x);
  auto zero = double(drawZeroPoint(p, element));
  if (!isTransposed)
    x = maybePadded(p, x, zero);
  Windows windows =
      drawWindows(p, x, isTransposed ? Slide::Transposed : Slide::Convolution);

  Dim &channels = windows.dims.back();
  Dim made = {p.draw.range(1, 2)};
  Dims weight;
  for (int64_t taps : windows.taps)
    weight.push_back({taps});
  weight.push_back(channels);
  if (name == "depthwise_conv2d") {
    weight.push_back(made);
    channels.size *= made.size;
  } else {
    weight.insert(weight.begin(), made);
    channels = made;
  }

  Type accumulator = drawAccumulator(p, element);
  Type result = element.isInteger() ? accumulator : element;
  Value operands[] = {
      x, fresh(p, weight, element),
      fresh(p, {p.draw.chance(20) ? Dim{1} : channels}, result, summable),
      single(p, element, zero), drawZero(p, element)};
  Attributes attributes = {
      list(p, isTransposed ? "out_pad" : "pad", windows.pads),
      list(p, "stride", windows.strides),
      {"acc_type", TypeAttr::get(accumulator)}};
  if (!isTransposed)
    attributes.push_back(list(p, "dilation", windows.dilations));
  if (element.isFloat() && p.draw.chance(50))
    attributes.emplace_back("local_bound", p.builder.getBoolAttr(true));
  p.offer(emit(p, name, windows.dims, result, operands, attributes));
}

static void pool(Program &p, StringRef name, ValueRange operands,
                 NamedAttribute own) {
  Windows windows = drawWindows(p, operands.front(), Slide::Pool);
  p.offer(emit(p, name, windows.dims, elementOf(operands.front()), operands,
               {list(p, "kernel", windows.taps), list(p, "pad", windows.pads),
                list(p, "stride", windows.strides), own}));
}

void maxPool(Program &p) {
  Value x = image(p, i8 | i16 | floats);
  ElementType type = *elementTypeOf(x.getType());
  double lowest = type.isFloat()
                      ? -p.draw.pick({maxFinite(type), double(INFINITY)})
                      : double(type.minSigned());
  x = maybePadded(p, x, lowest);
  pool(p, "max_pool2d", x, drawNanMode(p));
}

void averagePool(Program &p) {
  Value x = image(p, i8 | i16 | floats);
  Type element = elementOf(x);
  auto zero = double(drawZeroPoint(p, element));
  Value operands[] = {maybePadded(p, x, zero), single(p, element, zero),
                      drawZero(p, element)};
  pool(p, "avg_pool2d", operands,
       {"acc_type", TypeAttr::get(drawAccumulator(p, element))});
}

} // namespace misfold::tosa_rules
