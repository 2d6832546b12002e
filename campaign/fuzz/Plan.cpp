//===- Plan.cpp - What a run is to do -------------------------------------===//

#include "campaign/fuzz/Plan.h"

#include "generators/recipes/Recipes.h"
#include "oracles/judge/Standalone.h"
#include "support/process/Subprocess.h"

#include "compiler/tool/Tools.h"
#include "llvm/ADT/SetOperations.h"

namespace misfold {

/// A project's compiler takes far longer for a case than these do.
static constexpr uint64_t maxAttempts = 20, maxProjectAttempts = 200;

std::string titleOf(const Compiler &compiler, const Target &target) {
  if (!target.project())
    return compiler.title();
  return titleOf(*target.project()) +
         (target.foreign() ? "" : " over " + compiler.title());
}

/// One of `rows`, each as often as its share.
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

bool Plan::hasTargetOf(std::optional<Project> project) const {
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

CaseSpec Plan::draw(uint64_t index) const {
  Random random(seed, index);
  CaseSpec draw{pickByShare<Family>(families, Random(random.next())),
                &targetOf(index)};
  Random forTuning(random.next()), forSeed(random.next());
  draw.tuning = tuning ? *tuning : draw.target->drawTuning([&](unsigned count) {
    return unsigned(forTuning.range(0, count - 1));
  });
  std::optional<Project> project = draw.target->project();
  draw.choices = draw.family->centre.empty() && !seeds.empty() &&
                         !standsAlone(project) && random.chance(seedPercent)
                     ? randomMutant(seeds.anyId(forSeed), random)
                     : randomChoices(*draw.family, random, project);
  return draw;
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
  std::optional<Project> project = settled.target->project();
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
                         const CaseSpec &draw) const {
  // The GPU lowering makes its kernels from structured ops on tensors.
  Omissions unwanted = omitted;
  if (draw.target == gpu())
    llvm::set_union(unwanted, stepsBeyondTensors());
  Generated generated = misfold::generate(context, draw.choices, unwanted,
                                          seeds, draw.target->project());
  // A project's target is there for that project's bugs, and not for MLIR's.
  if (passes || draw.target->project())
    generated.testCase.recipe = passes.value_or(Recipe());
  generated.testCase.tuning = draw.tuning;
  // A mutant may take memrefs, or call functions that have no body.
  if (Case &testCase = generated.testCase; draw.target->runsCode() &&
                                           !draw.target->foreign() &&
                                           !isCallable(testCase))
    if (std::optional<Case> whole = standalone(testCase, 0))
      testCase = std::move(*whole);
  return generated;
}

} // namespace misfold
