//===- Threads.cpp - Shares one op among threads --------------------------===//

#include "oracles/evaluator/lanes/Threads.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <thread>

namespace misfold {

/// One more thread is started for each so many steps.
static constexpr int64_t stepsPerThread = 500'000;
static constexpr int64_t maxThreads = 16;

size_t countThreads(int64_t steps) {
  if (steps < stepsPerThread)
    return 1;
  return std::min<int64_t>(
      {1 + steps / stepsPerThread, maxThreads,
       llvm::hardware_concurrency().compute_thread_count()});
}

void runTasks(Machine &m, ArrayRef<Machine *> workers, int64_t numTasks,
              function_ref<void(size_t, int64_t)> work) {
  // The workers count the lanes that their kernels leave to the naive code.
  // That work belongs to a large op, and so has the higher limit.
  for (Machine *worker : workers)
    worker->estimatedSteps = StepLimit::forForeseen();
  std::atomic<int64_t> next = 0;
  Shape failedAt(workers.size(), INT64_MAX);
  auto takeTasks = [&](size_t thread) {
    for (int64_t task = next++; task < numTasks; task = next++) {
      work(thread, task);
      if (workers[thread]->failed()) {
        failedAt[thread] = task;
        next = numTasks;
      }
    }
  };
  if (!m.failed()) {
    // No thread outlives the op, since misfold forks.
    std::vector<std::jthread> threads;
    for (size_t thread = 1; thread < workers.size(); ++thread)
      threads.emplace_back(takeTasks, thread);
    takeTasks(0);
  }
  m.adoptFailure(*workers[llvm::min_element(failedAt) - failedAt.begin()]);
  for (Machine *worker : workers)
    m.prepaySteps(worker->now());
}

} // namespace misfold
