//===- Shrink.h - Making a failing case small -----------------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_SHRINK_H
#define MISFOLD_ORACLES_SHRINK_SHRINK_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"

namespace misfold {

/// How much there is to read in a case. Earlier fields count for more.
struct Size {
  int64_t ops = 0;
  int64_t steps = 0;
  /// Every op, operand, argument, optional attribute, dynamic size and pass
  /// option.
  int64_t parts = 0;
  int64_t elements = 0;
  /// The sum of all that may be a size.
  int64_t sizes = 0;
  /// How far the data, the casts and the maps are from the plainest ones.
  int64_t data = 0;
  /// About how many ops a test's `@main` will add. These count as `ops` do.
  int64_t opsOfMain = 0;

  static Size of(const Case &testCase);
  auto operator<=>(const Size &other) const { return key() <=> other.key(); }
  std::array<int64_t, 6> key() const {
    return {ops + opsOfMain, steps, parts, elements, sizes, data};
  }
};

/// What the search is handed. It knows no target and no generator.
struct ShrinkGoal {
  /// Whether a candidate still shows the failure. It may not verify.
  function_ref<bool(const Case &)> stillFails;
  function_ref<bool()> shouldStop;
};

/// Applies the shrink steps until none gives a smaller case that still fails.
/// The entry may change, and so may its name and its signature.
Case shrink(Compiler &compiler, Case start, const ShrinkGoal &goal);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_SHRINK_H
