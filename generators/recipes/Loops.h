//===- Loops.h - What the loop and memref steps share ---------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_LOOPS_H
#define MISFOLD_GENERATORS_RECIPES_LOOPS_H

#include "generators/recipes/StepRule.h"

namespace misfold {

/// A script, or the options of a pass; nothing where the step is not right.
using Drawn = std::optional<std::string>;
/// What a precondition has to say against a module, if anything.
using Objection = std::optional<std::string>;

/// `reason`, if `module` has an op of this kind that `isBad` takes.
template <typename Op>
Objection objectTo(ModuleOp module, StringRef reason,
                   function_ref<bool(Op)> isBad) {
  bool found = false;
  module.walk([&](Op op) { found = found || isBad(op); });
  return found ? Objection(reason) : std::nullopt;
}

/// A script that runs `line` on `op`, which it knows as `%op`, of the transform
/// type `type`. If the transform op finds that it does not apply, nothing
/// happens.
std::string tryingOn(Operation *op, const Twine &line,
                     StringRef type = "!transform.any_op");

/// The dependence analysis of the affine passes takes two memref values to be
/// two buffers.
Objection affineBuffersAreDistinct(ModuleOp module);

/// The parts of loopSteps().
ArrayRef<StepRule> affinePasses();
ArrayRef<StepRule> loopScripts();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_LOOPS_H
