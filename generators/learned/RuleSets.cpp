//===- RuleSets.cpp - The rules that imitate a pass's tests ---------------===//

#include "generators/engine/Generator.h"
#include "generators/learned/Learn.h"

namespace misfold {

static constexpr unsigned samplesPerRule = 4;

/// The op that computes the last result of `sample`, which is the one that the
/// sample's rule is about. Empty if that is a constant or the like.
static StringRef mainOpOf(const Case &sample) {
  Operation &exit = sample.function().front().back();
  Operation *op = exit.getOperands().back().getDefiningOp();
  return op && !isUncounted(op) ? op->getName().getStringRef() : "";
}

std::vector<std::vector<const Rule *>>
learnRuleSets(ArrayRef<UsersPass> passes, const ExamplesByOp &usersOps,
              mlir::MLIRContext &context) {
  std::vector<std::vector<const Rule *>> sets;
  // `canonicalize` runs the folds and patterns of all of the user's ops.
  if (!usersOps.empty())
    sets.push_back({&learnedRule()});
  if (passes.empty())
    return sets;

  std::vector<SmallVector<StringRef>> mainOps;
  for (const Rule &rule : allRules()) {
    mainOps.emplace_back();
    for (unsigned seed = 0; seed < samplesPerRule; ++seed)
      mainOps.back().push_back(mainOpOf(sampleOf(context, rule, seed)));
  }
  for (const UsersPass &pass : passes) {
    std::vector<const Rule *> rules;
    auto isTested = [&](std::string_view op) { return pass.ops.contains(op); };
    for (auto [rule, ops] : llvm::zip_equal(allRules(), mainOps))
      if (2 * llvm::count_if(ops, isTested) > samplesPerRule)
        rules.push_back(&rule);
    if (llvm::any_of(llvm::make_first_range(usersOps), isTested))
      rules.push_back(&learnedRule());
    if (!rules.empty())
      sets.push_back(std::move(rules));
  }
  return sets;
}

} // namespace misfold
