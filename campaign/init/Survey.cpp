//===- Survey.cpp - What misfold init learns about a project --------------===//

#include "campaign/init/Survey.h"

#include "campaign/JudgeOptions.h"
#include "campaign/fuzz/UsersCode.h"
#include "campaign/init/FindFiles.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/judge/UsersLowering.h"

namespace misfold {

/// Collects passes that lower the user's ops. An op's candidates are the passes
/// whose tests have that op, and those that have lowered another op already.
static Recipe findLoweringOfAll(CompilerSet &compilers, const Corpus &corpus,
                                ArrayRef<UsersPass> passes) {
  Recipe lowering;
  for (const auto &[name, text] : corpus.usersOps) {
    if (OpTable::get().lookup(name))
      continue;
    OwningOpRef<ModuleOp> module = llvm::cantFail(
        CaseFile::fromText(name, text).parse(compilers.context()));
    Recipe candidates = lowering;
    for (const UsersPass &pass : passes)
      if (pass.ops.contains(name) && !llvm::is_contained(candidates, pass.step))
        candidates.push_back(pass.step);
    Recipe found =
        findLowering(compilers, *module, candidates).value_or(Recipe());
    // A new pass goes before those that lower its output.
    auto place = lowering.end();
    for (const Step &step : llvm::reverse(found))
      if (auto known = llvm::find(lowering, step); known != lowering.end())
        place = known;
      else
        place = lowering.insert(place, step);
  }
  return lowering;
}

Expected<Survey> surveyProject(const InitOptions &options) {
  Survey survey{.tool = options.optTool, .corpora = options.corpora};
  if (survey.corpora.empty())
    if (Error error = findLitSuites(options.build).moveInto(survey.corpora))
      return error;
  if (survey.tool.empty())
    if (Error error =
            findOptTool(options.build, survey.corpora).moveInto(survey.tool))
      return error;

  Toolchain toolchain{.optTool = survey.tool};
  auto compilers = CompilerSet::create(toolchain);
  if (!compilers)
    return compilers.takeError();
  survey.compiler = (*compilers)->forRecipes().describe();
  Expected<Corpus> corpus =
      loadCorpus(**compilers, survey.corpora, jobsFor({}), llvm::nulls());
  if (!corpus)
    return corpus.takeError();
  if (corpus->seeds.empty() && corpus->examples.empty())
    return makeError("no function in " + llvm::join(survey.corpora, ", ") +
                     " can be both parsed by " + survey.tool +
                     " and used by misfold; name other tests with --corpus, or "
                     "another tool with --opt-tool");
  Expected<std::vector<UsersPass>> passes =
      choosePasses(**compilers, *corpus, {});
  if (!passes)
    return passes.takeError();
  for (const UsersPass &pass : *passes)
    survey.testedPasses.push_back(pass.step);
  for (const std::string &name : (*compilers)->forRecipes().usersPasses())
    if (std::ranges::count(survey.testedPasses, name, &Step::name) == 0)
      survey.untestedPasses.push_back(name);

  // Ask again with the passes as reference passes, as `fuzz` will.
  survey.lowering = findLoweringOfAll(**compilers, *corpus, *passes);
  std::map unknown = opsWithoutMeaning(**compilers, *corpus);
  toolchain.referencePasses = toString(survey.lowering);
  auto trusting = CompilerSet::create(toolchain);
  if (!trusting)
    return trusting.takeError();
  std::map stillUnknown = opsWithoutMeaning(**trusting, *corpus);
  for (const std::string &op : llvm::make_first_range(unknown))
    (stillUnknown.contains(op) ? survey.opsWithoutMeaning : survey.loweredOps)
        .push_back(op);
  if (survey.loweredOps.empty())
    survey.lowering.clear();
  return survey;
}

} // namespace misfold
