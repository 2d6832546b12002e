//===- RowSample.h - Evaluating a few rows of large results ---------------===//
//
// A kernel with the sizes of a real model is too slow to evaluate in full, so
// we check only a few rows of its results. A result row usually depends on just
// the same row of each intermediate tensor. RowSample propagates the rows that
// are needed backwards through the structured ops, which then skip their other
// iterations and mark the skipped elements as unknown. So a mistake in this
// analysis can weaken a check, but never cause a false alarm.
//
// A dimension or loop is called "sparse" if only the indices in rows() are
// needed. This has nothing to do with sparse tensors.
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
  /// With a `tile` size, samples the rows on both sides of each multiple of it.
  /// Without one, samples only a few rows of each dimension.
  explicit RowSample(mlir::func::FuncOp entry, int64_t tile = 0);

  /// The sampled indices of a dimension of `size`, in ascending order: the
  /// first, the last, and some in between.
  Shape rows(int64_t size) const;

  /// One bit for each loop of the structured or attention op `op`, or each
  /// dimension of a softmax, set if it is sparse. Null if `op` must be computed
  /// in full.
  const llvm::SmallBitVector *sparseLoops(Operation *op) const;

  /// How many elements of `result`, a result of the entry function, are unknown
  /// and outside the sample.
  int64_t countSkipped(const Tensor &result) const;

  /// Calls `visit` with each point of `sizes` whose index in every `sparse`
  /// dimension is among rows().
  void forEachPoint(Machine &m, Indices sizes,
                    const llvm::SmallBitVector &sparse,
                    function_ref<void(Indices)> visit) const;
  /// Sets the elements of `array` that forEachPoint() skips to unknown.
  void markSkippedUnknown(Machine &m, const Array &array,
                          const llvm::SmallBitVector &sparse) const;

private:
  /// Records a use of `value` that reads only rows() in the `sparse`
  /// dimensions. An empty `sparse` means that the use may read every element.
  void need(Value value, const llvm::SmallBitVector &sparse);
  llvm::SmallBitVector sparseDims(Value value) const;
  void visit(mlir::Block &body);
  void visit(Operation *op);

  int64_t tile;
  /// The number of indices sampled from each sparse dimension, without a tile.
  int64_t count = 4;
  /// For each tensor, the dimensions that are sparse in all of its uses.
  llvm::DenseMap<Value, llvm::SmallBitVector> dims;
  llvm::DenseMap<Operation *, llvm::SmallBitVector> loops;
  /// The bodies of the entry and of the functions that it calls.
  llvm::SmallPtrSet<mlir::Block *, 4> visited;
};

/// One bit for each result of `map`, set if that result is exactly one of the
/// `sparse` loops.
llvm::SmallBitVector sparseResults(mlir::AffineMap map,
                                   const llvm::SmallBitVector &sparse);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_ROWSAMPLE_H
