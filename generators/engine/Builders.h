//===- Builders.h - The ops that all families build from ------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_BUILDERS_H
#define MISFOLD_GENERATORS_ENGINE_BUILDERS_H

#include "generators/engine/Operands.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace misfold {

using Groups = SmallVector<mlir::ReassociationIndices>;

inline Type elementOf(Value value) { return mlir::getElementTypeOrSelf(value); }

/// The entries of `dims` at `positions`, in that order.
Dims select(ArrayRef<Dim> dims, Indices positions);
/// The numbers below `size` that are not in `positions`.
Shape complement(size_t size, Indices positions);

/// `entries`, in another order with a chance of `percent`.
Shape maybeShuffled(Program &p, const Shape &entries, unsigned percent = 35);

/// Groups `rank` dimensions so that `d` and `d` + 1 are one.
Groups joining(size_t rank, int64_t d);

/// `tensor` with the static and dynamic sizes of `dims`, cast if need be.
Value castTo(Program &p, Value tensor, const Dims &dims);
Value emptyTensor(Program &p, const Dims &dims, Type element);
/// A `linalg.fill` of `scalar`.
Value filled(Program &p, const Dims &dims, Value scalar);
Value transposed(Program &p, Value tensor, const Shape &permutation);
/// `tensor` repeated along the `added` dimensions of `dims`.
Value broadcasted(Program &p, Value tensor, const Dims &dims,
                  const Shape &added);
Value collapsed(Program &p, Value tensor, const Groups &groups);
Value expanded(Program &p, Value tensor, const Groups &groups,
               const Dims &dims);

/// A tensor of `dims`, as a slice, transpose, broadcast, reshape, cast or
/// concatenation of what `source` makes.
Value throughLayoutOp(Program &p, const Dims &dims,
                      function_ref<Value(const Dims &)> source);

/// An element type that a named linalg op can cast `source` to; most often
/// `source` itself.
Type drawCastTarget(Program &p, Type source);
/// An element type that a named linalg op can cast to `target`; most often
/// `usual`.
Type drawCastSource(Program &p, Type target, Type usual);
/// The attributes of a named op whose casts are signed or unsigned.
SmallVector<mlir::NamedAttribute> drawCastAttribute(Program &p);

/// An operand of a `linalg.generic`.
struct Access {
  Value value;
  mlir::AffineMap map;
};

/// The map from `loopCount` loops to the listed ones.
mlir::AffineMap loopMap(Program &p, size_t loopCount, Indices loops);

/// Takes the arguments of a linalg region to what it yields.
using Body = function_ref<SmallVector<Value>(ValueRange)>;

/// Gives `op` a region that has an argument for each of its operands.
void buildLinalgBody(Program &p, Operation *op, Body body);

struct Loop {
  Value lower, upper, step;
};

/// An `scf.parallel` of `loops`, which reduces `init` and each
/// point's `term` by the arith op `combiner`.
Value reducedInParallel(Program &p, StringRef combiner, Value init,
                        ArrayRef<Loop> loops,
                        function_ref<Value(ValueRange)> term);

/// A loop that no output's map uses is a reduction.
SmallVector<Value> generic(Program &p, ArrayRef<Access> inputs,
                           ArrayRef<Access> outputs, Body body);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_BUILDERS_H
