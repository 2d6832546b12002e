//===- UsersLowering.cpp - Lowering a user's ops, so that code can run ----===//

#include "oracles/judge/UsersLowering.h"

namespace misfold {

/// A lowering may go through other dialects of the user's, one pass each.
static constexpr size_t maxLoweringPasses = 4;

Recipe withReferencePasses(Recipe recipe, const Target &target,
                           const Recipe &referencePasses) {
  if (target.runsCode() && !target.project() &&
      ArrayRef(recipe).take_back(referencePasses.size()) !=
          ArrayRef(referencePasses))
    llvm::append_range(recipe, referencePasses);
  return recipe;
}

static std::set<StringRef> usersOpsIn(const CompilerSet &compilers,
                                      ModuleOp module) {
  std::set<StringRef> names;
  module.walk([&](Operation *op) {
    if (compilers.isUsersOp(op))
      names.insert(op->getName().getStringRef());
  });
  return names;
}

std::optional<Recipe> findLowering(CompilerSet &compilers, ModuleOp program,
                                   ArrayRef<Step> candidates) {
  Compiler &tool = compilers.forRecipes();
  OwningOpRef<ModuleOp> current = program.clone();
  Recipe lowering;
  for (std::set<StringRef> left = usersOpsIn(compilers, *current);
       !left.empty(); left = usersOpsIn(compilers, *current)) {
    if (lowering.size() == maxLoweringPasses)
      return std::nullopt;
    std::vector<std::pair<ModuleOp, Recipe>> batch;
    for (const Step &step : candidates)
      batch.emplace_back(*current, Recipe{step});
    tool.prefetch(batch);

    const Step *best = nullptr;
    OwningOpRef<ModuleOp> bestOutput;
    size_t fewest = SIZE_MAX;
    for (const Step &step : candidates) {
      OwningOpRef<ModuleOp> output = current->clone();
      if (tool.run(step, *output))
        continue;
      // A pass makes progress if it removes some kind of op.
      std::set<StringRef> now = usersOpsIn(compilers, *output);
      if (now.size() < fewest && !std::ranges::includes(now, left)) {
        best = &step;
        bestOutput = std::move(output);
        fewest = now.size();
      }
    }
    if (!best)
      return std::nullopt;
    lowering.push_back(*best);
    current = std::move(bestOutput);
  }
  return lowering;
}

} // namespace misfold
