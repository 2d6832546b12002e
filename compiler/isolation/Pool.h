//===- Pool.h - Jobs in parallel, each in a process of its own ------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_POOL_H
#define MISFOLD_COMPILER_ISOLATION_POOL_H

#include "compiler/isolation/Worker.h"

namespace misfold {

/// Runs `job` for each number below `count`, up to `workers` at a time, and
/// hands the replies to `consume` in order.
void runInWorkers(size_t count, unsigned workers, double timeLimit,
                  function_ref<json::Value(size_t)> job,
                  function_ref<void(size_t, Reply)> consume);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_POOL_H
