//===- Structured.h - What a structured op allows -------------------------===//
//
// MLIR applies a schedule whether or not it keeps an op's meaning. These are
// the facts that decide it.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_STRUCTURED_H
#define MISFOLD_GENERATORS_RECIPES_STRUCTURED_H

#include "generators/recipes/Scripts.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace misfold {

using mlir::linalg::LinalgOp;

/// The sizes of each operand of an op, one time that it is run. An `index` has
/// its value for a size, and any other scalar has none.
using OperandSizes = SmallVector<Shape, 4>;

/// The different sizes that `op` is run with, on all the inputs. Empty if it is
/// never run, or if the program cannot be evaluated.
std::vector<OperandSizes> observeSizes(const Situation &s, Operation *op);

/// The same, for the loops of `op`.
std::vector<Shape> observeLoops(const Situation &s, LinalgOp op);

/// The largest size in each position of `shapes`, of which there is one or
/// more.
Shape largestOf(ArrayRef<Shape> shapes);

/// Whether an iteration of any of `ops` may see what another has written
/// through a different operand.
bool mayOverlap(const Situation &s, ArrayRef<LinalgOp> ops);

/// Whether the iterator types of `op` are true, and its body only computes.
bool isHonest(LinalgOp op);

/// An honest op that `accept` takes and whose buffers do not overlap, or null.
LinalgOp pickStructured(Situation &s, function_ref<bool(LinalgOp)> accept);

/// The associative and commutative op that makes an output of its old element
/// and one term; null if it is made in any other way.
Operation *combinerOf(LinalgOp op, unsigned output);

/// Whether every output that some loop does not index has a combiner.
bool hasCombiners(LinalgOp op);

/// Whether the loops of `op` may be tiled and nested in any order.
bool mayReorder(LinalgOp op);

/// Whether each index is a sum of positive multiples of loops, as in a
/// convolution, or 0.
bool hasLinearMaps(LinalgOp op);

/// Whether `loop` indexes operands only by itself, and none of them twice.
bool standsAlone(LinalgOp op, unsigned loop);

/// For each operand, a value that it can be padded with so that `loops` get
/// longer and the results stay. Those that do not matter are `filler`.
std::optional<SmallVector<mlir::TypedAttr>>
paddingValues(LinalgOp op, ArrayRef<int64_t> loops, int filler);

/// Whether zero is such a value for all the operands.
bool mayPadWithZeros(LinalgOp op, ArrayRef<int64_t> loops);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_STRUCTURED_H
