//===- DropLinalgOperands.cpp - Drop a generic's unused operands ----------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

/// Erases the indexing map and the block argument of operand `number`. The
/// caller erases the operand itself.
static void forgetOperand(linalg::GenericOp op, unsigned number) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.erase(maps.begin() + number);
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  op.getBody()->eraseArgument(number);
}

static void dropInputs(Reduction &r, linalg::GenericOp op) {
  for (unsigned i = op.getInputs().size(); i-- > 0;) {
    if (op.getBody()->getArgument(i).use_empty() && r.take()) {
      forgetOperand(op, i);
      op.getInputsMutable().erase(i);
    }
  }
}

static void dropOutputs(Reduction &r, linalg::GenericOp op) {
  for (unsigned i = op.getNumResults(); i-- > 0 && op.getNumResults() > 1;) {
    unsigned number = op.getInputs().size() + i;
    if (!op.getResult(i).use_empty() ||
        !op.getBody()->getArgument(number).use_empty() || !r.take())
      continue;
    forgetOperand(op, number);
    op.getOutputsMutable().erase(i);
    op.getBody()->getTerminator()->eraseOperand(i);
    op = cast<linalg::GenericOp>(eraseResult(op, i));
  }
}

void dropLinalgOperands(Reduction &r) {
  for (Operation *op : r.ops()) {
    if (auto generic = dyn_cast<linalg::GenericOp>(op)) {
      dropInputs(r, generic);
      dropOutputs(r, generic);
    }
  }
  r.sweep();
}

} // namespace misfold
