//===- DropOps.cpp - Drop ops whose results have no use -------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

void dropOps(Reduction &r) {
  SmallVector<Operation *> dropped;
  for (Operation *op : r.ops())
    if (op->use_empty() && !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
        r.take())
      dropped.push_back(op);
  for (Operation *op : dropped)
    op->erase();
  r.sweep();
}

} // namespace misfold
