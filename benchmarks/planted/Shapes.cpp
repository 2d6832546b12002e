//===- Shapes.cpp - Planted bugs in sizes, bounds and trip counts ---------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace misfold::planted {

/// The padding value of `pad`, or null if its region computes the value.
static OpFoldResult paddingValueOf(tensor::PadOp pad) {
  Block &body = pad.getRegion().front();
  Value value = body.getTerminator()->getOperand(0);
  auto isConstant = [](Operation &op) { return isa<arith::ConstantOp>(op); };
  if (!llvm::all_of(body.without_terminator(), isConstant) ||
      llvm::is_contained(body.getArguments(), value))
    return {};
  return getAsOpFoldResult(value);
}

/// Merges two pads. Bug: does not check that they pad with the same value.
static Values padOfPad(RewriteSite &s, tensor::PadOp op) {
  auto inner = op.getSource().getDefiningOp<tensor::PadOp>();
  if (!inner || op.getNofold() || inner.getNofold() || !paddingValueOf(op) ||
      !paddingValueOf(inner) ||
      !(s.isBugOn || paddingValueOf(op) == paddingValueOf(inner)))
    return {};
  auto sums = [&](SmallVector<OpFoldResult> a, ArrayRef<OpFoldResult> b) {
    for (auto [x, y] : llvm::zip_equal(a, b))
      x = s.add(x, y);
    return a;
  };
  // The result type is inferred, and may be more static than the original. The
  // pattern adds a cast if so.
  auto both = s.emit<tensor::PadOp>(
      Type(), inner.getSource(),
      sums(op.getMixedLowPad(), inner.getMixedLowPad()),
      sums(op.getMixedHighPad(), inner.getMixedHighPad()));
  s.rewriter.inlineRegionBefore(op.getRegion(), both.getRegion(),
                                both.getRegion().end());
  return {both};
}

/// Folds tensor.dim of a slice to the slice's size. Bug: also counts the
/// dimensions that a rank-reducing slice drops.
static Values dimOfSlice(RewriteSite &s, tensor::DimOp op) {
  auto slice = op.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  std::optional<int64_t> d = op.getConstantIndex();
  if (!slice || !d || *d < 0 || *d >= slice.getType().getRank())
    return {};
  auto kept = keptDimensions(slice.getStaticSizes(), slice.getType());
  return {s.index(slice.getMixedSizes()[s.isBugOn ? *d : kept[*d]])};
}

/// Computes tensor.dim of a pack from its source. Bug: rounds the number of
/// tiles down, and so loses a last tile that is partly padding.
static Values dimOfPack(RewriteSite &s, tensor::DimOp op) {
  auto pack = op.getSource().getDefiningOp<linalg::PackOp>();
  std::optional<int64_t> d = op.getConstantIndex();
  if (!pack || !d || *d < 0 || *d >= int64_t(pack.getSourceRank()))
    return {};
  int64_t from =
      pack.getOuterDimsPerm().empty() ? *d : pack.getOuterDimsPerm()[*d];
  Value size = s.emit<tensor::DimOp>(pack.getSource(), from);
  OpFoldResult tile = pack.getDimAndTileMapping().lookup(from);
  if (!tile)
    return {size};
  if (s.isBugOn)
    return {s.emit<arith::DivUIOp>(size, s.index(tile))};
  return {s.emit<arith::CeilDivUIOp>(size, s.index(tile))};
}

/// Folds collapse_shape(expand_shape(x)) to x. Bug: assumes that equal types
/// mean equal sizes, even for dynamic dimensions.
static Values collapseOfExpand(RewriteSite &s, tensor::CollapseShapeOp op) {
  auto expand = op.getSrc().getDefiningOp<tensor::ExpandShapeOp>();
  if (!expand || expand.getSrcType() != op.getType() ||
      !(s.isBugOn || isStatic(op.getType()) ||
        op.getReassociation() == expand.getReassociation()))
    return {};
  return {expand.getSrc()};
}

/// Folds a slice of the whole tensor to its source. Bug: assumes that a dynamic
/// size covers the whole dimension.
static Values wholeSlice(RewriteSite &s, tensor::ExtractSliceOp op) {
  if (op.getSourceType() != op.getType() ||
      !areAllConstantIntValue(op.getMixedOffsets(), 0) ||
      !areAllConstantIntValue(op.getMixedStrides(), 1) ||
      !(s.isBugOn || isStatic(op.getType())))
    return {};
  return {op.getSource()};
}

