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

Recipe allSteps() {
  Recipe steps;
  for (const StepRule &rule : stepRules)
    steps.push_back({rule.pass.str(), rule.options.str()});
  return steps;
}

Step drawStep(Choices &draw, const Omissions &omitted) {
  Recipe steps = allSteps();
  SmallVector<unsigned> weights;
  for (auto [rule, step] : llvm::zip_equal(stepRules, steps))
    weights.push_back(omitted.contains(step.pipelineElement()) ? 0
                                                               : rule.weight);
  return steps[draw.weighted(weights)];
}

} // namespace misfold
