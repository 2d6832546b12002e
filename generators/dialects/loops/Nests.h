//===- Nests.h - Builders for scf and affine loops and branches -----------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H

#include "generators/dialects/loops/Indexing.h"

namespace misfold {

using Values = SmallVector<Value>;

/// A range of `trips` iterations, usually with lower bound 0 and step 1.
Range drawRange(Program &p, int64_t trips);
/// A range of at most 8 iterations, possibly none.
Range drawRange(Program &p);
/// A short range in an integer type other than `index`. Its step may be so
/// large that it spans most of the type's values.
Range drawIntegerRange(Program &p);

enum class LoopKind : uint8_t {
  For,
  AffineFor,
  While,
  // The iterations of the kinds from here on may run concurrently.
  Parallel,
  AffineParallel,
  Forall
};
inline bool isParallel(LoopKind kind) { return kind >= LoopKind::Parallel; }

/// Emits a loop's body, given the induction variables of all enclosing loops
/// and the iter_args. Returns the values to yield.
using LoopBody = function_ref<Values(Counters, ValueRange)>;

/// Emits a perfect nest with a loop for each of `ranges`, inside the loops
/// `outer`, and returns its results. For a parallel `kind`, `inits` must be
/// empty.
Values loopNest(Program &p, LoopKind kind, Counters outer,
                ArrayRef<Range> ranges, ValueRange inits, LoopBody body);

struct ParallelReduction {
  /// The name of the arith op that combines two values.
  StringRef combiner;
  /// The initial value. `affine.parallel` has none, and uses only this type.
  Value init;
};
/// Emits an `scf.parallel` or an `affine.parallel`. `body` returns one value to
/// reduce for each of `reductions`.
Values reduceInParallel(Program &p, LoopKind kind, Counters outer,
                        ArrayRef<Range> ranges,
                        ArrayRef<ParallelReduction> reductions, LoopBody body);

/// Emits an `scf.forall` with the shared outputs `outputs`. `body` gets their
/// block arguments, and must emit the terminator.
Values forall(Program &p, Counters outer, ArrayRef<Range> ranges,
              ValueRange outputs,
              function_ref<void(Counters, ValueRange)> body);

/// An i1 to branch on. It is often an earlier condition or its negation, so
/// that branches can be merged or resolved.
Value drawCondition(Program &p, Counters counters);

/// Emits an `scf.if`, `affine.if`, `scf.index_switch` or `scf.execute_region`,
/// and returns its results. Calls `arm` to fill each arm; it must return values
/// with the types and sizes of `like`.
Values branch(Program &p, Counters counters, ValueRange like,
              function_ref<Values()> arm);

/// Records that each of `values` has the run-time sizes of its counterpart in
/// `like`. Returns `values`.
Values sizedLike(Program &p, ValueRange values, ValueRange like);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H
