//===- Tensor.cpp - The tensor dialect ------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <set>

using namespace mlir;

namespace misfold {

static void empty(Machine &m, tensor::EmptyOp op) {
  m.set(op.getResult(), allocate(m, op.getType(), op.getDynamicSizes()));
}

static void splat(Machine &m, tensor::SplatOp op) {
  Array result = allocate(m, op.getType(), op.getDynamicSizes());
  m.fill(result, m.scalar(op.getInput()));
  m.set(op.getResult(), result);
}

static void fromElements(Machine &m, tensor::FromElementsOp op) {
  Array result = allocate(m, op.getType(), {});
  for (auto [slot, value] :
       llvm::zip(result.buffer->elements.edit(), op.getElements()))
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

static void extract(Machine &m, tensor::ExtractOp op) {
  m.set(op.getResult(),
        m.load(m.array(op.getTensor()), m.integers(op.getIndices())));
}

static void insert(Machine &m, tensor::InsertOp op) {
  Array result = m.copyOrReuse(op.getDest());
  m.store(result, m.integers(op.getIndices()), m.scalar(op.getScalar()));
  m.set(op.getResult(), result);
}

static void extractSlice(Machine &m, tensor::ExtractSliceOp op) {
  m.set(op.getResult(), slice(m, m.array(op.getSource()), op, op.getType()));
}

static void insertSlice(Machine &m, tensor::InsertSliceOp op) {
  Array result = m.copyOrReuse(op.getDest());
  m.copy(m.array(op.getSource()), slice(m, result, op, op.getSourceType()));
  m.set(op.getResult(), result);
}

static void reshapeTensor(Machine &m, tensor::ReshapeOp op) {
  m.set(op.getResult(),
        reshape(m, m.array(op.getSource()), sizesIn(m, op.getShape())));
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
  Block &body = op.getRegion().front();
  if (llvm::hasSingleElement(body) &&
      llvm::all_of(body.getArguments(), [](Value i) { return i.use_empty(); }))
    m.fill(result, m.scalar(body.getTerminator()->getOperand(0)));
  else
    m.forEachPoint(sizes, [&](Indices point) {
      bool isInside = true;
      for (size_t d = 0; d < point.size(); ++d)
        isInside &= point[d] >= low[d] && point[d] - low[d] < source.sizes[d];
      // After bufferization the body runs for every element, not just the
      // padding. So bounds mode runs it everywhere, to catch undefined
      // behaviour there too.
      if (!isInside || m.profile())
        m.store(result, point, m.runAt(op.getRegion(), point));
    });

  Array inside = result;
  inside.sizes = source.sizes;
  for (auto [before, stride] : llvm::zip_equal(low, result.strides))
    inside.offset += uint64_t(before) * stride;
  m.copy(source, inside);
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

/// The result shape of gathering from `whole` along `dims`: the batch
/// dimensions of `indices`, then the shape of one slice. With `keepsDims`, the
/// gathered dimensions remain with size 1.
static Shape gatheredSizes(const Array &whole, const Array &indices,
                           ArrayRef<int64_t> dims, bool keepsDims) {
  Shape sizes(indices.sizes.begin(), indices.sizes.end() - 1);
  for (auto [d, size] : llvm::enumerate(whole.sizes))
    if (!llvm::is_contained(dims, int64_t(d)))
      sizes.push_back(size);
    else if (keepsDims)
      sizes.push_back(1);
  return sizes;
}

/// For each entry of `indices`, calls `visit` with the slice of `whole` that it
/// selects and the corresponding slice of `gathered`.
static void
forEachSlice(Machine &m, const Array &whole, const Array &indices,
             ArrayRef<int64_t> dims, bool isUnique, const Array &gathered,
             function_ref<void(const Array &, const Array &)> visit) {
  m.require(gathered.sizes == gatheredSizes(whole, indices, dims, true) ||
                gathered.sizes == gatheredSizes(whole, indices, dims, false),
            "the operands disagree on the sizes of the slices");
  Array all = reshape(m, gathered, gatheredSizes(whole, indices, dims, true));
  std::set<Shape> seen;
  m.forEachPoint(
      Indices(indices.sizes).first(indices.rank() - 1), [&](Indices at) {
        Array slice = whole;
        Shape entry(at.begin(), at.end()), coordinates;
        entry.push_back(0);
        for (int64_t d : dims) {
          int64_t i = coordinates.emplace_back(integerAt(m, indices, entry));
          m.require(i >= 0 && i < whole.sizes[d], "an index is out of bounds");
          slice.offset += uint64_t(i) * whole.strides[d];
          slice.sizes[d] = 1;
          ++entry.back();
        }
        m.require(!isUnique || seen.insert(coordinates).second,
                  "the indices are not unique");
        visit(slice, subarray(all, at));
      });
}

static void gather(Machine &m, tensor::GatherOp op) {
  const Array &source = m.array(op.getSource());
  const Array &indices = m.array(op.getIndices());
  bool keepsDims =
      size_t(op.getType().getRank()) == indices.rank() - 1 + source.rank();
  Array result =
      m.allocate(source.type,
                 gatheredSizes(source, indices, op.getGatherDims(), keepsDims));
  forEachSlice(
      m, source, indices, op.getGatherDims(), op.getUnique(), result,
      [&](const Array &slice, const Array &place) { m.copy(slice, place); });
  m.set(op.getResult(), result);
}

static void scatter(Machine &m, tensor::ScatterOp op) {
  Array result = m.copyOrReuse(op.getDest());
  forEachSlice(
      m, result, m.array(op.getIndices()), op.getScatterDims(),
      /*isUnique=*/true, m.array(op.getSource()),
      [&](const Array &slice, const Array &place) { m.copy(place, slice); });
  m.set(op.getResult(), result);
}

void addTensorOps(OpTable &table) {
  table.add("tensor.dim", dimension);
  table.add("tensor.rank", rank);
  table.add(extract);
  table.add("tensor.cast", forwardOperand);
  table.alias("tensor.bitcast", "arith.bitcast");
  table.add(empty);
  table.add(splat);
  table.add(fromElements);
  table.add(generate);
  table.add(insert);
  table.add(extractSlice);
  table.add(insertSlice);
  table.add(reshapeTensor);
  table.add(expandShape);
  table.add(collapseShape);
  table.add(pad);
  table.add(concat);
  table.add(gather);
  table.add(scatter);
  table.yield("tensor.yield");
}

} // namespace misfold
