//===- Shaped.cpp - Input conditions of tensor and memref ops -------------===//

#include "generators/inputs/RuleTable.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static Terms sizesOf(Walker &w, Value result, ValueRange dynamicSizes) {
  return w.integers(cast<ShapedType>(result.getType()).getShape(),
                    dynamicSizes);
}

/// Returns `list[index]`, and requires `index` to be in bounds.
static Term entryAt(Walker &w, ArrayRef<Term> list, const Term &index) {
  w.require(isInBounds(index, std::ssize(list)));
  Term entry = list.empty() ? 0 : list.front();
  for (auto [i, other] : llvm::enumerate(list))
    entry = ifElse(index == int64_t(i), other, entry);
  return entry;
}

static void forward(Walker &w, Operation *op) {
  w.set(op->getResult(0), w.get(op->getOperand(0)));
}

static void bitcast(Walker &w, tensor::BitcastOp op) {
  w.set(op.getResult(), Symbol{w.get(op.getSource()).sizes});
}

static void dimension(Walker &w, Operation *op) {
  if (std::optional<Terms> sizes = w.get(op->getOperand(0)).sizes)
    w.set(op->getResult(0), entryAt(w, *sizes, w.integer(op->getOperand(1))));
}

static void rank(Walker &w, Operation *op) {
  if (std::optional<Terms> sizes = w.get(op->getOperand(0)).sizes)
    w.set(op->getResult(0), std::ssize(*sizes));
}

static void allocate(Walker &w, Operation *op) {
  Value result = op->getResult(0);
  w.set(result, Symbol{sizesOf(w, result, op->getOperands())});
}

static void allocTensor(Walker &w, bufferization::AllocTensorOp op) {
  w.set(op.getResult(), op.getCopy() ? w.get(op.getCopy())
                                     : Symbol{sizesOf(w, op.getResult(),
                                                      op.getDynamicSizes())});
}

static void splat(Walker &w, tensor::SplatOp op) {
  Terms sizes = sizesOf(w, op.getResult(), op.getDynamicSizes());
  w.set(op.getResult(), w.get(op.getInput()).resized(sizes));
}

static void fromElements(Walker &w, Operation *op) {
  Value result = op->getResult(0);
  if (!getElementTypeOrSelf(result).isIntOrIndex())
    return;
  w.set(result,
        Symbol::list(sizesOf(w, result, {}), w.integers(op->getOperands())));
  if (w.get(result).elements.empty())
    for (Value element : op->getOperands())
      w.store(result, w.get(element));
}

static void generate(Walker &w, tensor::GenerateOp op) {
  Terms sizes = sizesOf(w, op.getResult(), op.getDynamicExtents());
  Symbols yielded;
  w.atCorner(sizes,
             [&](const Terms &at) { yielded = w.runAt(op.getBody(), at); });
  w.set(op.getResult(), yielded.front().resized(sizes));
}

static void load(Walker &w, Operation *op) {
  Symbol source = w.get(op->getOperand(0));
  Terms point = w.integers(op->getOperands().drop_front());
  w.requireInside(point, *source.sizes);
  if (!source.elements.empty() && point.size() == 1)
    w.set(op->getResult(0), entryAt(w, source.elements, point.front()));
  else if (source.bounds)
    w.set(op->getResult(0), w.pickBound(*source.bounds));
}

static void insert(Walker &w, tensor::InsertOp op) {
  Symbol dest = w.get(op.getDest());
  Terms point = w.integers(op.getIndices());
  w.requireInside(point, *dest.sizes);
  if (dest.elements.empty() || point.size() != 1) {
    w.set(op.getResult(), dest);
    return w.store(op.getResult(), w.get(op.getScalar()));
  }
  Term scalar = w.integer(op.getScalar());
  for (auto [i, element] : llvm::enumerate(dest.elements))
    element = ifElse(point.front() == int64_t(i), scalar, element);
  w.set(op.getResult(), Symbol::list(*dest.sizes, dest.elements));
}

template <typename Op>
static void update(Walker &w, Op op) {
  Terms point = w.integers(op.getIndices());
  w.requireInside(point, w.sizes(op.getMemref()));
  if constexpr (std::is_same_v<Op, memref::StoreOp>)
    w.store(op.getMemref(), w.get(op.getValue()));
}

/// The rule for `memref.copy` and `bufferization.materialize_in_destination`.
static void copy(Walker &w, Operation *op) {
  commonSizes(w, op->getOperands());
  Symbol source = w.get(op->getOperand(0));
  if (op->getNumResults() == 0)
    w.store(op->getOperand(1), source);
  w.set(op->getResults(), Symbols{source});
}

