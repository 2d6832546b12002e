//===- RowSample.h - Evaluating a few rows of large results ---------------===//
//
// A kernel of a real model's size is too much for the evaluator. But a row of
// its result mostly needs only the same row of what is computed on the way.
// This follows that need backwards through the structured ops, which then skip
// their other iterations and leave those elements unknown. A mistake here can
// make a check weaker, but never wrong.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_ROWSAMPLE_H
#define MISFOLD_ORACLES_EVALUATOR_ROWSAMPLE_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SmallBitVector.h"

namespace misfold {

class RowSample {
public:
  explicit RowSample(mlir::func::FuncOp entry);

  /// The rows that are taken out of `size`, in order: the first, the last, and
  /// some between.
  Shape rows(int64_t size) const;

  /// For each loop of a structured op, or each dimension of a softmax, whether
  /// only rows() matter. Null if all do.
  const llvm::SmallBitVector *sparseLoops(Operation *op) const;

  /// The elements of one of the entry's results that are in the sample.
  Tensor of(const Tensor &result) const;

  /// Calls `visit` with each point of `sizes` that has one of rows() in each of
  /// the `sparse` dimensions.
  void forEachPoint(Machine &m, Indices sizes,
                    const llvm::SmallBitVector &sparse,
                    function_ref<void(Indices)> visit) const;
  /// Makes all other elements of `array` unknown.
  void forgetRest(Machine &m, const Array &array,
                  const llvm::SmallBitVector &sparse) const;

private:
  void need(Value value, const llvm::SmallBitVector &sparse);
  llvm::SmallBitVector sparseDims(Value value) const;
  void visit(Operation *op);

  int64_t count = 4;
  /// The dimensions in which no use of a tensor needs more than rows().
  llvm::DenseMap<Value, llvm::SmallBitVector> dims;
  llvm::DenseMap<Operation *, llvm::SmallBitVector> loops;
};

/// The dimensions that `map` takes straight from one of the `sparse` loops.
llvm::SmallBitVector sparseResults(mlir::AffineMap map,
                                   const llvm::SmallBitVector &sparse);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_ROWSAMPLE_H
