//===- ApplyFirstStep.cpp - Keep the first step's output as the program ---===//

#include "compiler/isolation/Isolated.h"
#include "oracles/shrink/Reduction.h"

namespace misfold {

/// The last step gets less time, since it may be the one that hangs.
static constexpr double stepSeconds = 5, lastStepSeconds = 0.2;

/// Runs the recipe's first step, keeps its output as the program, and drops the
/// step. If that step only prepares the IR that a later step breaks, the
/// prepared IR makes a more direct test. Without a lowering to fail in, the
/// last step is the one that fails, and the search rejects dropping it.
void applyFirstStep(Reduction &r) {
  Recipe &recipe = r.testCase.recipe;
  if (recipe.empty() || !r.take())
    return;
  double timeLimit = recipe.size() > 1 ? stepSeconds : lastStepSeconds;
  Case first = r.testCase.clone();
  first.recipe.resize(1);
  OwningOpRef<ModuleOp> module =
      rewriteIsolated(r.compilers, *first.module,
                      settleIsolated(r.compilers, first, timeLimit), timeLimit);
  if (!module)
    return;
  // Each input needs its argument, which may have become a memref.
  auto entry =
      module->lookupSymbol<mlir::FunctionOpInterface>(r.testCase.entry);
  if (!entry ||
      entry.getNumArguments() != r.testCase.function().getNumArguments())
    return;
  r.testCase.module = std::move(module);
  recipe.erase(recipe.begin());
}

} // namespace misfold
