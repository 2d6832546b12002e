//===- Shrink.h - Making a failing case small -----------------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_SHRINK_H
#define MISFOLD_ORACLES_SHRINK_SHRINK_H

#include "core/Case.h"
#include "core/Compiler.h"

namespace misfold {

/// How much there is to read in a case. Earlier fields count for more.
struct Size {
  int64_t ops = 0;
  int64_t steps = 0;
  /// Every op, operand, argument and pass option.
  int64_t parts = 0;
  int64_t elements = 0;
  /// How far the inputs are from the plainest ones.
  int64_t data = 0;

  static Size of(const Case &testCase);
  auto operator<=>(const Size &) const = default;
};

/// What the search is handed. It knows no target and no generator.
struct ShrinkGoal {
  /// Whether a candidate still shows the failure. It may not verify.
  function_ref<bool(const Case &)> stillFails;
  function_ref<bool()> shouldStop;
};

/// Applies the shrink steps until none gives a smaller case that still fails.
/// The entry's signature may change.
Case shrink(Compiler &compiler, Case start, const ShrinkGoal &goal);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_SHRINK_H