/// Requires the slice that `op` describes to lie inside `whole`. Returns its
/// sizes, without the unit dimensions that `sliceType` drops.
static Terms slice(Walker &w, Value whole, OffsetSizeAndStrideOpInterface op,
                   ShapedType sliceType) {
  Terms offsets = w.integers(op.getStaticOffsets(), op.getOffsets());
  Terms sizes = w.integers(op.getStaticSizes(), op.getSizes());
  Terms strides = w.integers(op.getStaticStrides(), op.getStrides());
  Terms limits = w.sizes(whole), kept;
  for (size_t d = 0; d < limits.size(); ++d) {
    Term last = offsets[d] + (sizes[d] - 1) * strides[d];
    w.require(sizes[d] == 0 || (isInBounds(offsets[d], limits[d]) &&
                                isInBounds(last, limits[d])));
    w.wish(offsets[d] >= 0 && offsets[d] <= limits[d]);
    w.wish(strides[d] > 0 && strides[d] <= limits[d] + 1);

    ArrayRef<int64_t> wanted = sliceType.getShape().drop_front(kept.size());
    bool isDropped =
        wanted.empty() || (op.getStaticSizes()[d] == 1 && wanted.front() != 1 &&
                           wanted.size() < limits.size() - d);
    if (!isDropped)
      kept.push_back(sizes[d]);
  }
  return kept;
}

template <typename Op>
static void extractSlice(Walker &w, Op op) {
  Terms sizes = slice(w, op.getSource(), op, op.getType());
  w.set(op.getResult(), w.get(op.getSource()).resized(sizes));
}

template <typename Op>
static void insertSlice(Walker &w, Op op) {
  Terms sizes = slice(w, op.getDest(), op, op.getSourceType());
  w.requireSame(sizes, w.sizes(op.getSource()));
  for (Value result : op->getResults()) {
    w.set(result, w.get(op.getDest()));
    w.store(result, w.get(op.getSource()));
  }
}

static Terms collapseSizes(ArrayRef<Term> expanded, ArrayAttr groups) {
  Terms sizes;
  for (auto group : groups.getAsRange<ArrayAttr>()) {
    sizes.push_back(product(expanded.take_front(group.size())));
    expanded = expanded.drop_front(group.size());
  }
  return sizes;
}

template <typename Op>
static void expandShape(Walker &w, Op op) {
  Terms sizes = w.integers(op.getStaticOutputShape(), op.getOutputShape());
  Symbol source = w.get(op.getSrc());
  w.requireSame(*source.sizes, collapseSizes(sizes, op.getReassociation()));
  if (source.sizes->empty())
    w.requireSame(sizes, Terms(sizes.size(), 1));
  w.set(op.getResult(), source.resized(sizes));
}

template <typename Op>
static void collapseShape(Walker &w, Op op) {
  Symbol source = w.get(op.getSrc());
  Terms sizes = collapseSizes(*source.sizes, op.getReassociation());
  if (sizes.empty())
    w.requireSame(*source.sizes, Terms(source.sizes->size(), 1));
  w.set(op.getResult(), source.resized(sizes));
}

static void reshape(Walker &w, Operation *op) {
  Symbol source = w.get(op->getOperand(0)), shape = w.get(op->getOperand(1));
  Terms sizes = shape.elements;
  if (sizes.empty()) {
    // The shape's elements are not tracked one by one, so one term has to stand
    // for every size. That is exact only for a shape of length 1.
    const Term &length = shape.sizes->front();
    w.wish(length == 1);
    sizes.assign(std::clamp<int64_t>(length.constant().value_or(1), 0, 64),
                 w.integer(op->getOperand(1)));
  }
  if (source.sizes)
    w.require(product(*source.sizes) == product(sizes));
  w.set(op->getResult(0), source.resized(sizes));
}

static void pad(Walker &w, tensor::PadOp op) {
  Terms low = w.integers(op.getStaticLow(), op.getLow());
  Terms high = w.integers(op.getStaticHigh(), op.getHigh());
  Terms sizes = w.sizes(op.getSource());
  for (auto [size, before, after] : llvm::zip(sizes, low, high)) {
    w.require(before >= 0 && after >= 0);
    size = before + size + after;
  }
  w.set(op.getResult(), w.get(op.getSource()).resized(sizes));
  w.atCorner(sizes, [&](const Terms &point) {
    w.store(op.getResult(), w.runAt(op.getRegion(), point).front());
  });
}

static void concat(Walker &w, tensor::ConcatOp op) {
  Terms sizes = w.sizes(op.getInputs().front());
  for (Value input : op.getInputs().drop_front()) {
    for (auto [d, size] : llvm::enumerate(w.sizes(input))) {
      if (d == op.getDim())
        sizes[d] = sizes[d] + size;
      else
        w.require(sizes[d] == size);
    }
  }
  w.set(op.getResult(), Symbol{sizes});
  for (Value input : op.getInputs())
    w.store(op.getResult(), w.get(input));
}

/// For a gather or scatter: requires `indices` to be in bounds of the `indexed`
/// dimensions of `whole`, and returns the sizes that `part`, the gathered or
/// scattered tensor, must have.
static Terms gathered(Walker &w, Value whole, Value indices,
                      ArrayRef<int64_t> indexed, Value part) {
  Terms sizes = w.sizes(indices), limits = w.sizes(whole);
  if (!sizes.empty())
    sizes.pop_back();
  bool keepsOnes = cast<ShapedType>(part.getType()).getRank() ==
                   std::ssize(sizes) + std::ssize(limits);
  Term index = w.integer(indices);
  for (auto [d, limit] : llvm::enumerate(limits)) {
    bool isIndexed = llvm::is_contained(indexed, int64_t(d));
    if (isIndexed)
      w.require(isInBounds(index, limit));
    if (!isIndexed || keepsOnes)
      sizes.push_back(isIndexed ? 1 : limit);
  }
  return sizes;
}

