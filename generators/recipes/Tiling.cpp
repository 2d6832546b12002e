//===- Tiling.cpp - Schedules that cut up and reorder loops ---------------===//

#include "generators/recipes/Structured.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

namespace {
/// The iterations of an op that can be tiled.
struct Domain {
  Operation *op;
  /// Some may be dynamic.
  Shape sizes;
  /// The loops that may be tiled.
  Shape loops;
};
} // namespace

static Shape allBelow(size_t count) {
  auto range = llvm::seq<int64_t>(count);
  return {range.begin(), range.end()};
}

static Domain domainOf(Operation *op, ArrayRef<int64_t> sizes) {
  return {op, sizes.vec(), allBelow(sizes.size())};
}

static Domain domainOf(LinalgOp op,
                       std::optional<utils::IteratorType> only = std::nullopt) {
  Domain domain = domainOf(op, op.getStaticLoopRanges());
  SmallVector<utils::IteratorType> types = op.getIteratorTypesArray();
  llvm::erase_if(domain.loops,
                 [&](int64_t loop) { return only && types[loop] != *only; });
  return domain;
}

static int64_t drawTileSize(Choices &draw, int64_t loopSize) {
  int64_t size = std::max<int64_t>(loopSize, 1);
  return draw.pick<int64_t>({2, 2, 1, 1, 3, 3, 4, 5, size, size + 1});
}

/// A size for each loop; 0 for those that are left whole, which not all are.
static Shape drawTileSizes(Choices &draw, const Domain &domain) {
  Shape tiles(domain.sizes.size());
  int64_t surely = draw.pick(domain.loops);
  for (int64_t loop : domain.loops)
    if (loop == surely || draw.chance(50))
      tiles[loop] = drawTileSize(draw, domain.sizes[loop]);
  return tiles;
}

static unsigned countLoops(const Shape &tiles) {
  return tiles.size() - llvm::count(tiles, 0);
}

static std::string drawInterchange(Choices &draw, size_t loops,
                                   StringRef keyword) {
  return draw.chance(30)
             ? keyword.str() + formatIndices(draw.permutation(loops))
             : "";
}

static Drawn usingFor(Situation &s, const Domain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  Shape tiles = drawTileSizes(s.draw, domain);
  return transforming(
      domain.op,
      "tile_using_for %op tile_sizes " + formatIndices(tiles) +
          drawInterchange(s.draw, tiles.size(), " interchange = "),
      1 + countLoops(tiles));
}

static Drawn usingForall(Situation &s, const Domain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  StringRef kind = s.draw.chance(50) ? "num_threads " : "tile_sizes ";
  return transforming(domain.op,
                      "tile_using_forall %op " + kind +
                          formatIndices(drawTileSizes(s.draw, domain)),
                      2);
}

static Drawn usingEither(Situation &s, const Domain &domain) {
  return s.draw.chance(25) ? usingForall(s, domain) : usingFor(s, domain);
}

//===-- Tiling ------------------------------------------------------------===//

// Ops with an empty loop, and with other maps, have rows of their own, so that
// a fault in slicing them does not stand for every schedule that slices.

static bool hasEmptyLoop(LinalgOp op) {
  return llvm::is_contained(op.getStaticLoopRanges(), 0);
}

static bool isOrdinary(LinalgOp op) {
  return hasLinearMaps(op) && !hasEmptyLoop(op);
}

static bool isTileable(LinalgOp op) {
  return op.getNumLoops() > 0 && isOrdinary(op) && mayReorder(op);
}

static Drawn tileUsingFor(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  return op ? usingFor(s, domainOf(op)) : std::nullopt;
}

static Drawn tileEmptyLoops(Situation &s) {
  LinalgOp op = pickStructured(s, hasEmptyLoop);
  return op ? usingEither(s, domainOf(op)) : std::nullopt;
}

static Drawn tileAffineMaps(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return !hasLinearMaps(each) && !hasEmptyLoop(each) && mayReorder(each);
  });
  return op ? usingFor(s, domainOf(op)) : std::nullopt;
}

static Drawn tileUsingForall(Situation &s) {
  LinalgOp op = pickStructured(s, isOrdinary);
  return op ? usingForall(s, domainOf(op, utils::IteratorType::parallel))
            : std::nullopt;
}

