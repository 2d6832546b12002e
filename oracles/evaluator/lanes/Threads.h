//===- Threads.h - Shares one op among threads ------------------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_THREADS_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_THREADS_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// How many threads an op of `steps` is worth.
size_t countThreads(int64_t steps);

/// Calls `work` for each task from 0 to `numTasks`, on one thread for each of
/// `workers`, and with the number of that thread. `m` is charged the workers'
/// steps, and gets the failure of the first task that fails, so that the
/// outcome does not depend on the threads.
void runTasks(Machine &m, ArrayRef<Machine *> workers, int64_t numTasks,
              function_ref<void(size_t thread, int64_t task)> work);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_THREADS_H
