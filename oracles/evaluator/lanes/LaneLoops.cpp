//===- LaneLoops.cpp - The fast path for structured ops -------------------===//

#include "oracles/evaluator/lanes/LaneLoops.h"
#include "oracles/evaluator/lanes/BlockRunner.h"
#include "oracles/evaluator/lanes/Threads.h"

using namespace mlir;

namespace misfold {

int64_t stepsOnLanes(Block &body, double points, double outputs) {
  int64_t ticks = 1;
  for (Operation &op : body)
    ticks += ticksOf(&op);
  // Each pass over a block of outputs has a fixed cost, which weighs more if
  // there are too few outputs to fill the block.
  double perBlock =
      points / std::min<double>(outputs, maxColumnLanes) * ticksPerStep;
  double perOutput = points > outputs ? ticksPerStep : ticksPerStep / 8;
  return int64_t(std::min(
      (points * double(ticks) + perBlock + outputs * perOutput) / ticksPerStep,
      0x1p62));
}

static void runBlocks(Machine &m, const LanePlan &plan, int64_t steps) {
  int64_t numBlocks =
      llvm::divideCeilSigned(numElements(plan.outerSizes), plan.blockSize);
  // Each thread holds all the terms of its block.
  int64_t affordable =
      maxDenseElements / numElements(plan.innerSizes) / plan.blockSize;
  std::deque<BlockRunner> runners;
  SmallVector<Machine *> workers(std::min<int64_t>(
      {int64_t(countThreads(steps)), numBlocks, 1 + affordable}));
  for (Machine *&worker : workers)
    worker = &runners.emplace_back(m, plan).machine();
  runTasks(m, workers, numBlocks,
           [&](size_t thread, int64_t block) { runners[thread].run(block); });
}

bool runOnLanes(Machine &m, const LoopNest &nest) {
  if (m.failed() || m.observer || m.kernel ||
      numElements(nest.sizes) < std::max<int64_t>(m.leastPointsForLanes, 1))
    return false;
  std::optional<LanePlan> plan = makePlan(m, nest);
  if (!plan)
    return false;

  auto outputs = double(numElements(plan->outerSizes));
  int64_t steps = stepsOnLanes(
      nest.body(), outputs * double(numElements(plan->innerSizes)), outputs);
  ValueRange inits = nest.op->getOperands().drop_front(nest.numInputs);
  m.prepaySteps(steps);
  for (auto [init, map] :
       llvm::zip_equal(inits, nest.maps.drop_front(nest.numInputs))) {
    Array &result = plan->results.emplace_back(
        m.allocate(m.array(init).type, m.array(init).sizes));
    // The rows that a sample skips keep this value.
    m.fill(result, Element::unknown());
    if (!m.edit(*result.buffer))
      return true;
    plan->targets.push_back(*addressingOf(result, map, nest.sizes));
  }
  runBlocks(m, *plan, steps);
  for (auto [i, init, result] : llvm::enumerate(inits, plan->results)) {
    if (isa<TensorType>(init.getType()))
      m.set(nest.op->getResult(i), result);
    else
      m.copy(result, m.array(init));
  }
  return true;
}

} // namespace misfold
