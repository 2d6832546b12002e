//===- TosaWindow.cpp - The tosa convolutions and pools -------------------===//

#include "oracles/evaluator/dialects/TosaDotProduct.h"

using namespace mlir;

namespace misfold {

namespace {
/// The geometry of a sliding window along one axis. `taps` is the kernel size,
/// and `before` and `after` are the padding.
struct Window {
  int64_t taps, stride, dilation, before, after;
  /// For a transposed convolution, which places the input's elements `stride`
  /// apart in the result.
  bool isTransposed = false;

  int64_t resultSize(Machine &m, int64_t size) const {
    int64_t leastPadding = isTransposed ? 1 - taps : 0;
    m.require(std::min(before, after) >= leastPadding,
              "the padding is out of range");
    if (isTransposed)
      return (size - 1) * stride + before + after + taps;
    int64_t span = size + before + after - (taps - 1) * dilation - 1;
    m.require(span >= 0 && span % stride == 0,
              "the kernel, stride and padding do not give a positive, whole "
              "output size");
    return span / stride + 1;
  }
  /// The input index that kernel position `tap` reads for result `index`. It is
  /// out of bounds for padding, and -1 if a transposed convolution falls
  /// between two input elements.
  int64_t source(int64_t index, int64_t tap) const {
    if (!isTransposed)
      return index * stride - before + tap * dilation;
    int64_t spread = index - before - tap;
    return spread % stride == 0 ? spread / stride : -1;
  }
};
using Windows = SmallVector<Window, 3>;
} // namespace

static Windows windowsOf(Operation *op, Indices taps) {
  auto list = [&](StringRef name) {
    return op->getAttrOfType<DenseI64ArrayAttr>(name);
  };
  bool isTransposed = isa<tosa::TransposeConv2DOp>(op);
  DenseI64ArrayAttr pads = list(isTransposed ? "out_pad" : "pad");
  Windows windows;
  for (auto [d, count] : llvm::enumerate(taps))
    windows.push_back({count, list("stride")[d],
                       list("dilation") ? list("dilation")[d] : 1, pads[2 * d],
                       pads[2 * d + 1], isTransposed});
  return windows;
}

/// The result's sizes for an input of `sizes`. The windows slide along the
/// spatial axes: all but the first (batch) and the last (channel).
static Shape resultSizes(Machine &m, Shape sizes, const Windows &windows) {
  for (auto [d, window] : llvm::enumerate(windows))
    if (m.require(window.taps > 0 && window.stride > 0 && window.dilation > 0,
                  "a kernel size, stride or dilation is not positive"))
      sizes[d + 1] = window.resultSize(m, sizes[d + 1]);
  return sizes;
}

/// For `point` of the result, calls `visit` with each kernel position and the
/// input point that it reads, which may be out of bounds.
static void forEachTap(Machine &m, const Windows &windows, Indices point,
                       function_ref<void(Indices, Shape &)> visit) {
  Shape source(point.begin(), point.end());
  m.forEachPoint(llvm::map_to_vector(windows, std::mem_fn(&Window::taps)),
                 [&](Indices tap) {
                   for (auto [d, window] : llvm::enumerate(windows))
                     source[d + 1] = window.source(point[d + 1], tap[d]);
                   visit(tap, source);
                 });
}

template <size_t rank>
static void convolve(Machine &m, Operation *op) {
  ElementType wide =
      m.elementType(op->getAttrOfType<TypeAttr>("acc_type").getValue());
  ZeroPointOperand input(m, op->getOperand(0), rank, op->getOperand(3), wide);
  ZeroPointOperand weight(m, op->getOperand(1), rank, op->getOperand(4), wide);
  Array bias = tosaOperand(m, op->getOperand(2), 1);

  // The weight's shape is [kernel..., C, M] for a depthwise convolution, and
  // [OC, kernel..., IC] otherwise.
  bool isDepthwise = isa<tosa::DepthwiseConv2DOp>(op);
  Indices shape = weight.array.sizes;
  int64_t channels = input.array.sizes.back();
  Windows windows = windowsOf(op, shape.subspan(!isDepthwise, rank - 2));
  Shape sizes = resultSizes(m, input.array.sizes, windows);
  sizes.back() = isDepthwise ? channels * shape.back() : shape.front();
  m.require(channels == shape[rank - 1 - isDepthwise] &&
                (bias.sizes[0] == 1 || bias.sizes[0] == sizes.back()),
            "the operands differ in size");

  // Without `local_bound`, an implementation may use a transform such as an
  // FFT, which mixes all input elements. So the allowed error grows with the
  // largest element of the input.
  std::optional<double> largestInput;
  auto isLocal = op->getAttrOfType<BoolAttr>("local_bound");
  if (m.profile() && wide.isFloat() && !(isLocal && isLocal.getValue()))
    largestInput = largestMagnitude(m, input.array);

  FloatArithmetic real = tosaArithmetic(m, op);
  defineResult(m, op->getResult(0), sizes, [&](Indices point) {
    int64_t out = point.back();
    DotProduct sum{m, real, input.array.type, wide};
    sum.bias = m.load(bias, Shape{out % bias.sizes[0]});
    sum.largestInput = largestInput;
    auto addTerm = [&](Indices source, Indices ofWeight) {
      if (isInside(source, input.array.sizes))
        sum.terms.push_back({input.at(source), weight.at(ofWeight)});
      else
        sum.paddingWeights.push_back(weight.at(ofWeight));
    };
    forEachTap(m, windows, point, [&](Indices tap, Shape &source) {
      if (isDepthwise) {
        source.back() = out / shape.back();
        return addTerm(
            source, Shape{tap[0], tap[1], source.back(), out % shape.back()});
      }
      Shape ofWeight(rank, out);
      llvm::copy(tap, ofWeight.begin() + 1);
      for (int64_t channel = 0; channel < channels; ++channel) {
        source.back() = ofWeight.back() = channel;
        addTerm(source, ofWeight);
      }
    });
    return sum.result();
  });
}

static Windows poolWindows(Machine &m, Operation *op) {
  Windows windows = windowsOf(
      op, op->getAttrOfType<DenseI64ArrayAttr>("kernel").asArrayRef());
  // This ensures that every window contains an element of the input.
  for (const Window &window : windows)
    m.require(std::max(window.before, window.after) < window.taps,
              "a window is all padding");
  return windows;
}

static void maxPool(Machine &m, tosa::MaxPool2dOp op) {
  Array input = tosaOperand(m, op.getInput(), 4);
  Windows windows = poolWindows(m, op);
  FloatArithmetic real = tosaArithmetic(m, op);
  Shape sizes = resultSizes(m, input.sizes, windows);
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    std::vector<Element> elements;
    forEachTap(m, windows, point, [&](Indices, Shape &source) {
      if (isInside(source, input.sizes))
        elements.push_back(m.load(input, source));
    });
    if (m.failed())
      return Element::poison();
    return extreme({m, op, elements, input.type, real.type(), 0, real},
                   Extreme::Greatest);
  });
}