static Drawn tilePad(Situation &s) {
  auto op = pickOp<tensor::PadOp>(s, [](tensor::PadOp each) {
    return bool(each.getConstantPaddingValue());
  });
  return op ? usingEither(s, domainOf(op, op.getType().getShape()))
            : std::nullopt;
}

static Drawn tilePack(Situation &s) {
  auto op = pickOp<linalg::PackOp>(s);
  return op ? usingEither(s,
                          domainOf(op, op.getDestType().getShape().take_front(
                                           op.getSourceRank())))
            : std::nullopt;
}

static Drawn tileUnpack(Situation &s) {
  auto op = pickOp<linalg::UnPackOp>(s);
  return op ? usingEither(s, domainOf(op, op.getDestType().getShape()))
            : std::nullopt;
}

static Drawn tileSoftmax(Situation &s) {
  auto op = pickOp<linalg::SoftmaxOp>(
      s, [](linalg::SoftmaxOp each) { return each.hasPureTensorSemantics(); });
  if (!op)
    return std::nullopt;
  Domain domain = domainOf(op, op.getInputOperandType().getShape());
  // The softmax of half a row is not half of its softmax.
  llvm::erase(domain.loops, op.getDimension());
  return usingEither(s, domain);
}

static Drawn scalarize(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isTileable(each) &&
           ShapedType::isDynamicShape(each.getStaticLoopRanges());
  });
  return op ? transforming(op, "scalarize %op") : Drawn();
}

static Drawn interchange(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::GenericOp>(*each) && each.getNumLoops() > 1 &&
           mayReorder(each);
  });
  if (!op)
    return std::nullopt;
  return transforming(op,
                      "interchange %op iterator_interchange = " +
                          formatIndices(s.draw.permutation(op.getNumLoops())));
}

static Drawn split(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t point = drawTileSize(s.draw, op.getStaticLoopRanges()[loop]);
  return selecting(op) + formatv("%new = transform.structured.split %op after "
                                 "{0} {{dimension = {1}} : !transform.any_op\n",
                                 point, loop)
                             .str();
}

/// Into chunks whose sizes the program computes.
static Drawn splitMultiway(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t size = op.getStaticLoopRanges()[loop], target = s.draw.range(2, 5);
  if (size < target)
    return std::nullopt;
  return selecting(op) +
         formatv("%tiles, %chunks = transform.structured.continuous_tile_sizes "
                 "%op {{dimension = {0}, target_size = {1}} : "
                 "(!transform.any_op) -> !transform.any_op\n"
                 "%new = transform.structured.split %op after %chunks "
                 "{{dimension = {0}, multiway} : !transform.any_op, "
                 "!transform.any_op\n",
                 loop, target)
             .str();
}

//===-- Partial reductions ------------------------------------------------===//

/// Whether each output is reduced over all the reduction loops, in any order.
static bool isPlainReduction(LinalgOp op) {
  return op.hasPureTensorSemantics() && op.getNumReductionLoops() > 0 &&
         isOrdinary(op) && hasCombiners(op) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           AffineMap map = op.getMatchingIndexingMap(&init);
           return map.isProjectedPermutation() &&
                  map.getNumResults() == op.getNumParallelLoops();
         });
}

/// A sum that starts at -0 and has no terms would gain the partial sums' +0.
static bool alwaysHasTerms(Situation &s, LinalgOp op) {
  Shape reduced = domainOf(op, utils::IteratorType::reduction).loops;
  std::vector<Shape> runs = observeLoops(s, op);
  return !runs.empty() && llvm::all_of(runs, [&](const Shape &sizes) {
    return llvm::all_of(reduced, [&](int64_t loop) { return sizes[loop] > 0; });
  });
}

