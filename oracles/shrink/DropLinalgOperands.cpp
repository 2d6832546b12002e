//===- DropLinalgOperands.cpp - Drop a generic's unused inputs ------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

void dropLinalgOperands(Reduction &r) {
  for (Operation *op : r.ops()) {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    if (!generic)
      continue;
    for (unsigned i = generic.getInputs().size(); i-- > 0;) {
      if (!generic.getBody()->getArgument(i).use_empty() || !r.take())
        continue;
      SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
      maps.erase(maps.begin() + i);
      generic.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
      generic.getInputsMutable().erase(i);
      generic.getBody()->eraseArgument(i);
    }
  }
  r.sweep();
}

} // namespace misfold
