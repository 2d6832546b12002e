//===- Recipes.h - Random recipe steps ------------------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_RECIPES_H
#define MISFOLD_GENERATORS_RECIPES_RECIPES_H

#include "generators/engine/Records.h"
#include "ir/case/Recipe.h"

namespace misfold {

/// A step that `choices` stand for, whatever the IR. They rank the rules, and
/// the first that applies is taken. So the step stays what it is while
/// shrinking takes away the ops that it does not need.
Step openStep(ArrayRef<uint8_t> choices, const Omissions &omitted);

/// The names of the steps that an open one may come to.
std::vector<std::string> stepNames();

/// Those of them that are not the plain passes on tensors and arithmetic.
const Omissions &stepsBeyondTensors();

/// Those that are passes, with no options.
Recipe allPasses();

/// Whether a settled step is right only for the IR that it was drawn for. Any
/// other carries its precondition with it.
bool isFitted(const Step &step);

/// `recipe`, with the preconditions that the tables give its passes.
Recipe withPreconditions(Recipe recipe);

/// `recipe`, with what the tables say that each step may change about rounding.
Recipe withRounding(Recipe recipe);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_RECIPES_H