/// TOSA's integer average: multiplies by a 30-bit fixed-point reciprocal of
/// `count` instead of dividing.
static __int128 divideInFixedPoint(int64_t total, int64_t count) {
  unsigned bits = std::bit_width(uint64_t(count - 1));
  __int128 multiplier = (__int128((1 << 30) + 1) << bits) / count;
  return roundingShift(total * multiplier, 30 + bits);
}

static void averagePool(Machine &m, tosa::AvgPool2dOp op) {
  ElementType wide = m.elementType(op.getAccType());
  ZeroPointOperand input(m, op.getInput(), 4, op.getInputZp(), wide);
  int64_t outputZero = zeroPoint(m, op.getOutputZp());
  Windows windows = poolWindows(m, op);
  FloatArithmetic real = tosaArithmetic(m, op);
  Element one = Element::number(wide, 1);
  Shape sizes = resultSizes(m, input.array.sizes, windows);
  defineResult(m, op.getResult(), sizes, [&](Indices point) {
    DotProduct sum{m, real, input.array.type, wide};
    forEachTap(m, windows, point, [&](Indices, Shape &source) {
      if (isInside(source, input.array.sizes))
        sum.terms.push_back({input.at(source), one});
      else
        sum.paddingWeights.push_back(one);
    });
    if (m.failed())
      return Element::poison();
    int64_t count = std::ssize(sum.terms);
    if (wide.isFloat()) {
      sum.divisor = count;
      return sum.result();
    }
    int64_t total = sum.accumulate().asSigned(wide);
    return saturate(real.type(), divideInFixedPoint(total, count) + outputZero);
  });
}

void addTosaWindowOps(OpTable &table) {
  table.add("tosa.conv2d", convolve<4>);
  table.add("tosa.conv3d", convolve<5>);
  table.add("tosa.depthwise_conv2d", convolve<4>);
  table.add("tosa.transpose_conv2d", convolve<4>);
  table.add(maxPool);
  table.add(averagePool);
}

} // namespace misfold
