//===- NamedRecipes.h - The recipes that kernels are timed with -----------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_NAMEDRECIPES_H
#define MISFOLD_CAMPAIGN_BENCH_NAMEDRECIPES_H

#include "ir/case/Recipe.h"

namespace misfold {

struct NamedRecipe {
  llvm::StringLiteral name;
  /// The steps for `module`. Its scripts are open, and fit any structured ops.
  Recipe (*steps)(ModuleOp module);
  /// Its tuning on the cpu, as flags.
  llvm::StringLiteral tuning;
};

/// The plainest first. Only that one suits the gpu target's own tiling.
ArrayRef<NamedRecipe> namedRecipes();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_NAMEDRECIPES_H
