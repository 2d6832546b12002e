//===- Reduction.cpp - What a shrink step works with ----------------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

/// A named linalg op's region is not printed, so a change to it would be lost.
static bool isImplicit(Operation *op) {
  Operation *parent = op->getParentOp();
  return isa<linalg::LinalgOp>(parent) &&
         !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(parent);
}

SmallVector<Operation *> Reduction::ops() const {
  SmallVector<Operation *> all;
  testCase.function().getFunctionBody().walk([&](Operation *op) {
    if (!isImplicit(op))
      all.push_back(op);
  });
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
