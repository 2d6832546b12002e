//===- Fusion.cpp - Schedules that compute producers tile by tile ---------===//

#include "generators/recipes/Tiling.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// Whether a tile of the results of `op`, and of all that it is made from, can
/// be computed by itself.
static bool canComputeTiles(Operation *op) {
  SetVector<Operation *> makers;
  makers.insert(op);
  for (size_t i = 0; i < makers.size(); ++i) {
    auto structured = dyn_cast<LinalgOp>(makers[i]);
    if (structured && !(isHonest(structured) && isOrdinary(structured)))
      return false;
    for (Value operand : makers[i]->getOperands())
      if (isa<TensorType>(operand.getType()) && operand.getDefiningOp())
        makers.insert(operand.getDefiningOp());
  }
  return true;
}

static bool isProducer(Operation *op) {
  return isa_and_present<LinalgOp, tensor::PadOp, linalg::PackOp,
                         linalg::UnPackOp>(op);
}

/// The producer of an init would start the result afresh in each tile of a
/// reduction, and it is left to the caller to avoid that.
static bool fusesAnInit(LinalgOp op) {
  return llvm::any_of(op.getDpsInits(), [](Value init) {
    return init.getDefiningOp<TilingInterface>() != nullptr;
  });
}

template <utils::IteratorType Along>
static Drawn fuse(Situation &s) {
  auto isFed = [](Value operand) {
    Operation *maker = operand.getDefiningOp();
    return isProducer(maker) ||
           isa_and_present<tensor::ExtractSliceOp, tensor::ExpandShapeOp,
                           tensor::CollapseShapeOp>(maker);
  };
  LinalgOp op = pickStructured(s, [&](LinalgOp each) {
    return each.hasPureTensorSemantics() && isTileable(each) &&
           !domainOf(each, Along).loops.empty() &&
           (Along == utils::IteratorType::parallel || !fusesAnInit(each)) &&
           llvm::any_of(each->getOperands(), isFed) && canComputeTiles(each);
  });
  if (!op)
    return std::nullopt;
  Shape tiles = drawTileSizes(s.draw, domainOf(op, Along));
  bool inParallel = Along == utils::IteratorType::parallel && s.draw.chance(25);
  std::string order = drawInterchange(s.draw, tiles.size(), " interchange ");
  return transforming(op,
                      "fuse %op tile_sizes " + formatIndices(tiles) + order +
                          attributes({s.draw.chance(50) ? "apply_cleanup" : "",
                                      inParallel ? "use_forall" : ""}),
                      1 + (inParallel ? 1 : countLoops(tiles)));
}

/// Whether the tiles that `slice` takes add up to its source, on each input.
static bool takesEveryTile(const Situation &s, tensor::ExtractSliceOp slice) {
  auto sizeOfTile = [&](const OperandSizes &operands) {
    Shape sizes = slice.getStaticSizes().vec();
    const Shape *dynamic = operands.begin() + 1 + slice.getOffsets().size();
    for (int64_t &size : sizes)
      if (ShapedType::isDynamic(size))
        size = dynamic++->front();
    return numElements(sizes);
  };
  return llvm::all_of(s.payload.inputSets, [&](const Tensors &inputs) {
    Payload one{s.payload.module, s.payload.entry, inputs};
    std::vector<OperandSizes> tiles = observeSizes({one, s.draw}, slice);
    return !tiles.empty() && llvm::sum_of(llvm::map_range(tiles, sizeOfTile)) ==
                                 numElements(tiles.front().front());
  });
}

/// Tiling computes an offset anew for each slice that has it.
static bool isSame(OpFoldResult a, OpFoldResult b) {
  if (isEqualConstantIntOrValue(a, b))
    return true;
  auto makerOf = [](OpFoldResult number) {
    auto value = dyn_cast<Value>(number);
    return value ? value.getDefiningOp<affine::AffineApplyOp>() : nullptr;
  };
  affine::AffineApplyOp first = makerOf(a), second = makerOf(b);
  return first && second && first.getMap() == second.getMap() &&
         llvm::equal(first->getOperands(), second->getOperands());
}

/// Whether the loop takes each tile of `shared` and puts one in its place, and
/// does nothing else with it.
static bool replacesEveryTile(const Situation &s, BlockArgument shared) {
  tensor::ExtractSliceOp take;
  tensor::ParallelInsertSliceOp put;
  for (Operation *user : shared.getUsers()) {
    take = take ? take : dyn_cast<tensor::ExtractSliceOp>(user);
    put = put ? put : dyn_cast<tensor::ParallelInsertSliceOp>(user);
  }
  return take && put && shared.hasNUses(2) &&
         mlir::detail::sameOffsetsSizesAndStrides(take, put, isSame) &&
         takesEveryTile(s, take);
}

/// A `forall` comes to stand for a producer that is its init, or that is used
/// outside it. It then has to compute all of that producer.
static bool computesEnough(const Situation &s, scf::ForallOp loop,
                           Operation *producer) {
  bool isUsedOutside = llvm::any_of(producer->getUsers(), [&](Operation *user) {
    return !loop->isAncestor(user);
  });
  return llvm::all_of(producer->getUses(), [&](OpOperand &use) {
    if (use.getOwner() == loop)
      return replacesEveryTile(s, loop.getTiedBlockArgument(&use));
    auto slice = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
    return !isUsedOutside || !slice || !loop->isAncestor(slice) ||
           (slice->getParentOp() == loop && takesEveryTile(s, slice));
  });
}

static Drawn fuseIntoContainingOp(Situation &s) {
  SmallVector<std::pair<Operation *, Operation *>> pairs;
  s.entry()->walk([&](tensor::ExtractSliceOp slice) {
    Operation *loop = slice->getParentOp();
    Value source = slice.getSource();
    if (auto forall = dyn_cast<scf::ForallOp>(loop);
        forall && llvm::is_contained(forall.getRegionIterArgs(), source))
      source = forall.getTiedOpOperand(cast<BlockArgument>(source))->get();
    Operation *producer = source.getDefiningOp();
    if (!isProducer(producer) || !canComputeTiles(producer))
      return;
    for (; isa<scf::ForOp, scf::ForallOp>(loop) && !loop->isAncestor(producer);
         loop = loop->getParentOp())
      pairs.emplace_back(producer, loop);
  });
  if (pairs.empty())
    return std::nullopt;
  auto [producer, loop] = s.draw.pick(pairs);
  if (auto forall = dyn_cast<scf::ForallOp>(loop);
      forall && !computesEnough(s, forall, producer))
    return std::nullopt;
  return selecting(producer) + selectingAs("loop", loop) +
         "%new:2 = transform.structured.fuse_into_containing_op %op into %loop "
         ": (!transform.any_op, !transform.any_op) -> (!transform.any_op, "
         "!transform.any_op)\n";
}

static constexpr StepRule rules[] = {
    {"fuse_producers", 25, "linalg.", fuse<utils::IteratorType::parallel>},
    {"fuse_along_reduction", 6, "linalg.",
     fuse<utils::IteratorType::reduction>},
    {"fuse_into_containing_op", 60, "scf.for", fuseIntoContainingOp},
};

ArrayRef<StepRule> fusionRules() { return rules; }

} // namespace misfold
