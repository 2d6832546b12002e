//===- Recipes.h - Random passes and transform scripts for recipes --------===//

#ifndef MISFOLD_GENERATORS_RECIPES_RECIPES_H
#define MISFOLD_GENERATORS_RECIPES_RECIPES_H

#include "generators/engine/Records.h"
#include "generators/learned/Learned.h"
#include "ir/case/Recipe.h"

namespace misfold {

/// An open step: one that becomes a pass or script only when the IR that it
/// runs on is known. `choices` put all rules in a random order, and the first
/// rule that applies and is not `omitted` is used. The order does not depend on
/// the IR, so the same rule is chosen after shrinking removes unrelated ops.
/// Half of the steps are taken from `usersPasses`, if there are any, and more
/// if the step `isFirst`, because later ones may find the user's ops lowered.
/// That list must outlive the step.
Step openStep(ArrayRef<uint8_t> choices, const Omissions &omitted,
              ArrayRef<UsersPass> usersPasses = {}, bool isFirst = false);

/// A seed for the choices of an open step, with which it becomes the step
/// `name` wherever that applies. Nothing if no table has that step.
std::optional<uint16_t> seedFor(StringRef name, Random &random);

/// The names of all steps that an open step can become.
std::vector<std::string> stepNames();

/// The names of all steps except the StepRules of the tensor, arithmetic,
/// TOSA and GPU tables. A target whose lowering needs structured ops on tensors
/// omits these.
const Omissions &nonTensorSteps();

/// The names of the GPU schedules. Recipes for any target but `gpu` leave these
/// steps out.
const Omissions &gpuOnlySteps();

/// Every pass in the tables, with no options. Scripts are left out.
Recipe allPasses();

/// The step to shrink a case with, given that `open` has become `chosen`. That
/// is `chosen`, if its precondition can check new IR. A script, or a rule with
/// StepRule::isSpecificToIR, is valid only for the IR that it was chosen for.
/// So it stays open, but keeps its rule whatever other ops are dropped.
Step forShrinking(const Step &open, const Step &chosen);

/// Returns `recipe` with the tables' precondition added to each step that has
/// none.
Recipe withPreconditions(Recipe recipe);

/// Returns `recipe` with each step's rounding profile widened by what its table
/// row and precisionLossOf() allow.
Recipe withRounding(Recipe recipe);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_RECIPES_H
