//===- FitToCompiler.cpp - Turns off what an external tool cannot read ----===//

#include "campaign/fuzz/FitToCompiler.h"
#include "compiler/linked/RoundTrip.h"

#include "generators/recipes/Recipes.h"

namespace misfold {

static constexpr unsigned samplesPerRule = 8;

/// The rules for which the tool parses under a third of the sample programs. If
/// the tool lacks only some form of an op, the rule stays on, and those cases
/// become `unsupported`.
static std::vector<std::string> unreadRules(mlir::MLIRContext &context,
                                            const Compiler &compiler) {
  ArrayRef<Rule> rules = allRules();
  std::vector<std::string> programs, unread;
  for (const Rule &rule : rules)
    for (unsigned seed = 0; seed < samplesPerRule; ++seed)
      programs.push_back(printProgram(*sampleOf(context, rule, seed).module));
  std::vector<bool> isRead = compiler.reads(programs);
  for (auto [i, rule] : llvm::enumerate(rules)) {
    auto first = isRead.begin() + i * samplesPerRule;
    if (3 * std::count(first, first + samplesPerRule, true) < samplesPerRule)
      unread.push_back(rule.name.str());
  }
  return unread;
}

Error fitToCompiler(CompilerSet &compilers, Plan &plan, raw_ostream &notes) {
  Compiler &compiler = compilers.forRecipes();
  const std::string &title = compiler.describe().title;
  if (compiler.describe().matchesLinkedMlir ||
      llvm::all_of(plan.targets, [](const TargetEntry *entry) {
        return usesOnlyOwnOps(entry->target.rules({}));
      }))
    return Error::success();
  std::vector<std::string> rules = unreadRules(compilers.context(), compiler);
  if (rules.size() == allRules().size())
    return makeError(title + " reads none of the generated programs");
  Recipe passes = plan.passes ? Recipe() : allPasses();
  std::erase_if(passes, isRoundTrip);
  std::vector<std::string> steps = compiler.missingPasses(passes);
  plan.omitted.insert({verifyRoundTripStep.str(), reparseStep.str()});
  if (!plan.passes && steps.size() == passes.size())
    return makeError(title + " has none of the recipes' passes; see --passes");

  // The steps that are not passes are transform scripts.
  if (!plan.passes && !compiler.hasDialect("transform")) {
    for (const std::string &name : stepNames())
      if (std::ranges::count(passes, name, &Step::name) == 0)
        plan.omitted.insert(name);
    steps.insert(steps.begin(), "all transform scripts");
  }

  for (auto [kind, names] :
       {std::pair("rules", &rules), std::pair("recipe steps", &steps)}) {
    plan.omitted.insert(names->begin(), names->end());
    if (!names->empty())
      notes << formatv("misfold: note: these {0} are off, since {1} cannot "
                       "read them: {2}\n",
                       kind, title, llvm::join(*names, ", "));
  }
  return Error::success();
}

} // namespace misfold
