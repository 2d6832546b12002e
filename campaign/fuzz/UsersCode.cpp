//===- UsersCode.cpp - Which of a user's passes and ops get tested --------===//

#include "campaign/fuzz/UsersCode.h"

#include "campaign/CommandStatus.h"
#include "compiler/meanings/UsersOps.h"
#include "compiler/tool/PassList.h"
#include "ir/case/OpMeanings.h"
#include "oracles/evaluator/OpTable.h"
#include "support/io/Terminal.h"

namespace misfold {

/// The passes of `corpus` that the compiler has and stock MLIR lacks. Test
/// passes are left out, because many do not preserve a program's meaning.
static Recipe usersPassesOf(CompilerSet &compilers, const Corpus &corpus) {
  Recipe steps;
  if (compilers.isStock())
    return steps;
  for (const UsersPass &pass : corpus.passes)
    if (!pass.step.name.starts_with("test-") &&
        !stockPasses().contains(pass.step.name))
      steps.push_back(pass.step);
  std::vector<std::string> missing =
      compilers.forRecipes().missingPasses(steps);
  std::erase_if(steps, [&](const Step &step) {
    return llvm::is_contained(missing, step.name) ||
           llvm::errorToBool(compilers.forRecipes().nest(step).takeError());
  });
  return steps;
}

Expected<std::vector<UsersPass>> choosePasses(CompilerSet &compilers,
                                              const Corpus &corpus,
                                              ArrayRef<std::string> given) {
  Recipe steps = given.empty() ? usersPassesOf(compilers, corpus) : Recipe();
  for (const std::string &text : given) {
    Expected<Recipe> more = compilers.readRecipe(text);
    if (!more)
      return makeError("--mix-passes: " + llvm::toString(more.takeError()));
    llvm::append_range(steps, *more);
  }
  if (Error error = compilers.nest(steps).moveInto(steps))
    return error;
  std::vector<UsersPass> passes;
  for (const Step &step : steps) {
    if (std::ranges::count(passes, step, &UsersPass::step) != 0)
      continue;
    UsersPass &pass = passes.emplace_back(step);
    for (const UsersPass &tested : corpus.passes)
      if (tested.step.name == step.name)
        pass.ops.insert(tested.ops.begin(), tested.ops.end());
  }
  return passes;
}

std::map<std::string, std::string> opsWithoutMeaning(CompilerSet &compilers,
                                                     const Corpus &corpus) {
  std::vector<OwningOpRef<ModuleOp>> modules;
  for (const auto &[name, text] : corpus.usersOps)
    if (!OpTable::get().lookup(name))
      modules.push_back(llvm::cantFail(
          CaseFile::fromText(name, text).parse(compilers.context())));
  std::map<std::string, std::string> obstacles;
  auto lookUpAll = [&] {
    obstacles.clear();
    for (const OwningOpRef<ModuleOp> &module : modules) {
      Operation *op = outlinedOp(*module);
      if (const OpMeaning &meaning = meaningOf(op); !meaning.function)
        obstacles[op->getName().getStringRef().str()] = meaning.obstacle;
    }
  };
  if (!modules.empty())
    OpMeanings::of(&compilers.context())->prefetch(lookUpAll);
  return obstacles;
}

/// Says which of the user's ops have a lowering that the baseline checks.
static void explainBaseline(CompilerSet &compilers, const Corpus &corpus) {
  if (!compilers.baseline() || compilers.referencePasses().empty())
    return;
  std::vector<std::string> checked, trusted;
  for (const auto &[name, text] : corpus.usersOps) {
    if (OpTable::get().lookup(name) ||
        compilers.meanings()->definitions.defines(name))
      continue;
    OwningOpRef<ModuleOp> module = llvm::cantFail(
        CaseFile::fromText(name, text).parse(compilers.context()));
    (compilers.meanings()->isFromBaseline(outlinedOp(*module)) ? checked
                                                               : trusted)
        .push_back(name);
  }
  if (!checked.empty())
    printNote("the baseline's lowering is taken as the meaning of " +
              listBriefly(checked));
  if (!trusted.empty())
    printNote(
        "the baseline cannot lower " + listBriefly(trusted) +
        " as your tests have them, so your own lowering of them is trusted");
}

void explainLearned(CompilerSet &compilers, const Corpus &corpus,
                    const Learned &learned, bool hasRandomRecipes) {
  if (!corpus.usersOps.empty())
    printNote(formatv(
        "learned to generate {0} of the {1} of yours in the corpus",
        learned.ops.size(), counted(std::ssize(corpus.usersOps), "op")));
  explainBaseline(compilers, corpus);
  std::map<std::string, std::vector<std::string>> byObstacle;
  for (const auto &[op, obstacle] : opsWithoutMeaning(compilers, corpus))
    byObstacle[obstacle].push_back(op);
  for (const auto &[obstacle, ops] : byObstacle)
    printNote("only crashes and invalid IR are found in programs with " +
              listBriefly(ops) + ": " + obstacle);

  std::vector<std::string> names;
  for (const UsersPass &pass : learned.passes)
    if (!llvm::is_contained(names, pass.step.name))
      names.push_back(pass.step.name);
  if (!names.empty())
    printNote("these passes are mixed into the recipes: " + listBriefly(names));
  else if (hasRandomRecipes && !compilers.isStock() &&
           compilers.toolchain().root.empty())
    printNote("the recipes have only upstream passes; to test your own, give "
              "--corpus, --mix-passes or --passes");
}

} // namespace misfold
