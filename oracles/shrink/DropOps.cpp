//===- DropOps.cpp - Drop ops whose results have no use -------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

/// An unregistered op does not say whether it is a terminator.
static bool endsBlock(Operation *op) {
  return op->mightHaveTrait<mlir::OpTrait::IsTerminator>() &&
         op == &op->getBlock()->back();
}

void dropOps(Reduction &r) {
  SmallVector<Operation *> dropped;
  for (Operation *op : r.ops())
    if (op->use_empty() && !endsBlock(op) && r.take())
      dropped.push_back(op);
  for (Operation *op : dropped)
    op->erase();
  r.sweep();
}

/// Drops functions, globals and schedules, and what a nested module holds.
void dropSymbols(Reduction &r) {
  for (Operation *op : r.unreached()) {
    if (!op->use_empty())
      continue;
    if (auto nested = dyn_cast<ModuleOp>(op))
      for (Operation &inner : llvm::make_early_inc_range(nested.getOps()))
        if (inner.use_empty() && r.take())
          inner.erase();
    if (r.take())
      op->erase();
  }
}

} // namespace misfold
