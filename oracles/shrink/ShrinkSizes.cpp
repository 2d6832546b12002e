//===- ShrinkSizes.cpp - Lower a size wherever it occurs ------------------===//

#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Resizing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <numeric>
#include <set>

using namespace mlir;

namespace misfold {

/// Sizes above this slow down every other step, so shrinkLargeSizes lowers them
/// first.
static constexpr int64_t largeSize = 16;

static constexpr StringRef sizeLists[] = {
    "static_sizes", "static_output_shape", "static_inner_tiles", "static_low",
    "static_high",  "staticUpperBound",    "mask_dim_sizes"};

/// The value of `op` if it is an index constant that may be a size. A constant
/// that only `dim` ops use is a dimension number, and must not change.
static std::optional<int64_t> indexIn(Operation *op) {
  auto constant = dyn_cast<arith::ConstantIndexOp>(op);
  if (!constant ||
      llvm::all_of(op->getUsers(), llvm::IsaPred<tensor::DimOp, memref::DimOp>))
    return std::nullopt;
  return constant.value();
}

static SmallVector<Value> valuesDefinedBy(Operation *op) {
  SmallVector<Value> values(op->getResults());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(values, block.getArguments());
  return values;
}

Shape sizesIn(Operation *op) {
  Shape sizes;
  if (isInSchedule(op))
    return sizes;
  for (Value value : valuesDefinedBy(op))
    if (auto type = dyn_cast<ShapedType>(value.getType());
        type && type.hasRank())
      llvm::append_range(sizes, type.getShape());
  for (StringRef name : sizeLists)
    if (auto list = op->getAttrOfType<DenseI64ArrayAttr>(name))
      llvm::append_range(sizes, list.asArrayRef());
  if (std::optional<int64_t> index = indexIn(op))
    sizes.push_back(*index);
  if (auto loop = dyn_cast<affine::AffineForOp>(op);
      loop && loop.hasConstantUpperBound())
    sizes.push_back(loop.getConstantUpperBound());
  return sizes;
}

/// Crops the row-major array `elements` from `shape` to `resize(shape)`,
/// keeping the lowest indices of each dimension.
template <typename Iterator>
static auto crop(Iterator elements, const Shape &shape,
                 const Resizing &resize) {
  std::vector<std::remove_cvref_t<decltype(*elements)>> kept;
  Shape strides = rowMajorStrides(shape);
  forEachIndex(resize(shape), [&](const Shape &point) {
    kept.push_back(*(elements + std::inner_product(point.begin(), point.end(),
                                                   strides.begin(), 0L)));
  });
  return kept;
}

static void resizeAttributes(Operation *op, const Resizing &resize) {
  Builder builder(op);
  for (StringRef name : sizeLists)
    if (auto list = op->getAttrOfType<DenseI64ArrayAttr>(name))
      op->setAttr(name,
                  builder.getDenseI64ArrayAttr(resize(list.asArrayRef())));
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (auto type = dyn_cast<TypeAttr>(attribute.getValue()))
      op->setAttr(attribute.getName(), TypeAttr::get(resize(type.getValue())));
  if (std::optional<int64_t> index = indexIn(op))
    op->setAttr("value", builder.getIndexAttr(resize(*index)));
  if (auto loop = dyn_cast<affine::AffineForOp>(op);
      loop && loop.hasConstantUpperBound())
    loop.setConstantUpperBound(resize(loop.getConstantUpperBound()));

  DenseElementsAttr dense = denseValueOf(op);
  if (!dense || resize(dense.getType()) == dense.getType())
    return;
  auto type = cast<ShapedType>(resize(dense.getType()));
  setDenseValue(
      op, dense.isSplat()
              ? dense.resizeSplat(type)
              : DenseElementsAttr::get(
                    type, crop(dense.value_begin<Attribute>(),
                               dense.getType().getShape().vec(), resize)));
}

/// Lowers the static offsets of a slice until it fits in the resized source or
/// destination.
static void clampOffsets(OffsetSizeAndStrideOpInterface op) {
  Value whole =
      op->getOperand(op.getOffsetSizeAndStrideStartOperandIndex() - 1);
  auto type = dyn_cast<ShapedType>(whole.getType());
  if (!type || !type.hasRank() || isa<memref::ReinterpretCastOp>(op))
    return;
  Shape offsets = op.getStaticOffsets().vec();
  for (auto [offset, size, stride, bound] :
       llvm::zip(offsets, op.getStaticSizes(), op.getStaticStrides(),
                 type.getShape()))
    if (offset > 0 && size > 0 && stride > 0 && bound > 0)
      offset = std::clamp<int64_t>(bound - 1 - (size - 1) * stride, 0, offset);
  op->setAttr("static_offsets",
              DenseI64ArrayAttr::get(op->getContext(), offsets));
}

/// If `input` could hold indices into a dimension that has shrunk, takes its
/// elements modulo the new size so that they stay in bounds. That dimension is
/// guessed to be the smallest resized one above all the elements.
static void wrapIndices(Tensor &input, const Resizing &resize) {
  if (input.type.isFloat() || !input.isExact() || input.isHuge())
    return;
  int64_t most = 0;
  for (const Element &element : input.elements.pattern()) {
    if (element.asSigned(input.type) < 0)
      return;
    most = std::max(most, element.asSigned(input.type));
  }
  auto bound = resize.changes.upper_bound(most);
  if (bound != resize.changes.end())
    for (Element &element : input.elements.edit())
      element = Element::fromBits(input.type,
                                  element.asSigned(input.type) % bound->second);
}

/// `gathers` says that the program may use the elements of an input as indices.
static void resizeInput(Tensor &input, const Resizing &resize, bool gathers) {
  std::span<const Element> pattern = input.elements.pattern();
  int64_t count = numElements(resize(input.shape));
  input.elements =
      input.isHuge() && count > maxDenseElements
          ? Elements::repeating({pattern.begin(), pattern.end()}, count)
          : crop(input.elements.begin(), input.shape, resize);
  input.shape = resize(input.shape);
  if (input.shape.empty() && input.type.isIndex() && input.isExact())
    input.elements = {
        Element::index(resize(input.elements.front().asSigned(input.type)))};
  else if (gathers)
    wrapIndices(input, resize);
}

static void apply(Reduction &r, const Resizing &resize) {
  bool gathers = false;
  r.testCase.module->walk([&](Operation *op) {
    if (isInSchedule(op))
      return;
    for (Value value : valuesDefinedBy(op))
      value.setType(resize(value.getType()));
    resizeAttributes(op, resize);
    if (isa<tensor::FromElementsOp>(op))
      op->setOperands(llvm::to_vector(op->getOperands().take_front(
          cast<ShapedType>(op->getResult(0).getType()).getNumElements())));
    gathers |= isa<tensor::GatherOp, tensor::ScatterOp>(op) ||
               (isa<tensor::ExtractOp, memref::LoadOp>(op) &&
                op->getParentOfType<linalg::LinalgOp>());
  });
  r.testCase.module->walk(clampOffsets);
  r.updateTypes();
  for (Tensors &inputs : r.testCase.inputSets)
    for (Tensor &input : inputs)
      resizeInput(input, resize, gathers);
}

static void shrinkSizesAbove(Reduction &r, int64_t least) {
  std::set<int64_t> sizes;
  r.testCase.module->walk([&](Operation *op) {
    for (int64_t size : sizesIn(op))
      sizes.insert(size);
  });
  for (const Tensors &inputs : r.testCase.inputSets)
    for (const Tensor &input : inputs)
      sizes.insert(input.shape.begin(), input.shape.end());

  // The search tries the last opportunity first. This order makes that the
  // biggest cut: the largest size, lowered to 1.
  Resizing resize;
  for (int64_t size : llvm::make_range(sizes.upper_bound(least), sizes.end())) {
    std::set<int64_t, std::greater<>> lower{
        size - std::max<int64_t>(size / 8, 1), size / 2, size / 8, 2, 1};
    for (int64_t to : lower)
      if (to > 0 && to < size && r.take())
        resize.set(size, to);
  }
  if (resize.changes.empty())
    return;
  // Derive sizes in both directions, since an op may depend on a size that is
  // derived from a later op.
  SmallVector<Operation *> ops = r.ops();
  for (Operation *op : ops)
    resize.deriveFrom(op);
  for (Operation *op : llvm::reverse(ops))
    resize.deriveFrom(op);
  apply(r, resize);
}

void shrinkLargeSizes(Reduction &r) { shrinkSizesAbove(r, largeSize); }

void shrinkSizes(Reduction &r) { shrinkSizesAbove(r, 1); }

} // namespace misfold
