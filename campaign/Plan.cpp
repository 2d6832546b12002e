//===- Plan.cpp - What a run is to do -------------------------------------===//

#include "campaign/Plan.h"

#include "core/Subprocess.h"
#include "generators/recipes/Recipes.h"

namespace misfold {

static constexpr uint64_t maxAttempts = 10;

/// One of `rows`, each as often as its share.
template <typename Row>
static const Row *pickByShare(ArrayRef<const Row *> rows, Random &random) {
  auto shares =
      llvm::map_range(rows, [](const Row *row) { return row->share; });
  int64_t point = random.range(1, llvm::sum_of(shares));
  return *llvm::find_if(
      rows, [&](const Row *row) { return (point -= row->share) <= 0; });
}

const Target *Plan::gpu() const {
  for (const TargetEntry *entry : targets)
    if (entry->target.name() == gpuTarget().name())
      return &entry->target;
  return nullptr;
}

Draw Plan::draw(uint64_t index) const {
  Random random(~seed, index);
  Draw draw{pickByShare<Family>(families, random),
            &pickByShare<TargetEntry>(targets, random)->target};
  draw.choices = randomChoices(*draw.family, Random(seed, index));
  draw.tuning = tuning ? *tuning : draw.target->drawTuning([&](unsigned count) {
    return unsigned(random.range(0, count - 1));
  });
  return draw;
}

std::string Plan::commandFor(uint64_t index) const {
  Draw drawn = draw(index);
  std::string command =
      formatv("misfold gen --family {0} --target {1} --seed {2} --index {3}",
              drawn.family->name, drawn.target->name(), seed, index);
  for (auto [flag, steps] :
       {std::pair("--passes=", &passes), std::pair("--tuning=", &tuning)})
    if (*steps)
      command += " " + shellCommand(flag + toString(**steps));
  return compilerFlags.empty() ? command : command + " " + compilerFlags;
}

Generated Plan::generate(mlir::MLIRContext &context, uint64_t index,
                         Draw &settled) const {
  settled = draw(index);
  for (uint64_t attempt = 1;; ++attempt) {
    Generated generated = generate(context, settled);
    if (attempt == maxAttempts ||
        settled.target->hasWorkFor(*generated.testCase.module))
      return generated;
    settled.choices = randomChoices(
        *settled.family, Random(Random(seed, attempt).next(), index));
  }
}

Generated Plan::generate(mlir::MLIRContext &context, const Draw &draw) const {
  Generated generated = misfold::generate(context, draw.choices, omitted);
  if (passes)
    generated.testCase.recipe = withRounding(*passes);
  generated.testCase.tuning = draw.tuning;
  return generated;
}

} // namespace misfold