/// Drops the linalg.fill of an init that a linalg.generic overwrites entirely.
/// Bug: does not check whether the body reads the init.
static Values overwrittenFill(RewriteSite &s, linalg::GenericOp op) {
  OpOperand &init = op.getOutputsMutable()[0];
  auto fill = init.get().getDefiningOp<linalg::FillOp>();
  if (!fill || !op.getMatchingIndexingMap(&init).isPermutation() ||
      !(s.isBugOn || op.getMatchingBlockArgument(&init).use_empty()))
    return {};
  Operation *copy = s.rewriter.clone(*op);
  copy->setOperand(init.getOperandNumber(), fill.getOutputs()[0]);
  return copy->getResults();
}

/// The upper bound minus the lower bound, if both are signed constants.
static std::optional<__int128> rangeOf(scf::ForOp op) {
  std::optional<int64_t> lower = getConstantIntValue(op.getLowerBound());
  std::optional<int64_t> upper = getConstantIntValue(op.getUpperBound());
  if (!lower || !upper || op.getUnsignedCmp())
    return std::nullopt;
  return __int128(*upper) - *lower;
}

/// Inlines a loop that runs exactly once. Bug: rounds the trip count down.
static Values singleTrip(RewriteSite &s, scf::ForOp op) {
  std::optional<__int128> range = rangeOf(op);
  std::optional<int64_t> step = getConstantIntValue(op.getStep());
  if (!range || !step || *step <= 0 ||
      (*range + (s.isBugOn ? 0 : *step - 1)) / *step != 1)
    return {};
  IRMapping copies;
  copies.map(op.getInductionVar(), op.getLowerBound());
  copies.map(op.getRegionIterArgs(), op.getInitArgs());
  for (Operation &inside : op.getBody()->without_terminator())
    s.rewriter.clone(inside, copies);
  return llvm::map_to_vector(op.getYieldedValues(), [&](Value value) {
    return copies.lookupOrDefault(value);
  });
}

/// Replaces a loop by the loop-invariant values that it yields. Bug: assumes
/// that a loop with unknown bounds runs at least once.
static Values invariantLoop(RewriteSite &s, scf::ForOp op) {
  std::optional<__int128> range = rangeOf(op);
  auto isInvariant = [&](Value x) { return op.isDefinedOutsideOfLoop(x); };
  if (!(range ? *range > 0 : s.isBugOn) || !isMemoryEffectFree(op) ||
      !llvm::all_of(op.getYieldedValues(), isInvariant))
    return {};
  return op.getYieldedValues();
}

/// Sets `in_bounds` on a transfer_read where constant indices prove it. Bug:
/// off by one, so the last lane may be past the end.
static Values readInBounds(RewriteSite &s, vector::TransferReadOp op) {
  ShapedType source = op.getShapedType();
  if (!op.getPermutationMap().isMinorIdentity() ||
      isa<VectorType>(source.getElementType()) || op.getType().isScalable())
    return {};
  SmallVector<bool> inBounds = op.getInBoundsValues();
  for (auto [i, lanes] : llvm::enumerate(op.getType().getShape())) {
    size_t d = source.getRank() - inBounds.size() + i;
    std::optional<int64_t> start = getConstantIntValue(op.getIndices()[d]);
    if (start && *start >= 0 && !source.isDynamicDim(d))
      inBounds[i] |= *start <= source.getDimSize(d) - lanes + s.isBugOn;
  }
  if (inBounds == op.getInBoundsValues())
    return {};
  auto copy = cast<vector::TransferReadOp>(s.rewriter.clone(*op));
  copy.setInBoundsAttr(s.rewriter.getBoolArrayAttr(inBounds));
  return {copy};
}

ArrayRef<Rewrite> shapeRewrites() {
  static constexpr Rewrite table[] = {
      rewrite<padOfPad>("PadOfPad"),
      rewrite<dimOfSlice>("DimOfSlice"),
      rewrite<dimOfPack>("DimOfPack"),
      rewrite<collapseOfExpand>("CollapseOfExpand"),
      rewrite<wholeSlice>("WholeSlice"),
      rewrite<overwrittenFill>("OverwrittenFill"),
      rewrite<singleTrip>("SingleTrip"),
      rewrite<invariantLoop>("InvariantLoop"),
      rewrite<readInBounds>("ReadInBounds"),
  };
  return table;
}

} // namespace misfold::planted
