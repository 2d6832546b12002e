//===- FitToCompiler.cpp - Turns off what an external tool cannot read ----===//

#include "campaign/fuzz/FitToCompiler.h"
#include "compiler/linked/RoundTrip.h"

#include "compiler/tool/OptTool.h"
#include "generators/recipes/Recipes.h"

namespace misfold {

static constexpr unsigned samplesPerRule = 8;

/// The rules for which the tool parses under a third of the sample programs. If
/// the tool lacks only some form of an op, the rule stays on, and those cases
/// become `unsupported`.
static std::vector<std::string> unreadRules(Compiler &compiler,
                                            const OptTool &tool) {
  ArrayRef<Rule> rules = allRules();
  std::vector<std::string> programs, unread;
  for (const Rule &rule : rules)
    for (unsigned seed = 0; seed < samplesPerRule; ++seed)
      programs.push_back(
          printProgram(*sampleOf(compiler.context(), rule, seed).module));
  std::vector<bool> isRead = tool.reads(programs);
  for (auto [i, rule] : llvm::enumerate(rules)) {
    auto first = isRead.begin() + i * samplesPerRule;
    if (3 * std::count(first, first + samplesPerRule, true) < samplesPerRule)
      unread.push_back(rule.name.str());
  }
  return unread;
}

/// Nests `passes` as the linked MLIR would, which the tool most likely accepts.
static Recipe nestedAsLinked(Compiler &compiler, Recipe passes) {
  std::erase_if(passes, isRoundTrip);
  // Compiler::nest() nests lowering steps without asking the tool.
  for (Step &pass : passes)
    pass.isLowering = true;
  return llvm::cantFail(compiler.nest(std::move(passes)));
}

Error fitToCompiler(Compiler &compiler, Plan &plan, raw_ostream &notes) {
  OptTool *tool = compiler.toolFor({});
  if (!tool || llvm::all_of(plan.targets, [](const TargetEntry *entry) {
        return standsAlone(entry->target.project());
      }))
    return Error::success();
  std::vector<std::string> rules = unreadRules(compiler, *tool), steps;
  if (rules.size() == allRules().size())
    return makeError(tool->title() + " reads none of the generated programs");
  Recipe passes =
      plan.passes ? Recipe() : nestedAsLinked(compiler, allPasses());
  steps = tool->lacks(passes);
  plan.omitted.insert({verifyRoundTripStep.str(), reparseStep.str()});
  if (!plan.passes && steps.size() == passes.size())
    return makeError(tool->title() +
                     " has none of the recipes' passes; see --passes");

  for (auto [kind, names] :
       {std::pair("rules", &rules), std::pair("recipe steps", &steps)}) {
    plan.omitted.insert(names->begin(), names->end());
    if (!names->empty())
      notes << formatv("misfold: note: these {0} are off, since {1} cannot "
                       "read them: {2}\n",
                       kind, tool->title(), llvm::join(*names, ", "));
  }
  return Error::success();
}

} // namespace misfold
