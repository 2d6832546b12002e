//===- Shrink.h - Reduce a failing case to a small reproducer -------------===//

#ifndef MISFOLD_ORACLES_SHRINK_SHRINK_H
#define MISFOLD_ORACLES_SHRINK_SHRINK_H

#include "compiler/CompilerSet.h"
#include "ir/case/Case.h"

namespace misfold {

/// The measure that shrinking minimizes. Sizes compare field by field, in the
/// order of key().
struct Size {
  int64_t ops = 0;
  /// The steps of the recipe and of the tuning. Each counts as this many ops,
  /// so that a reproducer starts from the guilty step's input unless that is
  /// much larger. Its features are then those of the IR that triggers the bug.
  int64_t steps = 0;
  static constexpr int64_t opsPerStep = 20;
  /// One for each op, operand, function argument and result, optional
  /// attribute, dynamic dimension, pass option and input set.
  int64_t parts = 0;
  /// The elements of the inputs and of the statically shaped results of ops.
  int64_t elements = 0;
  /// The sum of all dimensions, and of the constants that may be sizes.
  int64_t sizes = 0;
  /// The unsigned casts, small floats and compound indexing expressions.
  int64_t irregularities = 0;
  /// The complexity of the data.
  int64_t data = 0;
  /// An estimate of the ops in the `@main` that a lit test adds to call the
  /// entry function. It is added to `ops` when sizes are compared.
  int64_t opsOfMain = 0;

  static Size of(const Case &testCase);
  auto operator<=>(const Size &other) const { return key() <=> other.key(); }
  std::array<int64_t, 6> key() const {
    return {ops + opsOfMain + opsPerStep * steps,
            parts,
            elements,
            sizes,
            irregularities,
            data};
  }
};

/// The callbacks through which the caller defines the failure and the time
/// limit, so that the shrinker depends on no target or generator.
struct ShrinkCallbacks {
  /// Whether a candidate still shows the failure. The candidate may be invalid
  /// IR, so this must verify it.
  function_ref<bool(const Case &)> stillFails;
  function_ref<bool()> shouldStop;
};

/// Applies the shrink steps until none gives a smaller case that still fails,
/// or until `goal.shouldStop()`. The result may have another entry function,
/// with another name and signature.
Case shrink(CompilerSet &compilers, Case start, const ShrinkCallbacks &goal);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_SHRINK_H
