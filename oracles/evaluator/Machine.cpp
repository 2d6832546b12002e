//===- Machine.cpp - The interpreter's failures and control flow ----------===//

#include "oracles/evaluator/Machine.h"

#include "oracles/evaluator/Boundary.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/StepLimit.h"
#include "oracles/evaluator/dialects/Triton.h"
#include "oracles/evaluator/numerics/Narrowing.h"
#include "oracles/evaluator/parallel/Kernel.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

static constexpr int maxCallDepth = 200;
/// The limit on nested regions, summed over all active calls. The evaluator
/// recurses for each region, so this keeps it from overflowing its own stack.
static constexpr int maxRegionDepth = 1500;

void Machine::fail(Verdict verdict, const Twine &reason, Cause cause) {
  if (failed())
    return;
  firstFailure = {.verdict = verdict, .reason = reason.str(), .cause = cause};
  if (currentOp) {
    firstFailure->op = currentOp->getName().getStringRef();
    firstFailure->reason.insert(0, firstFailure->op + ": ");
  }
}

bool Machine::requireExact(const Element &element) {
  if (element.state() == Element::State::Unknown)
    fail(Verdict::Inconclusive,
         "depends on a value that may differ between correct implementations");
  else if (!element.isExact())
    fail(Verdict::Undefined, "depends on a value that is " + element.str({}));
  return !failed();
}

bool Machine::chargeSteps(int64_t steps) {
  int64_t maxSteps = stepLimit();
  stepsTaken += std::min(steps, maxSteps + 1);
  if (stepsTaken > maxSteps)
    failAtStepLimit();
  return !failed();
}

void Machine::failAtStepLimit() {
  fail(Verdict::Unsupported,
       formatv("the evaluation takes over {0:N} steps", stepLimit()),
       Cause::StepLimit);
}

void Machine::run(Operation *op) {
  llvm::SaveAndRestore current(currentOp, op);
  // Between the ops that it runs, the generator may erase others.
  if (regionDepth == 0)
    definitions.clear();
  if (opObserver)
    opObserver(*this, op);
  const Semantics *&semantics = semanticsCache[op->getName()];
  if (!semantics)
    semantics = OpTable::get().lookup(op);
  if (!semantics)
    runUsersOp(op);
  else if (chargeSteps(1) && mayBeNarrowed(*this, op))
    runInEitherWidth(*this, op, *semantics);
  else if (!failed())
    semantics->run(*this, op);
  if (kernel && profile() && !failed()) {
    checkHints(*this, op);
    widenSumOfDot(*this, op);
  }
}

void Machine::runAs(Operation *op, function_ref<void()> work) {
  llvm::SaveAndRestore current(currentOp, op);
  work();
}

Data Machine::run(Region &region, Data arguments) {
  llvm::SaveAndRestore depth(regionDepth, regionDepth + 1);
  if (regionDepth > maxRegionDepth)
    fail(Verdict::Unsupported,
         formatv("regions nest over {0:N} deep", maxRegionDepth));
  if (region.empty())
    fail(Verdict::Unsupported, "a region is empty");
  if (failed())
    return {};
  Block *block = &region.front();
  set(block->getArguments(), std::exchange(arguments, {}));
  auto dropDeadOperands = [&](Operation &op) {
    for (Value operand : op.getOperands())
      if (isa<RankedTensorType>(operand.getType()) && diesAt(operand, &op))
        values.erase(operand);
  };
  while (chargeSteps(1)) {
    for (Operation &op : *block) {
      if (&op == &block->back() && op.getNumSuccessors() == 0 &&
          OpTable::get().leavesRegion(op.getName().getStringRef())) {
        Data yielded = get(op.getOperands());
        dropDeadOperands(op);
        return yielded;
      }
      run(&op);
      if (failed())
        return {};
      // A branch may have just set its own operands, as block arguments.
      if (!nextBlock)
        dropDeadOperands(op);
    }
    block = std::exchange(nextBlock, nullptr);
    if (!block)
      break;
  }
  return {};
}

Element Machine::runAt(Region &region, Indices point) {
  Data coordinates;
  for (int64_t index : point)
    coordinates.emplace_back(Element::index(index));
  Data yielded = run(region, coordinates);
  return failed() ? Element::poison() : std::get<Element>(yielded.front());
}

Data Machine::call(Operation *function, ArrayRef<Datum> arguments) {
  llvm::SaveAndRestore depth(callDepth, callDepth + 1);
  if (auto declared = cast<FunctionOpInterface>(function);
      declared.isExternal())
    return callExternal(*this, declared, arguments);
  if (callDepth > maxCallDepth)
    fail(Verdict::Unsupported,
         formatv("calls nest over {0} deep", maxCallDepth));
  if (failed())
    return {};
  auto callerValues = std::exchange(values, decltype(values)());
  auto callerBuffers = std::exchange(stackBuffers, {});
  Data results = run(function->getRegion(0), Data(arguments));
  for (const auto &buffer :
       std::exchange(stackBuffers, std::move(callerBuffers)))
    buffer->isFreed = true;
  values = std::move(callerValues);
  return results;
}

void Machine::swapActivation(Activation &other) {
  std::swap(values, other.values);
  std::swap(stackBuffers, other.stackBuffers);
  std::swap(parallelScopes, other.parallelScopes);
  std::swap(iteration, other.iteration);
  std::swap(currentOp, other.currentOp);
  std::swap(callDepth, other.callDepth);
  std::swap(regionDepth, other.regionDepth);
}

void Machine::jump(Block *block, ValueRange arguments) {
  set(block->getArguments(), get(arguments));
  nextBlock = block;
}

} // namespace misfold
