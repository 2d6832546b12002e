//===- Pool.h - Runs jobs in parallel worker processes --------------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_POOL_H
#define MISFOLD_COMPILER_ISOLATION_POOL_H

#include "compiler/isolation/Worker.h"

namespace misfold {

/// A fixed number of slots, each of which runs one request at a time in a
/// Worker. A slot forks its worker for its first request, and keeps that worker
/// until it dies or is retired.
class WorkerPool {
public:
  /// `handler` and `megabytes` are as for Worker, and `timeLimit` as for
  /// CrashContext.
  WorkerPool(unsigned size, Worker::Handler handler, double timeLimit,
             unsigned megabytes = 4096);

  /// Returns the request for an idle slot, or nullopt to leave it idle for now.
  using NextRequest =
      function_ref<Expected<std::optional<json::Value>>(unsigned slot)>;
  using OnReply = function_ref<Error(unsigned slot, Reply reply)>;

  /// Feeds the slots until all are idle and `next` has no request for any, or
  /// until a callback fails or calls abandon(). While a slot is busy, `onTick`
  /// is called after each round of replies, and at least ten times a second.
  Error run(NextRequest next, OnReply onReply,
            function_ref<Error()> onTick = nullptr);

  bool hasWorker(unsigned slot) const { return bool(slots[slot].worker); }
  /// Kills the slot's worker, so that its next request gets a fresh process.
  void retire(unsigned slot) { slots[slot] = {}; }
  /// Sets CrashContext::shouldStopEarly in all workers, including those forked
  /// later.
  void askToStopEarly();
  /// Kills all workers, drops their replies, and makes run() return.
  void abandon();

private:
  struct Slot {
    std::unique_ptr<Worker> worker;
    bool isBusy = false;
  };

  void send(Slot &slot, const json::Value &request);

  std::vector<Slot> slots;
  Worker::Handler handler;
  double timeLimit;
  unsigned megabytes;
  bool isHurried = false, isAbandoned = false;
};

/// Runs `job` for each number below `count` on a pool of `workers`, each job in
/// a fresh process. `consume` gets the replies in the order of their numbers.
void runInWorkers(size_t count, unsigned workers, double timeLimit,
                  function_ref<json::Value(size_t)> job,
                  function_ref<void(size_t, Reply)> consume);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_POOL_H
