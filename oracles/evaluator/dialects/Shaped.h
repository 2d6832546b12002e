//===- Shaped.h - What vectors, tensors and memrefs share -----------------===//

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

/// For an op whose result is its first operand under another type.
void passOn(Machine &m, Operation *op);

/// The element of `value` at `point`; a scalar is the same everywhere.
Element elementAt(Machine &m, Value value, Indices point);
/// A signed integer of `array`, which must be exact.
int64_t integerAt(Machine &m, const Array &array, Indices point);

/// Sets `result`, a scalar or of static sizes, to `element` of each point.
void define(Machine &m, Value result, function_ref<Element(Indices)> element);

/// A new array of the shaped `type`.
Array allocate(Machine &m, Type type, ValueRange dynamicSizes);
/// The same from all its sizes. A memref gets a layout that its type allows.
Array allocateSized(Machine &m, Type type, const Shape &sizes);

/// The array that an op writes for its destination operand `init`.
Array destination(Machine &m, Value init);

/// Frees the buffer of `view`, which must be the whole of one on the heap.
void deallocate(Machine &m, const Array &view);

/// The view of `source` that the offsets, sizes and strides of `op` select,
/// without the dimensions of size 1 that `sliceType` leaves out.
Array slice(Machine &m, const Array &source,
            mlir::OffsetSizeAndStrideOpInterface op,
            mlir::ShapedType sliceType);

/// Whether `position` is within the leading `sizes`.
bool isInside(Indices position, Indices sizes);

/// The view of the elements whose leading coordinates are `position`.
Array subarray(const Array &source, Indices position);

/// The view whose dimension i is dimension permutation[i] of `source`.
Array transposed(const Array &source, ArrayRef<int64_t> permutation);

/// Whether the elements follow each other in row-major order.
bool isContiguous(const Array &array);

/// The elements of `source`, in row-major order, under other sizes. It is a
/// view if `source` is contiguous.
Array reshape(Machine &m, const Array &source, const Shape &sizes);
/// The sizes that the 1-D array `shape` holds.
Shape sizesIn(Machine &m, Value shape);

/// The sizes of `expanded` with each group of dimensions multiplied together.
Shape collapseSizes(Indices expanded, mlir::ArrayAttr groups);

/// Checks that `collapsed` and `expanded` have the same elements.
bool requireReshape(Machine &m, Indices collapsed, Indices expanded,
                    mlir::ArrayAttr groups);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_SHAPED_H
