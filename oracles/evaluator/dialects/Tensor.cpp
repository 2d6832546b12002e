//===- Tensor.cpp - The tensor dialect ------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static void castTensor(Machine &m, tensor::CastOp op) {
  m.set(op.getResult(), m.get(op.getSource()));
}

static void empty(Machine &m, tensor::EmptyOp op) {
  m.set(op.getResult(), allocate(m, op.getType(), op.getDynamicSizes()));
}

static void splat(Machine &m, tensor::SplatOp op) {
  Array result = allocate(m, op.getType(), op.getDynamicSizes());
  llvm::fill(result.buffer->elements, m.scalar(op.getInput()));
  m.set(op.getResult(), result);
}

static void fromElements(Machine &m, tensor::FromElementsOp op) {
  Array result = allocate(m, op.getType(), {});
  for (auto [slot, value] :
       llvm::zip(result.buffer->elements, op.getElements()))
    slot = m.scalar(value);
  m.set(op.getResult(), result);
}

static void generate(Machine &m, tensor::GenerateOp op) {
  Array result = allocate(m, op.getType(), op.getDynamicExtents());
  m.forEachPoint(result.sizes, [&](Indices point) {
    m.store(result, point, m.runAt(op.getBody(), point));
  });
  m.set(op.getResult(), result);
}

static void insert(Machine &m, tensor::InsertOp op) {
  Array result = m.copyOf(m.array(op.getDest()));
  m.store(result, m.integers(op.getIndices()), m.scalar(op.getScalar()));
  m.set(op.getResult(), result);
}

static void extractSlice(Machine &m, tensor::ExtractSliceOp op) {
  m.set(op.getResult(), slice(m, m.array(op.getSource()), op, op.getType()));
}

static void insertSlice(Machine &m, tensor::InsertSliceOp op) {
  Array result = m.copyOf(m.array(op.getDest()));
  m.copy(m.array(op.getSource()), slice(m, result, op, op.getSourceType()));
  m.set(op.getResult(), result);
}

/// The elements of `source`, in row-major order, under other sizes.
static Array reshape(Machine &m, const Array &source, const Shape &sizes) {
  return {m.copyOf(source).buffer, source.type, sizes, rowMajorStrides(sizes)};
}

static void expandShape(Machine &m, tensor::ExpandShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Shape sizes = m.integers(op.getStaticOutputShape(), op.getOutputShape());
  if (requireReshape(m, source.sizes, sizes, op.getReassociation()))
    m.set(op.getResult(), reshape(m, source, sizes));
}

static void collapseShape(Machine &m, tensor::CollapseShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Shape sizes = collapseSizes(source.sizes, op.getReassociation());
  if (requireReshape(m, sizes, source.sizes, op.getReassociation()))
    m.set(op.getResult(), reshape(m, source, sizes));
}

static void pad(Machine &m, tensor::PadOp op) {
  const Array &source = m.array(op.getSource());
  Shape low = m.integers(op.getStaticLow(), op.getLow());
  Shape high = m.integers(op.getStaticHigh(), op.getHigh());
  Shape sizes = source.sizes;
  for (size_t d = 0; d < source.rank(); ++d) {
    m.require(low[d] >= 0 && high[d] >= 0, "the padding is negative");
    sizes[d] += uint64_t(low[d]) + high[d];
  }

  Array result = m.allocate(source.type, sizes);
  m.forEachPoint(sizes, [&](Indices point) {
    Shape inner(point.size());
    bool isInside = true;
    for (size_t d = 0; d < point.size(); ++d) {
      inner[d] = point[d] - low[d];
      isInside &= inner[d] >= 0 && inner[d] < source.sizes[d];
    }
    m.store(result, point,
            isInside ? m.load(source, inner) : m.runAt(op.getRegion(), point));
  });
  m.set(op.getResult(), result);
}

static void concat(Machine &m, tensor::ConcatOp op) {
  uint64_t d = op.getDim();
  Shape sizes = m.array(op.getInputs().front()).sizes;
  sizes[d] = 0;
  for (Value input : op.getInputs())
    sizes[d] += m.array(input).sizes[d];

  Array result = m.allocate(m.elementType(op.getType()), sizes);
  Array window = result;
  for (Value input : op.getInputs()) {
    window.sizes[d] = m.array(input).sizes[d];
    m.copy(m.array(input), window);
    window.offset += window.sizes[d] * window.strides[d];
  }
  m.set(op.getResult(), result);
}

void addTensorOps(OpTable &table) {
  table.add("tensor.dim", dimension);
  table.add("tensor.rank", rank);
  table.add("tensor.extract", loadElement);
  table.add(castTensor);
  table.add(empty);
  table.add(splat);
  table.add(fromElements);
  table.add(generate);
  table.add(insert);
  table.add(extractSlice);
  table.add(insertSlice);
  table.add(expandShape);
  table.add(collapseShape);
  table.add(pad);
  table.add(concat);
  table.yield("tensor.yield");
}

} // namespace misfold
