//===- MakePlan.cpp - Builds a Plan from the user's flags -----------------===//

#include "campaign/fuzz/MakePlan.h"

#include "campaign/fuzz/Corpus.h"
#include "campaign/fuzz/FitToCompiler.h"
#include "campaign/fuzz/UsersCode.h"
#include "generators/recipes/Recipes.h"
#include "support/io/Installation.h"
#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"

#include <random>

namespace misfold {

/// The flags of `options` with which `misfold gen` draws the same cases.
static std::string flagsOf(const CompilerSet &compilers,
                           const PlanOptions &options) {
  Command words;
  if (options.hasNoCorpus)
    words.emplace_back("--no-corpus");
  for (const std::string &folder : options.corpora)
    words.push_back("--corpus=" + folder);
  for (const std::string &passes : options.mixedPasses)
    words.push_back("--mix-passes=" + passes);
  if (!options.focusedPasses.empty())
    words.push_back("--focus=" + llvm::join(options.focusedPasses, ","));
  if (compilers.baseline())
    words.push_back("--baseline=" + compilers.toolchain().baseline);
  return StringRef(compilers.toolchain().flags() + " " + shellCommand(words))
      .trim()
      .str();
}

/// The user's corpus, or else the shipped programs.
static Expected<Corpus> corpusFor(CompilerSet &compilers,
                                  const PlanOptions &options,
                                  const Plan &plan) {
  bool isOwn = !options.corpora.empty();
  // Mutants of seeds belong to `canonicalize`, the family with no central op.
  if (llvm::none_of(plan.families,
                    [](auto *row) { return row->centre.empty(); })) {
    if (isOwn)
      return makeError("--corpus needs the family canonicalize");
    return Corpus();
  }
  if (!isOwn) {
    std::string shipped = shippedPath("corpus/programs");
    if (options.hasNoCorpus || !llvm::sys::fs::is_directory(shipped))
      return Corpus();
    return loadCorpus(compilers, shipped, jobsFor({}), llvm::nulls());
  }
  Expected<Corpus> corpus =
      loadCorpus(compilers, options.corpora, jobsFor({}), llvm::errs());
  if (corpus && corpus->seeds.empty() && corpus->examples.empty())
    return makeError("--corpus: there is no function that can be mutated");
  return corpus;
}

/// Gives the passes called `names` four fifths of the weight of all `passes`.
/// `canonicalize` is added if it is named, since it runs the user's folds.
static Error focusOn(ArrayRef<std::string> names, const Corpus &corpus,
                     std::vector<UsersPass> &passes) {
  auto countNamed = [&](StringRef name) {
    return llvm::count_if(
        passes, [&](const UsersPass &pass) { return pass.step.name == name; });
  };
  int64_t focused = 0;
  for (const std::string &name : names) {
    if (name == "canonicalize" && countNamed(name) == 0) {
      UsersPass &pass = passes.emplace_back(Step{name});
      for (const std::string &op : llvm::make_first_range(corpus.usersOps))
        pass.ops.insert(op);
    }
    if (countNamed(name) == 0)
      return makeError("--focus: the pass '" + name +
                       "' is not mixed into the recipes; see --mix-passes");
    focused += countNamed(name);
  }
  for (UsersPass &pass : passes)
    if (llvm::is_contained(names, pass.step.name))
      pass.weight = std::max<int64_t>(
          1,
          llvm::divideCeilSigned(4 * (std::ssize(passes) - focused), focused));
  return Error::success();
}

static Error addCorpus(CompilerSet &compilers, const PlanOptions &options,
                       Plan &plan) {
  Expected<Corpus> corpus = corpusFor(compilers, options, plan);
  if (!corpus)
    return corpus.takeError();
  Learned learned{
      learnOps(corpus->examples, compilers.forRecipes(), compilers.context())};
  for (LearnedOp &op : learned.ops)
    op.neighbours = corpus->neighbours[op.name];
  if (Error error = choosePasses(compilers, *corpus, options.mixedPasses)
                        .moveInto(learned.passes))
    return error;
  if (Error error = focusOn(options.focusedPasses, *corpus, learned.passes))
    return error;
  // With --passes, only the tests of those passes are to be imitated.
  if (plan.passes)
    std::erase_if(learned.passes, [&](const UsersPass &pass) {
      return std::ranges::count(*plan.passes, pass.step.name, &Step::name) == 0;
    });
  learned.ruleSets = learnRuleSets(
      learned.passes, learned.ops.empty() ? ExamplesByOp() : corpus->examples,
      compilers.context());
  if (plan.passes)
    learned.passes.clear();
  explainLearned(compilers, *corpus, learned,
                 /*hasRandomRecipes=*/!plan.passes);
  plan.learned = std::make_shared<Learned>(std::move(learned));
  plan.seeds = SeedPool(std::move(corpus->seeds));
  plan.seedPercent = options.corpora.empty() ? 8 : 40;
  return Error::success();
}

Expected<Plan> makePlan(CompilerSet &compilers, const PlanOptions &options) {
  Plan plan{.seed = options.seed ? *options.seed : std::random_device()(),
            .allowances = options.judge.allowances,
            .referencePasses = compilers.referencePasses(),
            .flags = flagsOf(compilers, options)};
  if (Error error =
          selectRows<Family>(allFamilies(), options.families, "family",
                             [](auto &row) { return row.name; })
              .moveInto(plan.families))
    return error;
  Expected<Targets> targets = selectTargets(
      compilers, options.judge.targets, [&](const TargetEntry &entry) {
        return entry.lack.empty() && !entry.target.project() &&
               isFuzzedUnasked(entry, compilers.toolchain());
      });
  if (!targets)
    return targets.takeError();
  plan.targets = targets->entries;
  plan.tuning = targets->tuning;
  if (Error error = checkProjectFlagsAreUsed(compilers.toolchain(),
                                             options.judge.targets.names))
    return error;
  if (Error error =
          parsePasses(compilers, options.judge.passes).moveInto(plan.passes))
    return error;
  if (plan.passes)
    plan.passes = withPreconditions(withRounding(*plan.passes));
  if (Error error = addCorpus(compilers, options, plan))
    return error;
  if (Error error = fitToCompiler(compilers, plan, llvm::errs()))
    return error;
  return plan;
}

} // namespace misfold
