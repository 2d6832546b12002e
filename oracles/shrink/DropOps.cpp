//===- DropOps.cpp - Drop unused ops and symbols --------------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

/// Whether `op` must be kept as a terminator. An unregistered op has no traits,
/// so one at the end of a block is assumed to be a terminator.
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

/// Drops the functions, globals and transform scripts that the entry function
/// does not refer to. The ops of a nested module are dropped one by one.
void dropSymbols(Reduction &r) {
  for (Operation *op : r.unreachableSymbols()) {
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
