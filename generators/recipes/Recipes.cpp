//===- Recipes.cpp - Random recipe steps ----------------------------------===//

#include "generators/recipes/Recipes.h"

namespace misfold {

namespace {
struct StepRule {
  unsigned weight;
  llvm::StringLiteral pass;
  llvm::StringLiteral options = "";
};
} // namespace

static constexpr StepRule stepRules[] = {
    {20, "canonicalize"},
    {4, "canonicalize", "top-down=false"},
    {4, "cse"},
    {8, "linalg-generalize-named-ops"},
    {8, "linalg-specialize-generic-ops"},
    {10, "linalg-fuse-elementwise-ops"},
    {5, "linalg-fold-unit-extent-dims"},
    {3, "linalg-fold-unit-extent-dims", "use-rank-reducing-slices"},
    {4, "fold-tensor-subset-ops"},
};

Step drawStep(Choices &draw) {
  const StepRule &rule = stepRules[draw.weighted(llvm::map_to_vector(
      stepRules, [](const StepRule &row) { return row.weight; }))];
  return {rule.pass.str(), rule.options.str()};
}

} // namespace misfold
