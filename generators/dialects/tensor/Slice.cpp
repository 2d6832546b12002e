//===- Slice.cpp - Rules for tensor slices, pad and concat ----------------===//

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

/// The offsets, sizes and strides of `op`, for use on `tensor`. Sometimes one
/// offset or stride is off by one, which catches patterns that wrongly take two
/// slices to be the same.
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

/// The probability of a non-unit stride, in percent, for each dimension of one
/// slice. Many patterns require all strides to be 1, and the others go wrong
/// only when a stride combines with another stride or an offset. So a slice has
/// either no non-unit strides or, usually, several.
static unsigned drawStridePercent(Program &p) {
  return p.draw.chance(40) ? 75 : 0;
}

static int64_t drawStride(Program &p, unsigned percent) {
  return p.draw.chance(percent) ? p.draw.pick({2, 2, 2, 3}) : 1;
}

namespace {
/// The offset, size and stride of a slice in one dimension.
struct Span {
  int64_t offset = 0, size = 1, stride = 1;
};
} // namespace

/// A random in-bounds span of a dimension of size `whole`, at offset 0 if
/// `fromStart`. A stride has no effect on a single element, so a span with a
/// non-unit stride usually has at least two.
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
  // Require a non-empty source: MLIR checks that the offsets are in bounds even
  // for an empty slice.
  Value tensor = mainTensor(p, {.leastRank = 1, .notEmpty = true});
  if (auto producer = tensor.getDefiningOp<tensor::InsertSliceOp>();
      producer && p.draw.chance(45))
    return p.offer(extractWindow(p, tensor, drawWindowLike(p, producer, tensor),
                                 p.dims(producer.getSource())));

  Window window;
  Dims dims;
  // A slice at offset 0 with unit strides is what removes padding, so many
  // patterns match only that form.
  bool isCorner = p.draw.chance(25);
  bool dropsUnits = !isCorner && p.draw.chance(60);
  bool fromStart = isCorner || p.draw.chance(15);
  // A slice can be swapped with a reshape only if its elements are contiguous:
  // size 1 before dimension `cut`, and the full size after it.
  bool isContiguous = p.draw.chance(25);
  unsigned stridePercent = isCorner ? 0 : drawStridePercent(p);
  size_t cut = p.draw.below(p.sizes(tensor).size());
  for (auto [d, whole] : llvm::enumerate(p.dims(tensor))) {
    Span span{.size = whole.size};
    if (isContiguous && d <= cut)
      span = drawSpan(p, whole.size, 0, fromStart, 1);
    else if (!isContiguous && p.draw.chance(65))
      span = drawSpan(p, whole.size, stridePercent, fromStart,
                      p.style.hasEmptySizes ? 0 : 1);
    Dim dim{isContiguous && d < cut ? 1 : span.size, drawDynamic(p)};
    window.add(p, span.offset, dim, span.stride);
    if (!(dropsUnits && dim == Dim{1} && !p.draw.chance(35)))
      dims.push_back(dim);
  }
  p.offer(extractWindow(p, tensor, window, dims));
}

/// Sometimes emits an `insert_slice` at, or next to, the position of the latest
/// `insert_slice` or `extract_slice`. Returns whether it did.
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

/// Chooses the destination first, and inserts a slice that is made to fit it.
static void insertIntoMainTensor(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .notEmpty = true});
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
    return insertIntoMainTensor(p);

  Value slice = mainTensor(p);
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
  // Insert a padded tensor into a fill of its padding value, since a
  // canonicalization pattern looks for that pair.
  if (auto pad = slice.getDefiningOp<tensor::PadOp>(); pad && p.draw.chance(60))
    if (Value padding = pad.getConstantPaddingValue();
        padding && padding.getParentRegion() != &pad.getRegion())
      return p.offer(insertWindow(p, slice, filled(p, whole, padding), window));
  Value tensor = p.draw.chance(40) ? tensorOperand(p, whole, element)
                 : p.draw.chance(15)
                     ? emptyTensor(p, whole, element)
                     : filled(p, whole, scalarOperand(p, element));
  p.offer(insertWindow(p, slice, tensor, window));
}

/// A padding value that is defined inside the region of `tensor.pad`: a
/// constant, or a function of the indices `point`.
static Value innerPadding(Program &p, Type element, ValueRange point) {
  if (p.draw.chance(35))
    return Expression(p, p.draw.pick(point)).build(element, 1);
  return p.emit<arith::ConstantOp>(
      toAttribute(element, drawConstant(p.draw, *elementTypeOf(element))));
}

void rules::pad(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1});
  Type element = elementOf(tensor);
  Dims dims = p.dims(tensor), low, high;
  bool onlyHigh = p.draw.chance(30);
  for (Dim &dim : dims) {
    low.push_back({onlyHigh ? 0 : p.draw.pick({0, 0, 1, 2}), drawDynamic(p)});
    high.push_back({p.draw.pick({0, 0, 1, 2, 3}), drawDynamic(p)});
    dim.size += low.back().size + high.back().size;
    // The result type may have a static size even where the source or the
    // padding is dynamic.
    dim.isDynamic =
        (dim.isDynamic || low.back().isDynamic || high.back().isDynamic) &&
        !p.draw.chance(20);
  }

  auto mixedLow = mixed(p, low), mixedHigh = mixed(p, high);
  // Usually define the padding value outside the region, where later ops can
  // use the same value.
  Value padding = p.draw.chance(35) ? nullptr : scalarOperand(p, element);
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
  Value tensor = mainTensor(p, {.leastRank = 1});
  Shape sizes = p.sizes(tensor);
  unsigned d = p.draw.below(sizes.size());
  SmallVector<Value> pieces = {tensor};
  for (int more = p.draw.pick({1, 1, 1, 2, 2, 0}); more > 0; --more) {
    Dims dims = varyDynamic(p, p.dims(tensor));
    if (p.draw.chance(60))
      dims[d] = drawDim(p);
    sizes[d] += dims[d].size;
    Value piece = tensorOperand(p, dims, elementOf(tensor));
    pieces.insert(pieces.begin() + p.draw.below(pieces.size() + 1), piece);
  }
  Value result = p.emitTensor<tensor::ConcatOp>(sizes, d, pieces);
  result.setType(tensorType(varyDynamic(p, p.dims(result)), elementOf(tensor)));
  p.offer(result);
}

} // namespace misfold
