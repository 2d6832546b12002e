//===- RareRewrites.cpp - Favours the least tested rewrites ---------------===//

#include "campaign/fuzz/feedback/RareRewrites.h"

#include "generators/engine/Mutator.h"

namespace misfold {

/// pick() takes the least tested of this many random rewrites.
static constexpr int tournamentSize = 6;
/// A pick counts as this many firings, so that a rewrite whose mutants hardly
/// ever fire it again does not hold up the rest.
static constexpr size_t firingsPerPick = 3;
static constexpr int64_t opSize = 5, stepSize = 7;

void RareRewrites::note(ArrayRef<uint8_t> choices, const Feedback &feedback) {
  auto ops = int64_t(Mutator::countOps(choices));
  for (auto [id, step] :
       llvm::zip_equal(feedback.rewrites, feedback.firstSteps)) {
    Rewrite &rewrite = all[id];
    Input &kept = rewrite.inputs[rewrite.firings++ % rewrite.inputs.size()];
    // Prefer small inputs, in which a mutation is more likely to touch the ops
    // that the rewrite matches.
    int64_t size = opSize * ops + stepSize * step;
    if (size <= kept.size)
      kept = {choices.vec(), step + 1, size};
    else
      ++kept.size;
  }
}

Bytes RareRewrites::pick(Random &random) {
  if (all.empty())
    return {};
  auto testing = [](const Rewrite &rewrite) {
    return rewrite.firings + firingsPerPick * rewrite.picks;
  };
  Rewrite *rarest = nullptr;
  for (int round = 0; round < tournamentSize; ++round) {
    Rewrite &next = all.begin()[random.range(0, std::ssize(all) - 1)].second;
    if (!rarest || testing(next) < testing(*rarest))
      rarest = &next;
  }
  ++rarest->picks;
  size_t kept = std::min(rarest->firings, rarest->inputs.size());
  const Input &input = rarest->inputs[random.next() % kept];
  return Mutator::withFirstSteps(input.choices, input.steps);
}

} // namespace misfold
