//===- Indexing.cpp - Planted bugs that pick the wrong element ------------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace misfold::planted {

/// Merges an extract_slice of an extract_slice. Bug: the outer offset is not
/// multiplied by the inner stride.
static Values sliceOfSlice(RewriteSite &s, tensor::ExtractSliceOp op) {
  auto inner = op.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  // Skip empty slices: their merged offset may be out of bounds, which the
  // verifier rejects.
  if (!inner || inner.getType().getRank() != inner.getSourceType().getRank() ||
      !isStatic(op.getType()) || op.getType().getNumElements() == 0)
    return {};
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets();
  SmallVector<OpFoldResult> strides = op.getMixedStrides();
  for (auto [offset, stride, start, step] :
       llvm::zip_equal(offsets, strides, inner.getMixedOffsets(),
                       inner.getMixedStrides())) {
    offset = s.add(start, s.isBugOn ? offset : s.multiply(offset, step));
    stride = s.multiply(stride, step);
  }
  return {s.emit<tensor::ExtractSliceOp>(op.getType(), inner.getSource(),
                                         offsets, op.getMixedSizes(), strides)};
}

/// Extracts directly from the source of a slice. Bug: a dimension that a
/// rank-reducing slice drops is read at index 0 instead of at its offset.
static Values extractOfSlice(RewriteSite &s, tensor::ExtractOp op) {
  auto slice = op.getTensor().getDefiningOp<tensor::ExtractSliceOp>();
  if (!slice)
    return {};
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(), point = offsets;
  if (s.isBugOn)
    llvm::fill(point, OpFoldResult(s.rewriter.getIndexAttr(0)));
  for (auto [d, index] :
       llvm::zip_equal(keptDimensions(slice.getStaticSizes(), slice.getType()),
                       op.getIndices()))
    point[d] = s.add(offsets[d], s.multiply(index, slice.getMixedStrides()[d]));
  return {s.emit<tensor::ExtractOp>(
      slice.getSource(),
      llvm::map_to_vector(point, [&](OpFoldResult x) { return s.index(x); }))};
}

/// Extracts directly from the input of a transpose. Bug: uses the inverse of
/// the right permutation.
static Values extractOfTranspose(RewriteSite &s, tensor::ExtractOp op) {
  auto transpose = op.getTensor().getDefiningOp<linalg::TransposeOp>();
  if (!transpose)
    return {};
  Values point = op.getIndices();
  for (auto [d, from] : llvm::enumerate(transpose.getPermutation()))
    point[s.isBugOn ? d : from] = op.getIndices()[s.isBugOn ? from : d];
  return {s.emit<tensor::ExtractOp>(transpose.getInput(), point)};
}

/// Merges two transposes. Bug: composes the permutations in the wrong order.
static Values transposeOfTranspose(RewriteSite &s, linalg::TransposeOp op) {
  auto inner = op.getInput().getDefiningOp<linalg::TransposeOp>();
  if (!inner)
    return {};
  ArrayRef<int64_t> first = inner.getPermutation(),
                    second = op.getPermutation();
  if (s.isBugOn)
    std::swap(first, second);
  auto both = llvm::map_to_vector(second, [&](int64_t d) { return first[d]; });
  return s.emit<linalg::TransposeOp>(inner.getInput(), op.getInit(), both)
      ->getResults();
}

/// Extracts directly from the input of a broadcast. Bug: assumes that the added
/// dimensions are the leading ones.
static Values extractOfBroadcast(RewriteSite &s, tensor::ExtractOp op) {
  auto broadcast = op.getTensor().getDefiningOp<linalg::BroadcastOp>();
  if (!broadcast)
    return {};
  ArrayRef<int64_t> added = broadcast.getDimensions();
  Values point;
  for (auto [d, index] : llvm::enumerate(op.getIndices()))
    if (s.isBugOn ? d >= added.size() : !llvm::is_contained(added, int64_t(d)))
      point.push_back(index);
  return {s.emit<tensor::ExtractOp>(broadcast.getInput(), point)};
}

