//===- Guide.cpp - The counters and mutator for libFuzzer -----------------===//

#include "campaign/fuzz/feedback/Guide.h"

namespace misfold {

[[gnu::used, gnu::retain, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t counters[counterCount];

static Guide *current = nullptr;

/// The share of the inputs that are made from one with a rare rewrite.
static constexpr int rarePercent = 45;
/// Of the other inputs, the share that are generated afresh. A mutant finds a
/// new feature sooner, but a new program is the quicker way to a rewrite that
/// has never fired.
static constexpr int freshPercent = 55;
/// If the plan imitates a user's tests, this share of the inputs comes straight
/// from the plan. Upstream passes have far more patterns than the user's, so
/// feedback alone would drift away from the user's code.
static constexpr int imitationPercent = 60;
/// Otherwise, this share of the inputs is new gather and attention programs.
/// Most rewrites belong to other ops, so feedback would give them too little
/// time.
static constexpr int workloadPercent = 6;
/// The least weight of a Way, where the best has 100. A poor Way is still tried
/// now and then, so that we notice if it improves.
static constexpr unsigned leastWeight = 5;
/// The weight of the latest input in the moving average `yields`.
static constexpr double yieldStep = 0.004;

Guide::Guide(const Plan &plan)
    : plan(plan), mutator(/*hasSteps=*/!plan.passes) {
  current = this;
}
Guide::~Guide() { current = nullptr; }

void Guide::observe(ArrayRef<uint8_t> choices, const Feedback &feedback) {
  // libFuzzer gives up if no input of its corpus sets a counter.
  counters[0] = 1;
  for (uint32_t feature : feedback.features)
    counters[feature % counterCount] = 1;
  mutator.learn(choices, feedback.bytesRead);
  rareRewrites.note(choices, feedback);
  // Estimate the cost from the number of records. Real time would be more
  // accurate, but a seed must always give the same run.
  double cost = std::pow(std::max<double>(feedback.bytesRead.size(), 4) / 8, 2);
  bool isNew = coverage.add(feedback.features) > 0;
  if (double *yield = std::exchange(lastYield, nullptr))
    *yield += yieldStep * (isNew / cost - *yield);
}

Bytes Guide::next(ArrayRef<uint8_t> choices, ArrayRef<uint8_t> other,
                  uint64_t seed) {
  hasMade = true;
  Random random(seed);
  if (!plan.learned->ruleSets.empty() && random.chance(imitationPercent))
    return plan.draw(random.next()).choices;
  auto isWorkload = [](const Family *family) {
    return !family->centre.empty();
  };
  if (plan.learned->ruleSets.empty() &&
      llvm::any_of(plan.families, isWorkload) && random.chance(workloadPercent))
    while (true)
      if (CaseSpec spec = plan.draw(random.next()); isWorkload(spec.family))
        return spec.choices;
  Bytes made = random.chance(rarePercent) ? fromRareRewrite(random)
                                          : fromCorpus(choices, other, random);
  return !made.empty() && plan.admits(made) ? made
                                            : plan.draw(random.next()).choices;
}

Bytes Guide::fromRareRewrite(Random &random) {
  Bytes rare = rareRewrites.pick(random);
  if (rare.empty())
    return {};
  using enum Mutator::Reach;
  return mutator.mutate(rare, random.chance(35) ? SameRules : Near, random);
}

Bytes Guide::fromCorpus(ArrayRef<uint8_t> choices, ArrayRef<uint8_t> other,
                        Random &random) {
  if (random.chance(freshPercent))
    return {};
  double best = std::max(std::ranges::max(yields), 1e-9);
  auto weights = llvm::map_to_vector(yields, [&](double yield) {
    return std::max(unsigned(100 * std::pow(yield / best, 4)), leastWeight);
  });
  if (other.empty())
    weights[Crossed] = 0;
  if (plan.passes)
    weights[Near] += std::exchange(weights[NewEnding], 0);
  size_t way = random.weighted(weights);
  lastYield = &yields[way];
  return way == Crossed ? mutator.cross(choices, other, random)
                        : mutator.mutate(choices, Mutator::Reach(way), random);
}

} // namespace misfold

using namespace misfold;

static size_t deliver(const Bytes &choices, uint8_t *out, size_t capacity) {
  size_t size = std::min(choices.size(), capacity);
  std::memcpy(out, choices.data(), size);
  return size;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t capacity, unsigned seed) {
  return deliver(current->next({data, size}, {}, seed), data, capacity);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *other,
                                            size_t otherSize, uint8_t *out,
                                            size_t capacity, unsigned seed) {
  return deliver(current->next({data, size}, {other, otherSize}, seed), out,
                 capacity);
}
