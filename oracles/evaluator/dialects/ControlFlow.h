//===- ControlFlow.h - Parallel loops -------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Runs `body` on the counters of each iteration, as tasks that nothing orders.
void runInParallel(Machine &m, Indices lower, Indices upper, Indices steps,
                   function_ref<void(const Data &)> body);

/// Runs the region of the parallel loop `op` so, and adds what it yields to the
/// list in `terms` for each result.
void collectInParallel(Machine &m, Operation *op, Indices lower, Indices upper,
                       Indices steps,
                       MutableArrayRef<std::vector<Element>> terms);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H
