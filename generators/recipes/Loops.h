//===- Loops.h - Helpers for the loop and memref steps --------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_LOOPS_H
#define MISFOLD_GENERATORS_RECIPES_LOOPS_H

#include "generators/recipes/StepRule.h"

namespace misfold {

/// The result of a step's precondition: why the step must not run on a module,
/// or nothing if it may.
using UnmetReason = std::optional<std::string>;

/// Returns `reason` if `isBad` is true of any `Op` in `module`.
template <typename Op>
UnmetReason rejectIfAny(ModuleOp module, StringRef reason,
                        function_ref<bool(Op)> isBad) {
  bool found = false;
  module.walk([&](Op op) { found = found || isBad(op); });
  return found ? UnmetReason(reason) : std::nullopt;
}

/// A transform script that binds `%op` to `op`, as a handle of type `type`, and
/// runs `line`. Silenceable failures are suppressed, so the script does nothing
/// if the transform op does not apply.
std::string optionalScript(Operation *op, const Twine &line,
                           StringRef type = "!transform.any_op");

/// The precondition that no buffer accessed in an affine loop may alias another
/// accessed memref value. The dependence analysis of the affine passes assumes
/// that different SSA values are different buffers.
UnmetReason affineBuffersAreDistinct(ModuleOp module);

/// The tables that loopSteps() combines.
ArrayRef<StepRule> affinePasses();
ArrayRef<StepRule> loopScripts();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_LOOPS_H
