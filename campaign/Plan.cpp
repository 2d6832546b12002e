//===- Plan.cpp - What a run is to do -------------------------------------===//

#include "campaign/Plan.h"

#include "core/Subprocess.h"
#include "generators/recipes/Recipes.h"
#include "oracles/judge/Standalone.h"

#include "llvm/ADT/SetOperations.h"

namespace misfold {

static constexpr uint64_t maxAttempts = 20;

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

bool Plan::admits(ArrayRef<uint8_t> choices) const {
  return llvm::any_of(
      families, [&](const Family *family) { return family->has(choices); });
}

const Target &Plan::targetOf(uint64_t index) const {
  return pickByShare<TargetEntry>(targets, Random(~seed, index))->target;
}

Draw Plan::draw(uint64_t index) const {
  Random random(seed, index);
  Draw draw{pickByShare<Family>(families, Random(random.next())),
            &targetOf(index)};
  Random forTuning(random.next()), forSeed(random.next());
  draw.tuning = tuning ? *tuning : draw.target->drawTuning([&](unsigned count) {
    return unsigned(forTuning.range(0, count - 1));
  });
  draw.choices = draw.family->centre.empty() && !seeds.empty() &&
                         random.chance(seedPercent)
                     ? randomMutant(seeds.anyId(forSeed), random)
                     : randomChoices(*draw.family, random);
  return draw;
}

std::string Plan::commandFor(uint64_t index, StringRef choicesFile) const {
  Draw drawn = draw(index);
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

Generated Plan::generate(mlir::MLIRContext &context, const Ticket &ticket,
                         Draw &settled) const {
  settled = draw(ticket.index);
  if (!ticket.choices.empty())
    settled.choices = ticket.choices;
  for (uint64_t attempt = 1;; ++attempt) {
    Generated generated = generate(context, settled);
    const Case &testCase = generated.testCase;
    if ((!settled.target->runsCode() || isCallable(testCase)) &&
        (attempt >= maxAttempts ||
         settled.target->hasWorkFor(*testCase.module)))
      return generated;
    settled.choices = randomChoices(
        *settled.family, Random(Random(seed, attempt).next(), ticket.index));
  }
}

Generated Plan::generate(mlir::MLIRContext &context, const Draw &draw) const {
  // The GPU lowering makes its kernels from structured ops on tensors.
  Omissions unwanted = omitted;
  if (draw.target == gpu())
    llvm::set_union(unwanted, stepsBeyondTensors());
  Generated generated =
      misfold::generate(context, draw.choices, unwanted, seeds);
  if (passes)
    generated.testCase.recipe = *passes;
  generated.testCase.tuning = draw.tuning;
  // A mutant may take memrefs, or call functions that have no body.
  if (Case &testCase = generated.testCase;
      draw.target->runsCode() && !isCallable(testCase))
    if (std::optional<Case> whole = standalone(testCase, 0))
      testCase = std::move(*whole);
  return generated;
}

} // namespace misfold
