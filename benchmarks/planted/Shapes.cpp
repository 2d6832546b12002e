//===- Shapes.cpp - Mistakes about sizes, borders and trip counts ---------===//

#include "benchmarks/planted/Rewrite.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace misfold::planted {

/// What `pad` fills with, if its region computes nothing.
static OpFoldResult fillerOf(tensor::PadOp pad) {
  Block &body = pad.getRegion().front();
  Value value = body.getTerminator()->getOperand(0);
  auto isConstant = [](Operation &op) { return isa<arith::ConstantOp>(op); };
  if (!llvm::all_of(body.without_terminator(), isConstant) ||
      llvm::is_contained(body.getArguments(), value))
    return {};
  return getAsOpFoldResult(value);
}

/// The mistake: the padding values are not compared.
static Values padOfPad(Site &s, tensor::PadOp op) {
  auto inner = op.getSource().getDefiningOp<tensor::PadOp>();
  if (!inner || op.getNofold() || inner.getNofold() || !fillerOf(op) ||
      !fillerOf(inner) || !(s.slips || fillerOf(op) == fillerOf(inner)))
    return {};
  auto sums = [&](SmallVector<OpFoldResult> a, ArrayRef<OpFoldResult> b) {
    for (auto [x, y] : llvm::zip_equal(a, b))
      x = s.add(x, y);
    return a;
  };
  // Its type is inferred, and may be more static.
  auto both = s.emit<tensor::PadOp>(
      Type(), inner.getSource(),
      sums(op.getMixedLowPad(), inner.getMixedLowPad()),
      sums(op.getMixedHighPad(), inner.getMixedHighPad()));
  s.rewriter.inlineRegionBefore(op.getRegion(), both.getRegion(),
                                both.getRegion().end());
  return {both};
}

/// The mistake: dimensions that the slice drops are still counted.
static Values dimOfSlice(Site &s, tensor::DimOp op) {
  auto slice = op.getSource().getDefiningOp<tensor::ExtractSliceOp>();
  std::optional<int64_t> d = op.getConstantIndex();
  if (!slice || !d || *d < 0 || *d >= slice.getType().getRank())
    return {};
  auto kept = keptDimensions(slice.getStaticSizes(), slice.getType());
  return {s.index(slice.getMixedSizes()[s.slips ? *d : kept[*d]])};
}

/// The mistake: a last tile that is partly padding is not counted.
static Values dimOfPack(Site &s, tensor::DimOp op) {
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
  if (s.slips)
    return {s.emit<arith::DivUIOp>(size, s.index(tile))};
  return {s.emit<arith::CeilDivUIOp>(size, s.index(tile))};
}

/// The mistake: equal types are taken for equal sizes, dynamic or not.
static Values collapseOfExpand(Site &s, tensor::CollapseShapeOp op) {
  auto expand = op.getSrc().getDefiningOp<tensor::ExpandShapeOp>();
  if (!expand || expand.getSrcType() != op.getType() ||
      !(s.slips || isStatic(op.getType()) ||
        op.getReassociation() == expand.getReassociation()))
    return {};
  return {expand.getSrc()};
}

/// The mistake: a dynamic size is taken to be the whole dimension.
static Values wholeSlice(Site &s, tensor::ExtractSliceOp op) {
  if (op.getSourceType() != op.getType() ||
      !areAllConstantIntValue(op.getMixedOffsets(), 0) ||
      !areAllConstantIntValue(op.getMixedStrides(), 1) ||
      !(s.slips || isStatic(op.getType())))
    return {};
  return {op.getSource()};
}

/// An op that writes all of its result needs no fill. The mistake: one with no
/// reduction is taken not to read what it overwrites.
static Values overwrittenFill(Site &s, linalg::GenericOp op) {
  OpOperand &init = op.getOutputsMutable()[0];
  auto fill = init.get().getDefiningOp<linalg::FillOp>();
  if (!fill || !op.getMatchingIndexingMap(&init).isPermutation() ||
      !(s.slips || op.getMatchingBlockArgument(&init).use_empty()))
    return {};
  Operation *copy = s.rewriter.clone(*op);
  copy->setOperand(init.getOperandNumber(), fill.getOutputs()[0]);
  return copy->getResults();
}

/// The distance from the lower bound to the upper one, if it is known.
static std::optional<__int128> rangeOf(scf::ForOp op) {
  std::optional<int64_t> lower = getConstantIntValue(op.getLowerBound());
  std::optional<int64_t> upper = getConstantIntValue(op.getUpperBound());
  if (!lower || !upper || op.getUnsignedCmp())
    return std::nullopt;
  return __int128(*upper) - *lower;
}

/// The mistake: the trip count is rounded down.
static Values singleTrip(Site &s, scf::ForOp op) {
  std::optional<__int128> range = rangeOf(op);
  std::optional<int64_t> step = getConstantIntValue(op.getStep());
  if (!range || !step || *step <= 0 ||
      (*range + (s.slips ? 0 : *step - 1)) / *step != 1)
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

/// The mistake: a loop is taken to run unless it is known not to.
static Values invariantLoop(Site &s, scf::ForOp op) {
  std::optional<__int128> range = rangeOf(op);
  auto isInvariant = [&](Value x) { return op.isDefinedOutsideOfLoop(x); };
  if (!(range ? *range > 0 : s.slips) || !isMemoryEffectFree(op) ||
      !llvm::all_of(op.getYieldedValues(), isInvariant))
    return {};
  return op.getYieldedValues();
}

/// The mistake: the last lane may be one past the end.
static Values readInBounds(Site &s, vector::TransferReadOp op) {
  ShapedType source = op.getShapedType();
  if (!op.getPermutationMap().isMinorIdentity() ||
      isa<VectorType>(source.getElementType()) || op.getType().isScalable())
    return {};
  SmallVector<bool> inBounds = op.getInBoundsValues();
  for (auto [i, lanes] : llvm::enumerate(op.getType().getShape())) {
    size_t d = source.getRank() - inBounds.size() + i;
    std::optional<int64_t> start = getConstantIntValue(op.getIndices()[d]);
    if (start && *start >= 0 && !source.isDynamicDim(d))
      inBounds[i] |= *start <= source.getDimSize(d) - lanes + s.slips;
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
