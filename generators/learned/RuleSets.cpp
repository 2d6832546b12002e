//===- RuleSets.cpp - The rules that imitate a pass's tests ---------------===//

#include "generators/engine/Generator.h"
#include "generators/learned/Learn.h"

namespace misfold {

static constexpr unsigned samplesPerRule = 8, entriesPerOp = 16;

/// The op that computes the last result of `sample`, which is the one that the
/// sample's rule is about. Empty if that is a constant or the like.
static StringRef mainOpOf(const Case &sample) {
  Operation &exit = sample.function().front().back();
  Operation *op = exit.getOperands().back().getDefiningOp();
  return op && !isUncounted(op) ? op->getName().getStringRef() : "";
}

/// The rules that make one op, each with a score for how reliably it does.
using Makers = std::vector<std::pair<const Rule *, unsigned>>;

/// Adds about entriesPerOp entries to `set`, shared among the `makers` of one
/// op by their scores. So each op is as likely as any other.
static void addInProportion(std::vector<const Rule *> &set,
                            const Makers &makers) {
  unsigned total = llvm::sum_of(llvm::make_second_range(makers));
  for (auto [rule, score] : makers)
    set.insert(set.end(), llvm::divideNearest(entriesPerOp * score, total),
               rule);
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

  std::map<StringRef, Makers> rulesByOp;
  for (const Rule &rule : allRules()) {
    std::map<StringRef, unsigned> counts;
    for (unsigned seed = 0; seed < samplesPerRule; ++seed)
      ++counts[mainOpOf(sampleOf(context, rule, seed))];
    for (auto [op, count] : counts)
      rulesByOp[op].emplace_back(&rule, count * count * count);
  }
  for (const UsersPass &pass : passes) {
    std::vector<const Rule *> rules;
    auto isTested = [&](std::string_view op) { return pass.ops.contains(op); };
    for (const auto &[op, makers] : rulesByOp)
      if (isTested(op))
        addInProportion(rules, makers);
    if (llvm::any_of(llvm::make_first_range(usersOps), isTested))
      rules.push_back(&learnedRule());
    if (!rules.empty())
      sets.insert(sets.end(), pass.weight, rules);
  }
  return sets;
}

} // namespace misfold
