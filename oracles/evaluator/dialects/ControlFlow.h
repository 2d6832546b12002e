//===- ControlFlow.h - Parallel loops -------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Calls `body` with the induction variables of each iteration of a parallel
/// loop. A data race between iterations is undefined behaviour.
void runInParallel(Machine &m, Indices lower, Indices upper, Indices steps,
                   function_ref<void(const Data &)> body);

/// Runs the body of the parallel loop `op` with runInParallel(), and appends
/// the i-th value that each iteration yields to `terms[i]`.
void collectInParallel(Machine &m, Operation *op, Indices lower, Indices upper,
                       Indices steps,
                       MutableArrayRef<std::vector<Element>> terms);

/// Whether a while loop that has run `trips` times may go on. Nothing tells in
/// advance that such a loop is endless, so the original program's is stopped
/// long before the StepLimit.
bool mayRepeat(Machine &m, int64_t trips);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_CONTROLFLOW_H
