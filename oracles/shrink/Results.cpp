//===- Results.cpp - Return fewer values, or earlier ones -----------------===//

#include "oracles/shrink/Reduction.h"

using namespace mlir;

namespace misfold {

void dropResults(Reduction &r) {
  Operation *exit = r.testCase.function().back().getTerminator();
  for (unsigned i = exit->getNumOperands(); i-- > 0;)
    if (r.take() && exit->getNumOperands() > 1)
      exit->eraseOperand(i);
  r.updateSignature();
  r.sweep();
}

/// Returns just one earlier value, which cuts off all the ops after it.
void returnEarlier(Reduction &r) {
  Operation *exit = r.testCase.function().back().getTerminator();
  for (Operation &op : llvm::reverse(r.body().without_terminator()))
    for (Value result : op.getResults())
      if (!isFree(&op) && r.take())
        exit->setOperands(result);
  r.updateSignature();
  r.sweep();
}

} // namespace misfold
