//===- Slice.cpp - Slices, padding and concatenation ----------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

using namespace mlir;

namespace misfold {

namespace {
/// The offsets, sizes and strides of a slice.
struct Window {
  SmallVector<OpFoldResult> offsets, sizes, strides;

  static Window of(OffsetSizeAndStrideOpInterface op) {
    return {op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides()};
  }
  void add(Program &p, int64_t offset, Dim size, int64_t stride) {
    offsets.push_back(mixed(p, Dim{offset, drawDynamic(p)}));
    sizes.push_back(mixed(p, size));
    strides.push_back(
        mixed(p, Dim{stride, drawDynamic(p) && p.draw.chance(40)}));
  }
};
} // namespace

/// The window of `op` in `tensor`, or one of the same sizes that just misses
/// it.
static Window drawWindowLike(Program &p, OffsetSizeAndStrideOpInterface op,
                             Value tensor) {
  Window window = Window::of(op);
  if (!p.draw.chance(45))
    return window;
  for (int64_t d : p.draw.permutation(window.sizes.size())) {
    auto offset = knownIndex(p, window.offsets[d]),
         size = knownIndex(p, window.sizes[d]),
         stride = knownIndex(p, window.strides[d]);
    if (!offset || !size || !stride)
      continue;
    bool isStride = *size > 1 && p.draw.chance(60);
    int64_t &number = isStride ? *stride : *offset;
    number += number == int64_t(isStride) || p.draw.chance(30) ? 1 : -1;
    if (*offset + std::max<int64_t>(*size - 1, 0) * *stride >=
        p.sizes(tensor)[d])
      continue;
    (isStride ? window.strides : window.offsets)[d] =
        mixed(p, Dim{number, drawDynamic(p)});
    break;
  }
  return window;
}

static Value extractWindow(Program &p, Value tensor, const Window &window,
                           const Dims &dims) {
  return p.emitTensor<tensor::ExtractSliceOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor,
      window.offsets, window.sizes, window.strides);
}

static Value insertWindow(Program &p, Value slice, Value tensor,
                          const Window &window) {
  return p.emitTensor<tensor::InsertSliceOp>(p.sizes(tensor), slice, tensor,
                                             window.offsets, window.sizes,
                                             window.strides);
}

/// Many patterns want every stride to be 1, and the rest go wrong only where a
/// stride meets something else. So a window has no strides, or has several.
static unsigned drawStridePercent(Program &p) {
  return p.draw.chance(40) ? 75 : 0;
}

static int64_t drawStride(Program &p, unsigned percent) {
  return p.draw.chance(percent) ? p.draw.pick({2, 2, 2, 3}) : 1;
}

namespace {
/// A window along one dimension.
struct Span {
  int64_t offset = 0, size = 1, stride = 1;
};
} // namespace

/// Some of `whole` elements. A stride means nothing with only one of them, so
/// it mostly comes with two or more.
static Span drawSpan(Program &p, int64_t whole, unsigned stridePercent,
                     bool fromStart, int64_t leastSize) {
  int64_t stride = drawStride(p, stridePercent);
  bool isSpread = stride > 1 && stride < whole && p.draw.chance(75);
  int64_t last = whole - 1 - (isSpread ? stride : 0);
  int64_t offset =
      fromStart ? 0 : p.draw.range(last > 0 && p.draw.chance(35), last);
  int64_t most = (whole - 1 - offset) / stride + 1;
  return {offset, p.draw.range(isSpread ? 2 : leastSize, most), stride};
}

void rules::extractSlice(Program &p) {
  // MLIR wants even an empty slice to start at an element.
  Value tensor = subject(p, {.leastRank = 1, .notEmpty = true});
  if (auto undone = tensor.getDefiningOp<tensor::InsertSliceOp>();
      undone && p.draw.chance(45))
    return p.offer(extractWindow(p, tensor, drawWindowLike(p, undone, tensor),
                                 p.dims(undone.getSource())));

  Window window;
  Dims dims;
  // A plain corner undoes padding, so it is what most patterns look for.
  bool isCorner = p.draw.chance(25);
  bool dropsUnits = !isCorner && p.draw.chance(60);
  bool fromStart = isCorner || p.draw.chance(15);
  // Only a run of neighbouring elements can be moved across a reshape.
  bool isRun = p.draw.chance(25);
  unsigned stridePercent = isCorner ? 0 : drawStridePercent(p);
  size_t cut = p.draw.below(p.sizes(tensor).size());
  for (auto [d, whole] : llvm::enumerate(p.dims(tensor))) {
    Span span{.size = whole.size};
    if (isRun && d <= cut)
      span = drawSpan(p, whole.size, 0, fromStart, 1);
    else if (!isRun && p.draw.chance(65))
      span = drawSpan(p, whole.size, stridePercent, fromStart,
                      p.style.hasEmptySizes ? 0 : 1);
    Dim dim{isRun && d < cut ? 1 : span.size, drawDynamic(p)};
    window.add(p, span.offset, dim, span.stride);
    if (!(dropsUnits && dim == Dim{1} && !p.draw.chance(35)))
      dims.push_back(dim);
  }
  p.offer(extractWindow(p, tensor, window, dims));
}

