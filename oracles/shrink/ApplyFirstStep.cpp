//===- ApplyFirstStep.cpp - Start from the first step's output ------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

/// Where one step only prepares the IR that the next one breaks, that IR makes
/// the better test. The last step is the culprit, and stays.
void applyFirstStep(Reduction &r) {
  Recipe &recipe = r.testCase.recipe;
  if (recipe.size() < 2 || !r.take())
    return;
  OwningOpRef<ModuleOp> module = r.testCase.module->clone();
  if (r.compiler.apply(recipe.front(), *module))
    return;
  std::swap(r.testCase.module, module);
  if (r.testCase.function() && !r.testCase.function().isExternal())
    recipe.erase(recipe.begin());
  else
    std::swap(r.testCase.module, module);
}

} // namespace misfold
