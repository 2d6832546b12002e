//===- Tiling.h - What the schedules that tile have in common -------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_TILING_H
#define MISFOLD_GENERATORS_RECIPES_TILING_H

#include "generators/recipes/Structured.h"

namespace misfold {

/// The iterations of an op that can be tiled.
struct Domain {
  Operation *op;
  /// Some may be dynamic.
  Shape sizes;
  /// The loops that may be tiled.
  Shape loops;
};

/// With all the loops of `op`, or `only` those of one type.
Domain domainOf(LinalgOp op,
                std::optional<mlir::utils::IteratorType> only = std::nullopt);

/// A size for each loop; 0 for those that are left whole, which not all are.
Shape drawTileSizes(Choices &draw, const Domain &domain);

/// How many `scf.for` these sizes make.
unsigned countLoops(const Shape &tiles);

/// `keyword` and an order of the loops; most often nothing.
std::string drawInterchange(Choices &draw, size_t loops, StringRef keyword);

/// Whether the maps of `op` are linear, and none of its loops is empty. The
/// other ops have rows of their own, so that a fault in slicing them does not
/// stand for every schedule that slices.
bool isOrdinary(LinalgOp op);

/// Whether `op` is ordinary, and has loops that may be tiled in any order.
bool isTileable(LinalgOp op);

/// More parts of scheduleSteps().
ArrayRef<StepRule> partialReductionRules();
ArrayRef<StepRule> fusionRules();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_TILING_H
