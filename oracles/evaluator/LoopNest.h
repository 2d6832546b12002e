//===- LoopNest.h - A structured op, as loops around its region -*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LOOPNEST_H
#define MISFOLD_ORACLES_EVALUATOR_LOOPNEST_H

#include "oracles/evaluator/numerics/FloatReduction.h"

#include "llvm/ADT/SmallBitVector.h"

namespace misfold {

/// A structured op with the sizes of its operands known. Both the naive and the
/// fast path run this.
struct LoopNest {
  Operation *op;
  /// The indexing map of each operand: the inputs, and then the outputs.
  ArrayRef<mlir::AffineMap> maps;
  size_t numInputs;
  /// The trip count of each loop.
  Shape sizes;
  /// For each output, set if it is to be bounded over all orders.
  SmallVector<std::optional<FloatReduction>, 1> reductions;
  /// The loops that need run only the rows of the machine's RowSample. May be
  /// null.
  const llvm::SmallBitVector *sparseLoops;

  mlir::Block &body() const { return op->getRegion(0).front(); }
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LOOPNEST_H