static void gather(Walker &w, tensor::GatherOp op) {
  Terms sizes = gathered(w, op.getSource(), op.getIndices(), op.getGatherDims(),
                         op.getResult());
  w.set(op.getResult(), w.get(op.getSource()).resized(sizes));
}

static void scatter(Walker &w, tensor::ScatterOp op) {
  Terms sizes = gathered(w, op.getDest(), op.getIndices(), op.getScatterDims(),
                         op.getSource());
  w.requireSame(sizes, w.sizes(op.getSource()));
  // A scatter's indices must be unique, so ask for a range with enough values.
  if (Symbol indices = w.get(op.getIndices()); indices.bounds)
    w.wish(indices.bounds->most - indices.bounds->least + 1 >=
           product(*indices.sizes));
  w.set(op.getResult(), Symbol{w.sizes(op.getDest())});
}

static void transpose(Walker &w, memref::TransposeOp op) {
  Symbol source = w.get(op.getIn());
  w.set(op.getResult(),
        source.resized(applyMap(w, op.getPermutation(), *source.sizes)));
}

/// Staying within the source is only a wish, because the source may be a view
/// of a larger buffer.
static void reinterpretCast(Walker &w, memref::ReinterpretCastOp op) {
  Term last = w.integers(op.getStaticOffsets(), op.getOffsets()).front();
  Terms sizes = w.integers(op.getStaticSizes(), op.getSizes());
  Terms strides = w.integers(op.getStaticStrides(), op.getStrides());
  w.require(last >= 0);
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    w.wish(stride > 0);
    last = last + (size - 1) * stride;
  }
  Symbol source = w.get(op.getSource());
  if (source.sizes)
    w.wish(last < product(*source.sizes));
  w.set(op.getResult(), source.resized(sizes));
}

static void stridedMetadata(Walker &w, memref::ExtractStridedMetadataOp op) {
  for (auto [result, size] : llvm::zip(op.getSizes(), w.sizes(op.getSource())))
    w.set(result, size);
}

static void view(Walker &w, memref::ViewOp op) {
  Terms sizes = sizesOf(w, op.getResult(), op.getSizes());
  Term shift = w.integer(op.getByteShift());
  int64_t bytes =
      elementTypeOf(op.getType()).value_or(ElementType()).byteSize();
  w.require(shift >= 0 &&
            shift + product(sizes) * bytes <= product(w.sizes(op.getSource())));
  w.wish(modulo(shift, bytes) == 0);
  w.set(op.getResult(), Symbol{sizes});
}

static void reallocate(Walker &w, memref::ReallocOp op) {
  Terms sizes = sizesOf(w, op.getResult(), op->getOperands().drop_front());
  // Limit the growth, because the added elements are uninitialised.
  w.wish(sizes.front() <= w.sizes(op.getSource()).front() * 2);
  w.set(op.getResult(), w.get(op.getSource()).resized(sizes));
}

void addShapedRules(RuleTable &table) {
  table.add({"tensor.cast", "memref.cast", "memref.memory_space_cast",
             "memref.assume_alignment", "bufferization.to_tensor",
             "bufferization.to_buffer", "bufferization.clone"},
            forward);
  table.add({"tensor.dim", "memref.dim"}, dimension);
  table.add({"tensor.rank", "memref.rank"}, rank);
  table.add({"tensor.empty", "memref.alloc", "memref.alloca"}, allocate);
  table.add({"tensor.from_elements", "vector.from_elements"}, fromElements);
  table.add({"tensor.extract", "memref.load"}, load);
  table.add({"tensor.reshape", "memref.reshape"}, reshape);
  table.add({"memref.copy", "bufferization.materialize_in_destination"}, copy);
  table.add(bitcast);
  table.add(allocTensor);
  table.add(splat);
  table.add(generate);
  table.add(insert);
  table.add(update<memref::StoreOp>);
  table.add(update<memref::AtomicRMWOp>);
  table.add(update<memref::GenericAtomicRMWOp>);
  table.add(update<memref::PrefetchOp>);
  table.add(extractSlice<tensor::ExtractSliceOp>);
  table.add(extractSlice<memref::SubViewOp>);
  table.add(insertSlice<tensor::InsertSliceOp>);
  table.add(insertSlice<tensor::ParallelInsertSliceOp>);
  table.add(expandShape<tensor::ExpandShapeOp>);
  table.add(expandShape<memref::ExpandShapeOp>);
  table.add(collapseShape<tensor::CollapseShapeOp>);
  table.add(collapseShape<memref::CollapseShapeOp>);
  table.add(pad);
  table.add(concat);
  table.add(gather);
  table.add(scatter);
  table.add(transpose);
  table.add(reinterpretCast);
  table.add(stridedMetadata);
  table.add(view);
  table.add(reallocate);
}

} // namespace misfold
