//===- Combiner.h - Reductions whose order is open ------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_COMBINER_H
#define MISFOLD_ORACLES_EVALUATOR_COMBINER_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace misfold {

/// All that the `arith.addf` or `arith.mulf` op `combiner` may make of `terms`.
/// The machine must have a profile.
Element boundFloatReduction(Machine &m, Operation *combiner,
                            std::vector<Element> terms);

/// Reduces `terms`, of which there is at least one, by a region that takes two
/// elements and yields one. Where the order could matter beyond rounding, there
/// is no bound, and the evaluation is inconclusive.
Element reduceInAnyOrder(Machine &m, mlir::Region &combiner,
                         ArrayRef<Element> terms);

/// The same, by the arith op of this name on elements of `type`.
Element reduceInAnyOrder(Machine &m, StringRef combiner, Type type,
                         ArrayRef<Element> terms);

/// The name of the arith op for any `kind` but `assign`.
std::string combinerOf(mlir::arith::AtomicRMWKind kind);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_COMBINER_H
