//===- Indexing.cpp - Mistakes about which element is meant ---------------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace misfold::planted {

/// The mistake: the outer offset is not scaled by the inner stride.
static Values sliceOfSlice(Site &s, tensor::ExtractSliceOp op) {
  auto inner = op.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  // An empty slice may start where the verifier lets no slice start.
  if (!inner || inner.getType().getRank() != inner.getSourceType().getRank() ||
      !isStatic(op.getType()) || op.getType().getNumElements() == 0)
    return {};
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets();
  SmallVector<OpFoldResult> strides = op.getMixedStrides();
  for (auto [offset, stride, start, step] :
       llvm::zip_equal(offsets, strides, inner.getMixedOffsets(),
                       inner.getMixedStrides())) {
    offset = s.add(start, s.slips ? offset : s.multiply(offset, step));
    stride = s.multiply(stride, step);
  }
  return {s.emit<tensor::ExtractSliceOp>(op.getType(), inner.getSource(),
                                         offsets, op.getMixedSizes(), strides)};
}

/// The mistake: a dimension that the slice drops is read at 0.
static Values extractOfSlice(Site &s, tensor::ExtractOp op) {
  auto slice = op.getTensor().getDefiningOp<tensor::ExtractSliceOp>();
  if (!slice)
    return {};
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(), point = offsets;
  if (s.slips)
    llvm::fill(point, OpFoldResult(s.rewriter.getIndexAttr(0)));
  for (auto [d, index] :
       llvm::zip_equal(keptDimensions(slice.getStaticSizes(), slice.getType()),
                       op.getIndices()))
    point[d] = s.add(offsets[d], s.multiply(index, slice.getMixedStrides()[d]));
  return {s.emit<tensor::ExtractOp>(
      slice.getSource(),
      llvm::map_to_vector(point, [&](OpFoldResult x) { return s.index(x); }))};
}

/// The mistake: the permutation is taken for its inverse.
static Values extractOfTranspose(Site &s, tensor::ExtractOp op) {
  auto transpose = op.getTensor().getDefiningOp<linalg::TransposeOp>();
  if (!transpose)
    return {};
  Values point = op.getIndices();
  for (auto [d, from] : llvm::enumerate(transpose.getPermutation()))
    point[s.slips ? d : from] = op.getIndices()[s.slips ? from : d];
  return {s.emit<tensor::ExtractOp>(transpose.getInput(), point)};
}

/// The mistake: the permutations are composed in the other order.
static Values transposeOfTranspose(Site &s, linalg::TransposeOp op) {
  auto inner = op.getInput().getDefiningOp<linalg::TransposeOp>();
  if (!inner)
    return {};
  ArrayRef<int64_t> first = inner.getPermutation(),
                    second = op.getPermutation();
  if (s.slips)
    std::swap(first, second);
  auto both = llvm::map_to_vector(second, [&](int64_t d) { return first[d]; });
  return s.emit<linalg::TransposeOp>(inner.getInput(), op.getInit(), both)
      ->getResults();
}

/// The mistake: the added dimensions are taken to be the leading ones.
static Values extractOfBroadcast(Site &s, tensor::ExtractOp op) {
  auto broadcast = op.getTensor().getDefiningOp<linalg::BroadcastOp>();
  if (!broadcast)
    return {};
  ArrayRef<int64_t> added = broadcast.getDimensions();
  Values point;
  for (auto [d, index] : llvm::enumerate(op.getIndices()))
    if (s.slips ? d >= added.size() : !llvm::is_contained(added, int64_t(d)))
      point.push_back(index);
  return {s.emit<tensor::ExtractOp>(broadcast.getInput(), point)};
}

/// The mistake: indices that are not known to be equal are taken to differ.
static Values extractOfInsert(Site &s, tensor::ExtractOp op) {
  auto insert = op.getTensor().getDefiningOp<tensor::InsertOp>();
  if (!insert)
    return {};
  bool isSame = true, isOther = false;
  for (auto [a, b] : llvm::zip_equal(op.getIndices(), insert.getIndices())) {
    if (isEqualConstantIntOrValue(a, b))
      continue;
    isSame = false;
    isOther |= s.slips || (getConstantIntValue(a) && getConstantIntValue(b));
  }
  if (isSame)
    return {insert.getScalar()};
  if (isOther)
    return {s.emit<tensor::ExtractOp>(insert.getDest(), op.getIndices())};
  return {};
}

/// The mistake: the strides are not compared.
static Values sliceOfInsert(Site &s, tensor::ExtractSliceOp op) {
  auto insert = op.getSource().getDefiningOp<tensor::InsertSliceOp>();
  auto same = isEqualConstantIntOrValueArray;
  if (!insert || insert.getSourceType() != op.getType() ||
      !same(op.getMixedOffsets(), insert.getMixedOffsets()) ||
      !same(op.getMixedSizes(), insert.getMixedSizes()) ||
      !(s.slips || same(op.getMixedStrides(), insert.getMixedStrides())))
    return {};
  return {insert.getSource()};
}

/// The mistake: a row is as long as there are rows.
static Values extractOfElements(Site &s, tensor::ExtractOp op) {
  auto list = op.getTensor().getDefiningOp<tensor::FromElementsOp>();
  if (!list)
    return {};
  ArrayRef<int64_t> sizes = list.getType().getShape();
  uint64_t position = 0;
  for (auto [d, index] : llvm::enumerate(op.getIndices())) {
    std::optional<int64_t> known = getConstantIntValue(index);
    if (!known)
      return {};
    position = position * sizes[s.slips && d > 0 ? d - 1 : d] + *known;
  }
  if (position >= list.getNumOperands())
    return {};
  return {list.getOperand(position)};
}

/// The mistake: the two operands are taken to be of one length.
static Values extractOfShuffle(Site &s, vector::ExtractOp op) {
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
    source[0] = s.slips ? lane % shuffle.getV2VectorType().getDimSize(0)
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