/// Folds an extract of an insert. Bug: assumes that indices differ unless they
/// are known to be equal.
static Values extractOfInsert(RewriteSite &s, tensor::ExtractOp op) {
  auto insert = op.getTensor().getDefiningOp<tensor::InsertOp>();
  if (!insert)
    return {};
  bool isSame = true, isOther = false;
  for (auto [a, b] : llvm::zip_equal(op.getIndices(), insert.getIndices())) {
    if (isEqualConstantIntOrValue(a, b))
      continue;
    isSame = false;
    isOther |= s.isBugOn || (getConstantIntValue(a) && getConstantIntValue(b));
  }
  if (isSame)
    return {insert.getScalar()};
  if (isOther)
    return {s.emit<tensor::ExtractOp>(insert.getDest(), op.getIndices())};
  return {};
}

/// Folds an extract_slice of the slice just inserted. Bug: does not compare the
/// strides.
static Values sliceOfInsert(RewriteSite &s, tensor::ExtractSliceOp op) {
  auto insert = op.getSource().getDefiningOp<tensor::InsertSliceOp>();
  auto same = isEqualConstantIntOrValueArray;
  if (!insert || insert.getSourceType() != op.getType() ||
      !same(op.getMixedOffsets(), insert.getMixedOffsets()) ||
      !same(op.getMixedSizes(), insert.getMixedSizes()) ||
      !(s.isBugOn || same(op.getMixedStrides(), insert.getMixedStrides())))
    return {};
  return {insert.getSource()};
}

/// Folds an extract of tensor.from_elements. Bug: linearizes the indices with
/// the size of the previous dimension, so the row count serves as the row
/// length.
static Values extractOfElements(RewriteSite &s, tensor::ExtractOp op) {
  auto list = op.getTensor().getDefiningOp<tensor::FromElementsOp>();
  if (!list)
    return {};
  ArrayRef<int64_t> sizes = list.getType().getShape();
  uint64_t position = 0;
  for (auto [d, index] : llvm::enumerate(op.getIndices())) {
    std::optional<int64_t> known = getConstantIntValue(index);
    if (!known)
      return {};
    position = position * sizes[s.isBugOn && d > 0 ? d - 1 : d] + *known;
  }
  if (position >= list.getNumOperands())
    return {};
  return {list.getOperand(position)};
}

/// Extracts directly from an operand of a shuffle. Bug: assumes that both
/// operands have the same length.
static Values extractOfShuffle(RewriteSite &s, vector::ExtractOp op) {
  auto shuffle = op.getSource().getDefiningOp<vector::ShuffleOp>();
  ArrayRef<int64_t> position = op.getStaticPosition();
  if (!shuffle || shuffle.getV1VectorType().getRank() == 0 ||
      op.hasDynamicPosition() || position.empty() || position[0] < 0 ||
      shuffle.getMask()[position[0]] < 0)
    return {};
  SmallVector<int64_t> source(position);
  int64_t lane = source[0] = shuffle.getMask()[position[0]];
  int64_t length = shuffle.getV1VectorType().getDimSize(0);
  if (lane >= length)
    source[0] = s.isBugOn ? lane % shuffle.getV2VectorType().getDimSize(0)
                          : lane - length;
  Operation *copy = s.rewriter.clone(*op);
  copy->setOperand(0, shuffle->getOperand(lane >= length));
  cast<vector::ExtractOp>(copy).setStaticPosition(source);
  return copy->getResults();
}

ArrayRef<Rewrite> indexingRewrites() {
  static constexpr Rewrite table[] = {
      rewrite<sliceOfSlice>("SliceOfSlice"),
      rewrite<extractOfSlice>("ExtractOfSlice"),
      rewrite<extractOfTranspose>("ExtractOfTranspose"),
      rewrite<transposeOfTranspose>("TransposeOfTranspose"),
      rewrite<extractOfBroadcast>("ExtractOfBroadcast"),
      rewrite<extractOfInsert>("ExtractOfInsert"),
      rewrite<sliceOfInsert>("SliceOfInsert"),
      rewrite<extractOfElements>("ExtractOfElements"),
      rewrite<extractOfShuffle>("ExtractOfShuffle"),
  };
  return table;
}

} // namespace misfold::planted
