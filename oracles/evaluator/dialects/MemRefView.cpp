//===- MemRefView.cpp - The memref dialect's views ------------------------===//

#include "oracles/evaluator/dialects/Arith.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

/// Whether the strides and offset of `array` match the static ones in `type`.
/// Differences that cannot change any address are ignored.
static bool hasLayout(const Array &array, MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (numElements(array.sizes) == 0 ||
      failed(type.getStridesAndOffset(strides, offset)))
    return true;
  if (type.getLayout().isIdentity())
    strides = llvm::to_vector(rowMajorStrides(array.sizes));
  for (auto [size, promised, stride] :
       llvm::zip(array.sizes, strides, array.strides))
    if (size > 1 && ShapedType::isStatic(promised) && promised != stride)
      return false;
  return ShapedType::isDynamic(offset) || offset == array.offset;
}

/// Sets `result` to `view`. It is undefined behaviour if the view contradicts
/// the layout in the result's type, because compiled code uses the type's
/// static strides and offset rather than those in the runtime descriptor.
static void setView(Machine &m, Value result, const Array &view) {
  m.set(result, view);
  auto type = dyn_cast<MemRefType>(result.getType());
  if (type && !hasLayout(view, type))
    m.fail(Verdict::Undefined,
           formatv("a {0} has the strides {1} and the offset {2}", type,
                   formatIndices(view.strides), view.offset));
}

static void castMemRef(Machine &m, memref::CastOp op) {
  setView(m, op.getResult(), m.array(op.getSource()));
}

static void subview(Machine &m, memref::SubViewOp op) {
  Array view = slice(m, m.array(op.getSource()), op, op.getType());
  // In a rank-reducing subview, only the result type's strides tell which of
  // several dimensions of size 1 was kept.
  SmallVector<int64_t> strides = op.getType().getStridesAndOffset().first;
  for (auto [size, stride, promised] :
       llvm::zip(view.sizes, view.strides, strides))
    if (size == 1 && ShapedType::isStatic(promised))
      stride = promised;
  setView(m, op.getResult(), view);
}

static void reinterpretCast(Machine &m, memref::ReinterpretCastOp op) {
  Array view = m.array(op.getSource());
  if (view.buffer->isTiled)
    m.fail(Verdict::Unsupported,
           "not supported with a layout that is not strided");
  view.offset = m.integers(op.getStaticOffsets(), op.getOffsets()).front();
  view.sizes = m.integers(op.getStaticSizes(), op.getSizes());
  view.strides = m.integers(op.getStaticStrides(), op.getStrides());
  m.require(llvm::all_of(view.sizes, [](int64_t size) { return size >= 0; }),
            "a size is negative");
  setView(m, op.getResult(), view);
}

static void extractStridedMetadata(Machine &m,
                                   memref::ExtractStridedMetadataOp op) {
  const Array &source = m.array(op.getSource());
  m.set(op.getBaseBuffer(), Array{source.buffer, source.type});
  m.set(op.getOffset(), Element::index(source.offset));
  for (size_t d = 0; d < source.rank(); ++d) {
    m.set(op.getSizes()[d], Element::index(source.sizes[d]));
    m.set(op.getStrides()[d], Element::index(source.strides[d]));
  }
}

/// The address is only meaningful for equality tests, which the lowering of
/// `bufferization.dealloc` makes. So concrete mode returns a value unique to
/// the buffer, and bounds mode returns unknown.
static void alignedPointer(Machine &m,
                           memref::ExtractAlignedPointerAsIndexOp op) {
  const Buffer *buffer = m.array(op.getSource()).buffer.get();
  m.set(op.getResult(),
        m.profile() ? Element::unknown()
                    : Element::index(reinterpret_cast<intptr_t>(buffer)));
}

static void expandShape(Machine &m, memref::ExpandShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Array view = source;
  view.sizes = m.integers(op.getStaticOutputShape(), op.getOutputShape());
  if (!requireReshape(m, source.sizes, view.sizes, op.getReassociation()))
    return;
  view.strides.assign(view.rank(), 1);
  for (auto [d, group] : llvm::enumerate(op.getReassociationIndices())) {
    uint64_t stride = source.strides[d];
    for (int64_t part : llvm::reverse(group)) {
      view.strides[part] = stride;
      stride *= view.sizes[part];
    }
  }
  setView(m, op.getResult(), view);
}

