//===- Shaped.cpp - What tensors and memrefs share ------------------------===//

#include "oracles/evaluator/dialects/Shaped.h"

using namespace mlir;

namespace misfold {

void dimension(Machine &m, Operation *op) {
  const Array &source = m.array(op->getOperand(0));
  uint64_t d = m.integer(op->getOperand(1));
  if (m.require(d < source.rank(), "there is no such dimension"))
    m.set(op->getResult(0), Element::index(source.sizes[d]));
}

void rank(Machine &m, Operation *op) {
  m.set(op->getResult(0), Element::index(m.array(op->getOperand(0)).rank()));
}

void loadElement(Machine &m, Operation *op) {
  m.set(op->getResult(0), m.load(m.array(op->getOperand(0)),
                                 m.integers(op->getOperands().drop_front())));
}

Array allocate(Machine &m, Type type, ValueRange dynamicSizes) {
  return m.allocate(
      m.elementType(type),
      m.integers(cast<ShapedType>(type).getShape(), dynamicSizes));
}

void deallocate(Machine &m, const Array &view) {
  Buffer &buffer = *view.buffer;
  m.require(!buffer.isFreed, "the buffer has been freed already");
  m.require(buffer.isOnHeap, "the buffer is a global, or on the stack");
  // A view of rank 0 may be the base buffer of extract_strided_metadata.
  m.require(view.offset == 0 &&
                (view.rank() == 0 ||
                 numElements(view.sizes) == std::ssize(buffer.elements)),
            "frees a part of a buffer");
  buffer.isFreed = true;
}

Array slice(Machine &m, const Array &source, OffsetSizeAndStrideOpInterface op,
            ShapedType sliceType) {
  Shape offsets = m.integers(op.getStaticOffsets(), op.getOffsets());
  Shape sizes = m.integers(op.getStaticSizes(), op.getSizes());
  Shape strides = m.integers(op.getStaticStrides(), op.getStrides());

  Array view{source.buffer, source.type, {}, {}, source.offset};
  ArrayRef<int64_t> wanted = sliceType.getShape();
  for (size_t d = 0; d < source.rank(); ++d) {
    __int128 last = offsets[d] + __int128(sizes[d] - 1) * strides[d];
    auto isInside = [&](__int128 i) { return i >= 0 && i < source.sizes[d]; };
    if (sizes[d] < 0 ||
        (sizes[d] > 0 && !(isInside(offsets[d]) && isInside(last))))
      m.fail(Verdict::Undefined,
             formatv("the slice {0} {1} {2} is out of the bounds {3}",
                     formatIndices(offsets), formatIndices(sizes),
                     formatIndices(strides), formatIndices(source.sizes)));
    view.offset += uint64_t(offsets[d]) * source.strides[d];

    // Which of several adjacent 1s is dropped makes no difference to an
    // address.
    int64_t size = op.getStaticSizes()[d];
    if (size == 1 && (wanted.empty() || wanted.front() != 1) &&
        wanted.size() < source.rank() - d)
      continue;
    wanted = wanted.drop_front(std::min<size_t>(1, wanted.size()));
    view.sizes.push_back(sizes[d]);
    view.strides.push_back(uint64_t(strides[d]) * source.strides[d]);
  }
  return view;
}

Shape collapseSizes(Indices expanded, ArrayAttr groups) {
  Shape sizes;
  for (auto group : groups.getAsRange<ArrayAttr>()) {
    sizes.push_back(numElements(expanded.first(group.size())));
    expanded = expanded.subspan(group.size());
  }
  return sizes;
}

bool requireReshape(Machine &m, Indices collapsed, Indices expanded,
                    ArrayAttr groups) {
  if (!llvm::equal(collapsed, collapseSizes(expanded, groups)) ||
      numElements(collapsed) != numElements(expanded) ||
      llvm::any_of(expanded, [](int64_t size) { return size < 0; }))
    m.fail(Verdict::Undefined, formatIndices(expanded) +
                                   " is no expansion of " +
                                   formatIndices(collapsed));
  return !m.failed();
}

} // namespace misfold
