//===- Nests.h - Loops and branches of every kind -------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H

#include "generators/dialects/loops/Indexing.h"

namespace misfold {

using Values = SmallVector<Value>;

/// A range of `trips` values: most often from 0, by 1.
Range drawRange(Program &p, int64_t trips);
/// A few trips, or one, or none.
Range drawRange(Program &p);
/// The same in an integer type, perhaps over most of its values.
Range drawIntegerRange(Program &p);

enum class LoopKind : uint8_t {
  For,
  AffineFor,
  While,
  // Iterations of these may run at once.
  Parallel,
  AffineParallel,
  Forall
};
inline bool isParallel(LoopKind kind) { return kind >= LoopKind::Parallel; }

/// Takes all the counters, and the carried values, to what the loop yields.
using LoopBody = function_ref<Values(Counters, ValueRange)>;

/// A perfect nest inside the loops of `outer`. A parallel one carries nothing.
Values loopNest(Program &p, LoopKind kind, Counters outer,
                ArrayRef<Range> ranges, ValueRange inits, LoopBody body);

struct ParallelReduction {
  /// An arith op.
  StringRef combiner;
  /// An `affine.parallel` takes only its type.
  Value init;
};
/// An `scf.parallel` or an `affine.parallel`, whose body gives the terms.
Values reduceInParallel(Program &p, LoopKind kind, Counters outer,
                        ArrayRef<Range> ranges,
                        ArrayRef<ParallelReduction> reductions, LoopBody body);

/// An `scf.forall`. `body` gets the shared outputs, and emits the terminator.
Values forall(Program &p, Counters outer, ArrayRef<Range> ranges,
              ValueRange outputs,
              function_ref<void(Counters, ValueRange)> body);

/// An i1, which later branches may test again.
Value drawCondition(Program &p, Counters counters);

/// An op that runs one of its regions. `arm` builds each, and gives values with
/// the types and sizes of `like`.
Values branch(Program &p, Counters counters, ValueRange like,
              function_ref<Values()> arm);

/// Notes that `values` have the sizes of `like`, and returns them.
Values sizedLike(Program &p, ValueRange values, ValueRange like);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_NESTS_H