/// Inserts where an earlier op has extracted or inserted.
static bool insertAgain(Program &p) {
  auto into = [&](Value tensor, OffsetSizeAndStrideOpInterface op, Value like) {
    Value slice = tensorOperand(p, p.dims(like), elementOf(like));
    p.offer(insertWindow(p, slice, tensor, drawWindowLike(p, op, tensor)));
    return true;
  };
  if (auto op = p.latest<tensor::InsertSliceOp>(); op && p.draw.chance(15))
    return into(op, op, op.getSource());
  if (auto op = p.latest<tensor::ExtractSliceOp>(); op && p.draw.chance(30))
    return into(tensorOperand(p, p.dims(op.getSource()), elementOf(op)), op,
                op);
  return false;
}

/// Inserts a tensor that is made to fit into the subject.
static void insertIntoSubject(Program &p) {
  Value tensor = subject(p, {.leastRank = 1, .notEmpty = true});
  Window window;
  Dims dims;
  unsigned stridePercent = drawStridePercent(p);
  for (Dim whole : p.dims(tensor)) {
    Span span = drawSpan(p, whole.size, stridePercent, /*fromStart=*/false, 1);
    Dim dim{span.size, drawDynamic(p)};
    window.add(p, span.offset, dim, span.stride);
    if (!(dim == Dim{1} && p.draw.chance(30)))
      dims.push_back(dim);
  }
  p.offer(insertWindow(p, tensorOperand(p, dims, elementOf(tensor)), tensor,
                       window));
}

void rules::insertSlice(Program &p) {
  if (insertAgain(p))
    return;
  if (p.draw.chance(30))
    return insertIntoSubject(p);

  Value slice = subject(p);
  Dims dims = p.dims(slice);
  while (dims.empty() || (dims.size() < maxRank && p.draw.chance(20)))
    dims.insert(dims.begin() + p.draw.below(dims.size() + 1), Dim{1});

  Window window;
  Dims whole;
  unsigned partialPercent = p.draw.chance(15) ? 0 : 65;
  unsigned stridePercent = drawStridePercent(p);
  for (Dim dim : dims) {
    bool isFull = !p.draw.chance(partialPercent);
    int64_t offset = isFull ? 0 : p.draw.range(0, 2);
    int64_t stride = isFull ? 1 : drawStride(p, stridePercent);
    int64_t reach = offset + std::max<int64_t>(dim.size - 1, 0) * stride + 1;
    whole.push_back(
        {reach + (isFull ? 0 : p.draw.range(0, 2)), drawDynamic(p)});
    window.add(p, offset, dim, stride);
  }
  Type element = elementOf(slice);
  Value tensor = p.draw.chance(40) ? tensorOperand(p, whole, element)
                 : p.draw.chance(15)
                     ? emptyTensor(p, whole, element)
                     : filled(p, whole, scalarOperand(p, element));
  p.offer(insertWindow(p, slice, tensor, window));
}

/// A padding value that is defined in the pad's own region.
static Value innerPadding(Program &p, Type element, ValueRange point) {
  if (p.draw.chance(55))
    return Expression(p, p.draw.pick(point)).build(element, 1);
  return p.emit<arith::ConstantOp>(
      toAttribute(element, drawConstant(p.draw, *elementTypeOf(element))));
}

void rules::pad(Program &p) {
  Value tensor = subject(p, {.leastRank = 1});
  Type element = elementOf(tensor);
  Dims dims = p.dims(tensor), low, high;
  bool onlyHigh = p.draw.chance(30);
  for (Dim &dim : dims) {
    low.push_back({onlyHigh ? 0 : p.draw.pick({0, 0, 1, 2}), drawDynamic(p)});
    high.push_back({p.draw.pick({0, 0, 1, 2, 3}), drawDynamic(p)});
    dim.size += low.back().size + high.back().size;
    // The result may know a size that the operands leave open.
    dim.isDynamic =
        (dim.isDynamic || low.back().isDynamic || high.back().isDynamic) &&
        !p.draw.chance(20);
  }

  auto mixedLow = mixed(p, low), mixedHigh = mixed(p, high);
  // Drawn outside the region, so that later ops may use it too.
  Value padding = p.draw.chance(30) ? nullptr : scalarOperand(p, element);
  auto op = p.emit<tensor::PadOp>(tensorType(dims, element), tensor, mixedLow,
                                  mixedHigh, /*nofold=*/p.draw.chance(10));
  p.within(op.getRegion(),
           SmallVector<Type>(dims.size(), p.builder.getIndexType()),
           [&](ValueRange point) {
             p.emit<tensor::YieldOp>(padding ? padding
                                             : innerPadding(p, element, point));
           });
  p.offer(p.withSizes(op, sizesOf(dims)));
}

void rules::concat(Program &p) {
  Value tensor = subject(p, {.leastRank = 1});
  Shape sizes = p.sizes(tensor);
  unsigned d = p.draw.below(sizes.size());
  SmallVector<Value> pieces = {tensor};
  for (int more = p.draw.pick({1, 1, 1, 2, 2, 0}); more > 0; --more) {
    Dims dims = vary(p, p.dims(tensor));
    if (p.draw.chance(60))
      dims[d] = drawDim(p);
    sizes[d] += dims[d].size;
    Value piece = tensorOperand(p, dims, elementOf(tensor));
    pieces.insert(pieces.begin() + p.draw.below(pieces.size() + 1), piece);
  }
  Value result = p.emitTensor<tensor::ConcatOp>(sizes, d, pieces);
  result.setType(tensorType(vary(p, p.dims(result)), elementOf(tensor)));
  p.offer(result);
}

} // namespace misfold
