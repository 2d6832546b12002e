//===- PartialReductions.cpp - Transform scripts that split reductions ----===//

#include "generators/recipes/Tiling.h"

using namespace mlir;

namespace misfold {

/// Whether `op` is on tensors, and reduces each output over exactly its
/// reduction loops with a combiner that allows any order.
static bool isPlainReduction(LinalgOp op) {
  return op.hasPureTensorSemantics() && op.getNumReductionLoops() > 0 &&
         isLinearAndNonEmpty(op) && hasCombiners(op) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           AffineMap map = op.getMatchingIndexingMap(&init);
           return map.isProjectedPermutation() &&
                  map.getNumResults() == op.getNumParallelLoops();
         });
}

/// Whether no reduction loop of `op` is ever empty at run time. An empty sum
/// that starts at -0.0 would become +0.0 by adding the partial sums.
static bool alwaysHasTerms(StepContext &s, LinalgOp op) {
  Shape reduced = domainOf(op, utils::IteratorType::reduction).loops;
  std::vector<Shape> runs = observeLoops(s, op);
  return !runs.empty() && llvm::all_of(runs, [&](const Shape &sizes) {
    return llvm::all_of(reduced, [&](int64_t loop) { return sizes[loop] > 0; });
  });
}

template <bool InParallel>
static StepText tileReduction(StepContext &s) {
  LinalgOp op = pickStructured(s, isPlainReduction);
  if (!op || !alwaysHasTerms(s, op))
    return std::nullopt;
  IterationDomain domain = domainOf(op, utils::IteratorType::reduction);
  Shape tiles = drawTileSizes(s.draw, domain);
  std::string text = InParallel ? "tile_reduction_using_forall %op"
                                : "tile_reduction_using_for %op";
  // Without `reduction_dims`, the transform op tiles all reduction loops.
  llvm::erase_if(domain.loops, [&](int64_t loop) { return !tiles[loop]; });
  if (domain.loops.size() < op.getNumReductionLoops() || s.draw.chance(20))
    text += " reduction_dims = " + formatIndices(domain.loops);
  bool byThreads = InParallel && !s.draw.chance(30);
  text += (byThreads ? " by num_threads = " : " by tile_sizes = ") +
          formatIndices(tiles);
  if (byThreads && s.draw.chance(30)) {
    for (int64_t loop : domain.loops)
      tiles[loop] = s.draw.range(1, 3);
    text += " tile_sizes = " + formatIndices(tiles);
  }
  return structuredScript(op, text, 2 * op.getNumDpsInits() + 2);
}

template <bool ByScaling>
static StepText splitReduction(StepContext &s) {
  auto factorsOf = [](LinalgOp op) {
    IterationDomain domain = domainOf(op, utils::IteratorType::reduction);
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
  // The scaling algorithm is normally used with the new dimension at the
  // position of the reduction loop, so seldom try another.
  int64_t position = s.draw.range(0, op.getNumParallelLoops());
  if (ByScaling && !s.draw.chance(20))
    position = domainOf(op, utils::IteratorType::reduction).loops.front();
  return structuredScript(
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

static constexpr StepRule rules[] = {
    {"tile_reduction_using_for", 15, "linalg.", tileReduction<false>},
    {"tile_reduction_using_forall", 15, "linalg.", tileReduction<true>},
    {"split_reduction", 15, "linalg.", splitReduction<false>},
    {"split_reduction_by_scaling", 8, "linalg.", splitReduction<true>},
};

ArrayRef<StepRule> partialReductionRules() { return rules; }

} // namespace misfold
