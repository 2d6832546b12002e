//===- Bodies.h - What loops and branches compute -------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_LOOPS_BODIES_H
#define MISFOLD_GENERATORS_DIALECTS_LOOPS_BODIES_H

#include "generators/dialects/loops/Nests.h"

namespace misfold {

/// An index, computed from the counters and from small numbers.
Value drawAffineIndex(Program &p, Counters counters);

/// A scalar of `type` that most often depends on the counters.
Value drawTerm(Program &p, Counters counters, Type type);

/// Scalars and tensors for a loop to carry, or for a branch to replace.
Values drawCarried(Program &p, unsigned tensorPercent);

/// New values with the types and sizes of `values`: what one iteration, or one
/// arm of a branch, makes of them.
Values advance(Program &p, Counters counters, ValueRange values);

/// Whether the region that is being built may hold further loops and branches.
bool mayNest(Program &p, Counters counters);

/// Runs some rule of any table in the region that is being built, as
/// Program::nested does.
Value runSomeRule(Program &p);

/// The offsets, sizes and strides of a part of a tensor.
struct Tile {
  SmallVector<mlir::OpFoldResult> offsets, sizes, strides;
  /// Those of the part, which may have a lower rank.
  Dims dims;

  Value extractFrom(Program &p, Value tensor) const;
  Value insertInto(Program &p, Value tensor, Value part) const;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_LOOPS_BODIES_H
