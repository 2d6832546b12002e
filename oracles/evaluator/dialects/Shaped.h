//===- Shaped.h - What tensors and memrefs share --------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_SHAPED_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_SHAPED_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace misfold {

/// `tensor.dim` and `memref.dim`.
void dimension(Machine &m, Operation *op);
/// `tensor.rank` and `memref.rank`.
void rank(Machine &m, Operation *op);
/// `tensor.extract` and `memref.load`.
void loadElement(Machine &m, Operation *op);

/// A new array of the shaped `type`.
Array allocate(Machine &m, Type type, ValueRange dynamicSizes);

/// Frees the buffer of `view`, which must be the whole of one on the heap.
void deallocate(Machine &m, const Array &view);

/// The view of `source` that the offsets, sizes and strides of `op` select,
/// without the dimensions of size 1 that `sliceType` leaves out.
Array slice(Machine &m, const Array &source,
            mlir::OffsetSizeAndStrideOpInterface op,
            mlir::ShapedType sliceType);

/// The sizes of `expanded` with each group of dimensions multiplied together.
Shape collapseSizes(Indices expanded, mlir::ArrayAttr groups);

/// Checks that `collapsed` and `expanded` have the same elements.
bool requireReshape(Machine &m, Indices collapsed, Indices expanded,
                    mlir::ArrayAttr groups);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_SHAPED_H
