//===- ApplyFirstStep.cpp - Start from the first step's output ------------===//

#include "compiler/isolation/Isolated.h"
#include "oracles/shrink/Reduction.h"

namespace misfold {

static constexpr double timeLimit = 5;

/// Where one step only prepares the IR that the next one breaks, that IR makes
/// the better test. The last step is the culprit, and stays.
void applyFirstStep(Reduction &r) {
  Recipe &recipe = r.testCase.recipe;
  if (recipe.size() < 2 || !r.take())
    return;
  Case first = r.testCase.clone();
  first.recipe.resize(1);
  OwningOpRef<ModuleOp> module =
      rewriteIsolated(r.compiler, *first.module,
                      settleIsolated(r.compiler, first, timeLimit), timeLimit);
  if (!module)
    return;
  // The inputs must still fit, as they do not after bufferization.
  auto entry =
      module->lookupSymbol<mlir::FunctionOpInterface>(r.testCase.entry);
  if (!entry ||
      entry.getFunctionType() != r.testCase.function().getFunctionType())
    return;
  r.testCase.module = std::move(module);
  recipe.erase(recipe.begin());
}

} // namespace misfold
