//===- Results.cpp - Return fewer values, or earlier ones -----------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace misfold {

/// A function with side effects is worth running even with no results.
static bool hasEffects(FunctionOpInterface function) {
  return !llvm::all_of(function.getFunctionBody().getOps(),
                       [](Operation &op) { return isMemoryEffectFree(&op); });
}

void dropResults(Reduction &r) {
  FunctionOpInterface function = r.testCase.function();
  unsigned fewest = hasEffects(function) ? 0 : 1;
  for (unsigned i = function.getNumResults(); i-- > 0;) {
    if (!r.take() || function.getNumResults() <= fewest)
      continue;
    for (Operation *exit : exitsOf(function))
      exit->eraseOperand(i);
    (void)function.eraseResult(i);
  }
  r.sweep();
}

/// Makes the entry function return only one intermediate value, so that the ops
/// after that value become dead.
void returnEarlier(Reduction &r) {
  for (Operation &op : llvm::reverse(r.body().without_terminator()))
    for (Value result : op.getResults())
      if (!isUncounted(&op) && r.take())
        for (Operation *exit : exitsOf(r.testCase.function()))
          exit->setOperands(result);
  r.updateSignature();
  r.sweep();
}

/// Replaces one returned value with an operand of its defining op. The other
/// results stay.
void returnOperands(Reduction &r) {
  SmallVector<Operation *> exits = exitsOf(r.testCase.function());
  if (exits.size() != 1)
    return;
  for (OpOperand &result : exits.front()->getOpOperands())
    if (Operation *producer = result.get().getDefiningOp())
      for (Value operand : producer->getOperands())
        if (operand.getDefiningOp() && !isUncounted(operand.getDefiningOp()) &&
            r.take())
          result.set(operand);
  r.updateSignature();
  r.sweep();
}

} // namespace misfold