template <bool InParallel>
static Drawn tileReduction(Situation &s) {
  LinalgOp op = pickStructured(s, isPlainReduction);
  if (!op || !alwaysHasTerms(s, op))
    return std::nullopt;
  Domain domain = domainOf(op, utils::IteratorType::reduction);
  Shape tiles = drawTileSizes(s.draw, domain);
  std::string text = InParallel ? "tile_reduction_using_forall %op"
                                : "tile_reduction_using_for %op";
  // Unless they are named, all the reduction loops are tiled.
  if (llvm::erase_if(domain.loops, [&](int64_t loop) { return !tiles[loop]; });
      domain.loops.size() < op.getNumReductionLoops() || s.draw.chance(20))
    text += " reduction_dims = " + formatIndices(domain.loops);
  bool byThreads = InParallel && !s.draw.chance(30);
  text += (byThreads ? " by num_threads = " : " by tile_sizes = ") +
          formatIndices(tiles);
  if (byThreads && s.draw.chance(30)) {
    for (int64_t loop : domain.loops)
      tiles[loop] = s.draw.range(1, 3);
    text += " tile_sizes = " + formatIndices(tiles);
  }
  return transforming(op, text, 2 * op.getNumDpsInits() + 2);
}

template <bool ByScaling>
static Drawn splitReduction(Situation &s) {
  auto factorsOf = [](LinalgOp op) {
    Domain domain = domainOf(op, utils::IteratorType::reduction);
    int64_t size = domain.sizes[domain.loops.front()];
    Shape factors;
    for (int64_t factor = 2; factor <= std::min<int64_t>(size, 32); ++factor)
      if (size % factor == 0)
        factors.push_back(factor);
    return factors;
  };
  LinalgOp op = pickStructured(s, [&](LinalgOp each) {
    return isPlainReduction(each) && each.getNumReductionLoops() == 1 &&
           each.getNumDpsInits() == 1 && each.hasOnlyProjectedPermutations() &&
           !factorsOf(each).empty();
  });
  if (!op)
    return std::nullopt;
  // Scaling is seldom used with any position but that of the reduction loop.
  int64_t position = s.draw.range(0, op.getNumParallelLoops());
  if (ByScaling && !s.draw.chance(20))
    position = domainOf(op, utils::IteratorType::reduction).loops.front();
  return transforming(
      op,
      "split_reduction %op" +
          attributes({formatv("split_factor = {0}", s.draw.pick(factorsOf(op))),
                      formatv("insert_split_dimension = {0}", position),
                      ByScaling           ? "use_scaling_algorithm"
                      : s.draw.chance(50) ? "inner_parallel"
                                          : "",
                      s.draw.chance(20) ? "use_alloc" : ""}),
      4);
}

//===-- Fusion ------------------------------------------------------------===//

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
  return selecting(producer) + selectingAs("loop", loop) +
         "%new:2 = transform.structured.fuse_into_containing_op %op into %loop "
         ": (!transform.any_op, !transform.any_op) -> (!transform.any_op, "
         "!transform.any_op)\n";
}

static constexpr StepRule rules[] = {
    {"tile_using_for", 25, "linalg.", tileUsingFor},
    {"tile_empty_loops", 3, "linalg.", tileEmptyLoops},
    {"tile_affine_maps", 8, "linalg.", tileAffineMaps},
    {"tile_using_forall", 12, "linalg.", tileUsingForall},
    {"tile_pad", 15, "tensor.pad", tilePad},
    {"tile_pack", 15, "linalg.pack", tilePack},
    {"tile_unpack", 15, "linalg.unpack", tileUnpack},
    {"tile_softmax", 8, "linalg.softmax", tileSoftmax},
    {"scalarize_dynamic", 4, "linalg.", scalarize},
    {"interchange_loops", 5, "linalg.generic", interchange},
    {"split_loop", 6, "linalg.", split},
    {"split_multiway", 3, "linalg.", splitMultiway},
    {"tile_reduction_using_for", 15, "linalg.", tileReduction<false>},
    {"tile_reduction_using_forall", 15, "linalg.", tileReduction<true>},
    {"split_reduction", 15, "linalg.", splitReduction<false>},
    {"split_reduction_by_scaling", 8, "linalg.", splitReduction<true>},
    {"fuse_producers", 25, "linalg.", fuse<utils::IteratorType::parallel>},
    {"fuse_along_reduction", 6, "linalg.",
     fuse<utils::IteratorType::reduction>},
    {"fuse_into_containing_op", 60, "scf.for", fuseIntoContainingOp},
};

ArrayRef<StepRule> tilingRules() { return rules; }

} // namespace misfold
