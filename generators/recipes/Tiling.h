//===- Tiling.h - Helpers for the steps that tile -------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_TILING_H
#define MISFOLD_GENERATORS_RECIPES_TILING_H

#include "generators/recipes/Structured.h"

namespace misfold {

/// The iteration space of an op that is to be tiled.
struct IterationDomain {
  Operation *op;
  /// The trip count of each loop, or kDynamic.
  Shape sizes;
  /// The positions of the loops that may be tiled.
  Shape loops;
};

/// The iteration space of `op`. If `only` is given, only loops of that iterator
/// type may be tiled.
IterationDomain
domainOf(LinalgOp op,
         std::optional<mlir::utils::IteratorType> only = std::nullopt);

/// A random tile size for each loop, where 0 leaves the loop untiled. At least
/// one size is not 0.
Shape drawTileSizes(Choices &draw, const IterationDomain &domain);

/// The number of `scf.for` loops that tiling by `tiles` creates.
unsigned countLoops(const Shape &tiles);

/// Usually "", and sometimes `keyword` followed by a random permutation of the
/// loops.
std::string drawInterchange(Choices &draw, size_t loops, StringRef keyword);

/// Whether `op` passes hasLinearMaps() and has no loop of static size 0. Other
/// ops are tiled only by the rules `tile_affine_maps` and `tile_empty_loops`,
/// so that one bug in slicing them is not reported under the name of every rule
/// that slices.
bool isLinearAndNonEmpty(LinalgOp op);

/// Whether `op` passes isLinearAndNonEmpty(), and has loops that may be tiled
/// in any order.
bool isTileable(LinalgOp op);

/// Tables that scheduleSteps() combines.
ArrayRef<StepRule> partialReductionRules();
ArrayRef<StepRule> fusionRules();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_TILING_H
