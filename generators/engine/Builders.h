//===- Builders.h - Helpers that emit common tensor and linalg ops --------===//
//
// Each helper also records the run-time sizes of its result in the Program.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_BUILDERS_H
#define MISFOLD_GENERATORS_ENGINE_BUILDERS_H

#include "generators/engine/Operands.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace misfold {

/// The reassociation groups of a `collapse_shape` or an `expand_shape`.
using Groups = SmallVector<mlir::ReassociationIndices>;

inline Type elementOf(Value value) { return mlir::getElementTypeOrSelf(value); }

/// The entries of `dims` at `positions`, in that order.
Dims select(ArrayRef<Dim> dims, Indices positions);
/// The numbers below `size` that are not in `positions`.
Shape complement(size_t size, Indices positions);

/// Returns `entries`, shuffled with a probability of `percent` in 100.
Shape maybeShuffled(Program &p, const Shape &entries, unsigned percent = 35);

/// The reassociation of `rank` dimensions that merges dimensions `d` and `d` +
/// 1 and leaves the others alone.
Groups groupsMerging(size_t rank, int64_t d);

/// Returns `tensor` with the dimensions that are dynamic in `dims` dynamic, and
/// the others static. Emits a `tensor.cast` only if the type changes.
Value castTo(Program &p, Value tensor, const Dims &dims);
Value emptyTensor(Program &p, const Dims &dims, Type element);
/// A `linalg.fill` of a new `tensor.empty` with `scalar`.
Value filled(Program &p, const Dims &dims, Value scalar);
Value transposed(Program &p, Value tensor, const Shape &permutation);
/// A `linalg.broadcast` of `tensor` to `dims`. `added` lists the positions in
/// `dims` that `tensor` lacks.
Value broadcasted(Program &p, Value tensor, const Dims &dims,
                  const Shape &added);
Value collapsed(Program &p, Value tensor, const Groups &groups);
Value expanded(Program &p, Value tensor, const Groups &groups,
               const Dims &dims);

/// Builds a tensor of `dims` as a random slice, transpose, broadcast, reshape,
/// cast or concatenation. Calls `source` to build each operand of that op, with
/// the dimensions that the operand needs.
Value throughLayoutOp(Program &p, const Dims &dims,
                      function_ref<Value(const Dims &)> source);

/// An element type that a named linalg op can cast its inputs to from `source`;
/// usually `source` itself.
Type drawCastTarget(Program &p, Type source);
/// An element type that a named linalg op can cast its inputs from to `target`;
/// most of the time, `usual`.
Type drawCastSource(Program &p, Type target, Type usual);
/// Either `cast = cast_unsigned` for a named linalg op, or no attribute, which
/// means signed casts.
SmallVector<mlir::NamedAttribute> drawCastAttribute(Program &p);

/// An operand of a `linalg.generic`, with its indexing map.
struct Access {
  Value value;
  mlir::AffineMap map;
};

/// The indexing map that has `loopCount` dimensions and whose results are the
/// dimensions `loops`. For 3 and {2, 0}, that is (d0, d1, d2) -> (d2, d0).
mlir::AffineMap loopMap(Program &p, size_t loopCount, Indices loops);

/// Emits the body of a linalg op, given its block arguments. Returns the values
/// to yield.
using Body = function_ref<SmallVector<Value>(ValueRange)>;

/// Fills the region of the linalg op `op` with a block that has a scalar
/// argument for each operand, the ops of `body`, and a `linalg.yield`.
void buildLinalgBody(Program &p, Operation *op, Body body);

/// The bounds and the step of an scf loop.
struct Loop {
  Value lower, upper, step;
};

/// Emits an `scf.parallel` over `loops` and returns its result. `term` gets the
/// induction variables and emits the value of one iteration. The arith op named
/// `combiner` reduces these values, starting from `init`.
Value reducedInParallel(Program &p, StringRef combiner, Value init,
                        ArrayRef<Loop> loops,
                        function_ref<Value(ValueRange)> term);

/// Emits a `linalg.generic` and returns its results. A loop is a reduction if
/// the last output's map does not use it, and parallel otherwise.
SmallVector<Value> generic(Program &p, ArrayRef<Access> inputs,
                           ArrayRef<Access> outputs, Body body);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_BUILDERS_H