static void collapseShape(Machine &m, memref::CollapseShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Array view = source;
  view.sizes = collapseSizes(source.sizes, op.getReassociation());
  view.strides.clear();
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    // The collapsed stride is that of the group's innermost dimension with more
    // than one element.
    int64_t stride = source.strides[group.back()], inner = 1;
    for (int64_t part : llvm::reverse(group)) {
      if (source.sizes[part] <= 1)
        continue;
      if (inner == 1)
        stride = source.strides[part];
      m.require(source.strides[part] == __int128(stride) * inner ||
                    numElements(source.sizes) == 0,
                "the collapsed dimensions are not contiguous");
      inner *= source.sizes[part];
    }
    view.strides.push_back(stride);
  }
  if (requireReshape(m, view.sizes, source.sizes, op.getReassociation()))
    setView(m, op.getResult(), view);
}

static void reshapeMemRef(Machine &m, memref::ReshapeOp op) {
  const Array &source = m.array(op.getSource());
  m.require(source.isContiguous(), "the source is not contiguous");
  setView(m, op.getResult(), reshape(m, source, sizesIn(m, op.getShape())));
}

static void transpose(Machine &m, memref::TransposeOp op) {
  Shape permutation;
  for (AffineExpr d : op.getPermutation().getResults())
    permutation.push_back(cast<AffineDimExpr>(d).getPosition());
  setView(m, op.getResult(), transposed(m.array(op.getIn()), permutation));
}

/// Returns the entry of Buffer::parts that holds `count` elements of `type` at
/// byte offset `start`. If there is none yet, creates it by bitcasting the
/// bytes.
static Array partOf(Machine &m, const Array &bytes, int64_t start,
                    ElementType type, int64_t count) {
  Buffer &whole = *bytes.buffer;
  for (const auto &[first, part] : whole.parts) {
    if (first == start && part->type == type && part->sizes[0] >= count)
      return *part;
    if (first < start + count * type.byteSize() &&
        start < first + part->sizes[0] * part->type.byteSize())
      m.fail(Verdict::Unsupported,
             "overlapping views of one buffer are not supported");
  }
  Array part = m.allocate(type, {count});
  m.forEachPoint(part.sizes, [&](Indices at) {
    part.buffer->elements.edit()[at[0]] =
        bitcastRow(m, bytes.type, type, at[0],
                   [&](int64_t i) { return whole.elements[start + i]; });
  });
  part.buffer->createdAt = whole.createdAt;
  part.buffer->isOnHeap = false;
  part.buffer->isConstant = whole.isConstant;
  part.buffer->isFreed = whole.isFreed;
  if (count > 0)
    whole.parts[start] = std::make_shared<const Array>(part);
  return part;
}

Array withPartsAsBytes(Machine &m, const Array &bytes) {
  if (bytes.buffer->parts.empty())
    return bytes;
  Array merged = bytes;
  merged.buffer = std::make_shared<Buffer>(Buffer{bytes.buffer->elements});
  for (const auto &entry : bytes.buffer->parts) {
    const Array &part = *entry.second;
    m.forEachPoint(
        Shape{part.sizes[0] * part.type.byteSize()}, [&](Indices at) {
          Element byte =
              bitcastRow(m, part.type, bytes.type, at[0],
                         [&](int64_t i) { return m.load(part, {{i}}); });
          merged.buffer->elements.edit()[entry.first + at[0]] = byte;
        });
  }
  return merged;
}

static void viewBytes(Machine &m, memref::ViewOp op) {
  const Array &bytes = m.array(op.getSource());
  ElementType type = m.elementType(op.getType());
  if (type.width != 8 * type.byteSize())
    m.fail(Verdict::Unsupported,
           "not supported for element types that do not fill whole bytes");
  Shape sizes = m.integers(op.getType().getShape(), op.getSizes());
  m.require(llvm::all_of(sizes, [](int64_t size) { return size >= 0; }),
            "a size is negative");
  int64_t start = m.integer(op.getByteShift()), count = numElements(sizes);
  __int128 end = start + __int128(count) * type.byteSize();
  if (!m.require(start >= 0 && end <= bytes.sizes[0] &&
                     end <= std::ssize(bytes.buffer->elements),
                 "the view reaches outside its buffer"))
    return;
  m.set(op.getResult(), Array{partOf(m, bytes, start, type, count).buffer, type,
                              sizes, rowMajorStrides(sizes)});
}

void addMemRefViewOps(OpTable &table) {
  table.add("memref.assume_alignment", forwardOperand);
  table.add("memref.memory_space_cast", forwardOperand);
  table.add(castMemRef);
  table.add(subview);
  table.add(reinterpretCast);
  table.add(extractStridedMetadata);
  table.add(alignedPointer);
  table.add(expandShape);
  table.add(collapseShape);
  table.add(reshapeMemRef);
  table.add(transpose);
  table.add(viewBytes);
}

} // namespace misfold
