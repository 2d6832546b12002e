//===- Plan.cpp - Maps a case's index to a program and a target -----------===//

#include "campaign/fuzz/Plan.h"

#include "generators/recipes/Recipes.h"
#include "oracles/judge/Standalone.h"
#include "oracles/judge/UsersLowering.h"
#include "support/process/Subprocess.h"

#include "compiler/tool/ProjectTools.h"
#include "llvm/ADT/SetOperations.h"

namespace misfold {

/// How often to draw again for a case that gives its target no work. Another
/// project's compiler is so slow that many more attempts are worth their time.
static constexpr uint64_t maxAttempts = 20, maxProjectAttempts = 200;

/// The share of new `canonicalize` programs that are made of the ops in the
/// user's tests, if there are such tests.
static constexpr int learnedPercent = 70;
/// The share of the gpu target's programs that are written for a GPU: a
/// workload with a GPU schedule, or a launch with warp ops.
static constexpr int kernelPercent = 70;
/// The share of new `canonicalize` programs that are on sparse tensors.
static constexpr int sparsePercent = 1;

std::string titleOf(const CompilerSet &compilers, const Target &target) {
  if (!target.project())
    return compilers.forRecipes().describe().title;
  return titleOf(*target.project()) +
         (target.hasStockRunner()
              ? " over " + compilers.forRecipes().describe().title
              : "");
}

/// Picks one of `rows`, weighted by their `share`.
template <typename Row>
static const Row *pickByShare(ArrayRef<const Row *> rows, Random random) {
  return rows[random.weighted(
      llvm::map_to_vector(rows, [](const Row *row) { return row->share; }))];
}

const Target *Plan::gpu() const {
  for (const TargetEntry *entry : targets)
    if (entry->target.name() == gpuTarget().name())
      return &entry->target;
  return nullptr;
}

bool Plan::hasTargetOf(const Project *project) const {
  return llvm::any_of(targets, [&](const TargetEntry *entry) {
    return entry->target.project() == project;
  });
}

bool Plan::admits(ArrayRef<uint8_t> choices) const {
  return llvm::any_of(
      families, [&](const Family *family) { return family->has(choices); });
}

const Target &Plan::targetOf(uint64_t index) const {
  return pickByShare<TargetEntry>(targets, Random(~seed, index))->target;
}

bool Plan::isScheduledKernel(uint64_t index) const {
  return &targetOf(index) == gpu() && !passes &&
         Random(seed + 1, index).chance(kernelPercent);
}

/// Whether programs for `target` are to be like the user's tests. Code with the
/// user's ops can run only if there are passes to lower them.
static bool imitatesTests(const Plan &plan, const Target &target) {
  return !plan.learned->ruleSets.empty() && !target.project() &&
         (plan.learned->ops.empty() || !target.runsCode() ||
          !plan.referencePasses.empty());
}

CaseSpec Plan::draw(uint64_t index) const {
  Random random(seed, index);
  CaseSpec spec{pickByShare<Family>(families, Random(random.next())),
                &targetOf(index)};
  Random forTuning(random.next()), forSeed(random.next());
  if (unsigned size = spec.target->casesPerModule(); size > 1)
    forTuning = Random(seed + 2, index / size);
  spec.tuning = tuning ? *tuning : spec.target->drawTuning([&](unsigned count) {
    return unsigned(forTuning.range(0, count - 1));
  });
  const ProjectRules *project = spec.target->rules(spec.tuning);
  if (isScheduledKernel(index)) {
    spec.choices = randomKernelChoices(*spec.family, random);
    return spec;
  }
  if (spec.family->centre.empty() && imitatesTests(*this, *spec.target) &&
      random.chance(learnedPercent)) {
    const auto &sets = learned->ruleSets;
    const auto &rules = sets[random.range(0, std::ssize(sets) - 1)];
    spec.choices = randomChoicesFrom(rules, *spec.family, random);
    return spec;
  }
  if (spec.family->centre.empty() && !passes && !spec.target->project() &&
      spec.target != gpu() && Random(seed + 3, index).chance(sparsePercent)) {
    spec.choices = randomSparseChoices(random);
    return spec;
  }
  spec.choices = spec.family->centre.empty() && !seeds.empty() &&
                         !usesOnlyOwnOps(project) && random.chance(seedPercent)
                     ? randomMutant(seeds.anyId(forSeed), random)
                     : randomChoices(*spec.family, random, project);
  return spec;
}

std::string Plan::commandFor(uint64_t index, StringRef choicesFile) const {
  CaseSpec drawn = draw(index);
  std::string command =
      formatv("misfold gen --family {0} --target {1} --seed {2} --index {3}",
              drawn.family->name, drawn.target->name(), seed, index);
  if (!choicesFile.empty())
    command += " " + shellCommand("--choices=" + choicesFile.str());
  for (auto [flag, steps] :
       {std::pair("--passes=", &passes), std::pair("--tuning=", &tuning)})
    if (*steps)
      command += " " + shellCommand(flag + toString(**steps));
  return flags.empty() ? command : command + " " + flags;
}

Generated Plan::generate(mlir::MLIRContext &context, const CaseId &caseId,
                         CaseSpec &settled) const {
  settled = draw(caseId.index);
  if (!caseId.choices.empty())
    settled.choices = caseId.choices;
  const ProjectRules *project = settled.target->rules(settled.tuning);
  for (uint64_t attempt = 1;; ++attempt) {
    Generated generated = generate(context, settled);
    const Case &testCase = generated.testCase;
    if ((!settled.target->runsCode() || isCallable(testCase)) &&
        (attempt >= (project ? maxProjectAttempts : maxAttempts) ||
         settled.target->hasWorkFor(*testCase.module)))
      return generated;
    settled.choices = randomChoices(
        *settled.family, Random(Random(seed, attempt).next(), caseId.index),
        project);
  }
}

Generated Plan::generate(mlir::MLIRContext &context,
                         const CaseSpec &spec) const {
  // The GPU lowering makes its kernels from structured ops on tensors.
  Omissions unwanted = omitted;
  llvm::set_union(unwanted,
                  spec.target == gpu() ? nonTensorSteps() : gpuOnlySteps());
  Generated generated =
      misfold::generate(context, spec.choices, unwanted, seeds,
                        spec.target->rules(spec.tuning), *learned);
  // Another project's target gets no random MLIR recipe: it is fuzzed for that
  // project's bugs.
  if (passes || spec.target->project())
    generated.testCase.recipe = passes.value_or(Recipe());
  generated.testCase.recipe = withReferencePasses(
      std::move(generated.testCase.recipe), *spec.target, referencePasses);
  generated.testCase.tuning = spec.tuning;
  // A mutant may take memrefs, or call functions that have no body. Wrap it so
  // that compiled code can run it.
  if (Case &testCase = generated.testCase; spec.target->runsCode() &&
                                           !spec.target->takesInputs() &&
                                           !isCallable(testCase))
    if (std::optional<Case> whole = standalone(testCase, 0))
      testCase = std::move(*whole);
  return generated;
}

} // namespace misfold
