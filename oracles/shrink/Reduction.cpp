//===- Reduction.cpp - What a shrink step works with ----------------------===//

#include "oracles/shrink/Reduction.h"

using namespace mlir;

namespace misfold {

SmallVector<Operation *> Reduction::ops() const {
  SmallVector<Operation *> all;
  testCase.function().getFunctionBody().walk(
      [&](Operation *op) { all.push_back(op); });
  return all;
}

void Reduction::updateSignature() const {
  FunctionOpInterface function = testCase.function();
  Operation *exit = function.back().getTerminator();
  function.setType(FunctionType::get(function.getContext(),
                                     body().getArgumentTypes(),
                                     exit->getOperandTypes()));
}

llvm::DenseSet<Operation *> Reduction::findUnused() const {
  llvm::DenseSet<Operation *> unused;
  for (Operation *op : ops())
    if (op->use_empty())
      unused.insert(op);
  return unused;
}

void Reduction::sweep() {
  for (bool erased = true; erased;) {
    erased = false;
    for (Operation *op : ops()) {
      if (op->getNumResults() > 0 && op->use_empty() &&
          !unusedBefore.contains(op)) {
        op->erase();
        erased = true;
      }
    }
  }
}

} // namespace misfold
