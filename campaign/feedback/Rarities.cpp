//===- Rarities.cpp - The rewrites that have had the least testing --------===//

#include "campaign/feedback/Rarities.h"

#include "generators/Mutator.h"

namespace misfold {

/// A pick is the rarest of so many rewrites.
static constexpr int tournamentSize = 12;
static constexpr int64_t ageing = 4, bytesPerStep = 30;

void Rarities::note(ArrayRef<uint8_t> choices, const Feedback &feedback) {
  int64_t opBytes = llvm::sum_of(feedback.bytesRead);
  for (auto [id, step] :
       llvm::zip_equal(feedback.rewrites, feedback.firstSteps)) {
    Rewrite &rewrite = all[id];
    Input &kept = rewrite.inputs[rewrite.firings++ % rewrite.inputs.size()];
    // In a small input, a change is likely to be to the ops that matter.
    int64_t size = opBytes + bytesPerStep * step;
    if (size <= kept.size)
      kept = {Mutator::withFirstSteps(choices, step + 1), size};
    else
      kept.size += ageing;
  }
}

ArrayRef<uint8_t> Rarities::pick(Random &random) {
  if (all.empty())
    return {};
  Rewrite *rarest = nullptr;
  for (int round = 0; round < tournamentSize; ++round) {
    Rewrite &next = all.begin()[random.range(0, std::ssize(all) - 1)].second;
    // One that its mutants hardly ever fire again must not hold up the rest.
    if (!rarest || next.firings + next.picks < rarest->firings + rarest->picks)
      rarest = &next;
  }
  ++rarest->picks;
  size_t kept = std::min(rarest->firings, rarest->inputs.size());
  return rarest->inputs[random.next() % kept].choices;
}

} // namespace misfold
