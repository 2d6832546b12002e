//===- MakePlan.cpp - Builds a Plan from the user's flags -----------------===//

#include "campaign/fuzz/MakePlan.h"

#include "campaign/fuzz/FitToCompiler.h"
#include "campaign/fuzz/Seeds.h"
#include "generators/recipes/Recipes.h"
#include "support/io/Installation.h"
#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"

#include <random>

namespace misfold {

static Error addSeeds(CompilerSet &compilers, const PlanOptions &options,
                      Plan &plan) {
  bool areOwn = !options.corpora.empty();
  Command flags = {plan.flags};
  if (options.hasNoCorpus)
    flags.emplace_back("--no-corpus");
  for (const std::string &folder : options.corpora)
    flags.push_back(shellCommand("--corpus=" + folder));
  plan.flags = StringRef(llvm::join(flags, " ")).trim();

  // Mutants of seeds belong to `canonicalize`, the family with no central op.
  if (llvm::none_of(plan.families,
                    [](auto *row) { return row->centre.empty(); }))
    return areOwn ? makeError("--corpus needs the family canonicalize")
                  : Error::success();
  std::string shipped = shippedPath("corpus/programs");
  if (!areOwn && (options.hasNoCorpus || !llvm::sys::fs::is_directory(shipped)))
    return Error::success();

  Expected<std::vector<Seed>> seeds =
      areOwn ? loadSeeds(compilers, options.corpora, jobsFor({}), llvm::errs())
             : loadSeeds(compilers, shipped, jobsFor({}), llvm::nulls());
  if (!seeds)
    return seeds.takeError();
  if (areOwn && seeds->empty())
    return makeError("--corpus: there is no function that can be mutated");
  plan.seeds = SeedPool(std::move(*seeds));
  plan.seedPercent = areOwn ? 40 : 8;
  return Error::success();
}

Expected<Plan> makePlan(CompilerSet &compilers, const PlanOptions &options) {
  Plan plan{.seed = options.seed ? *options.seed : std::random_device()(),
            .allowances = options.judge.allowances,
            .flags = compilers.toolchain().flags()};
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
  if (Error error = addSeeds(compilers, options, plan))
    return error;
  if (Error error = fitToCompiler(compilers, plan, llvm::errs()))
    return error;
  return plan;
}

} // namespace misfold
