//===- Workgroup.h - The threads of a GPU block ---------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_WORKGROUP_H
#define MISFOLD_ORACLES_EVALUATOR_WORKGROUP_H

#include "oracles/evaluator/Machine.h"

#include <ucontext.h>

namespace misfold {

/// Runs the threads of a block in turn, each until it ends or has to wait for
/// the others. The machine is recursive, so one that may wait has its own
/// stack.
class Workgroup {
public:
  /// That of NVIDIA's GPUs.
  static constexpr int64_t subgroupSize = 32;

  /// Sizes and positions are in the order x, y, z. Only if `mayMeet` can the
  /// threads call meet().
  Workgroup(Machine &machine, Shape gridSize, Shape blockSize, bool mayMeet);
  Workgroup(const Workgroup &) = delete;
  ~Workgroup();

  /// Calls `body` for each thread of the block at `position`.
  void run(Shape position, function_ref<void()> body);

  /// Who meets. The whole block's meeting also orders its accesses.
  enum Scope : uint8_t { Subgroup, Block };

  /// Waits at `op` for the other threads of `scope`, and returns what each has
  /// brought; nothing for one that has not come.
  std::vector<std::optional<Element>> meet(Operation *op, Scope scope,
                                           const Element &value);

  const Shape gridSize, blockSize;
  Shape blockId;
  /// Of the thread that is running; x varies fastest.
  int64_t threadNumber = 0;
  Shape threadId() const;

private:
  struct Thread {
    ucontext_t context{};
    void *stack = nullptr;
    bool hasEnded = false;
    /// Where it waits, and with what. `op` is null once it may go on.
    Operation *op = nullptr;
    Scope scope = Block;
    Element value;
    std::vector<std::optional<Element>> met;
  };

  static void start();
  void runInterleaved(ParallelScope &scope);
  bool release(MutableArrayRef<Thread> group, Scope scope);

  Machine &machine;
  Workgroup *outer;
  /// Empty unless they may meet.
  std::vector<Thread> threads;
  function_ref<void()> threadBody;
  ucontext_t scheduler{};
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_WORKGROUP_H
