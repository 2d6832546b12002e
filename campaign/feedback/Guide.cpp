//===- Guide.cpp - misfold's side of libFuzzer ----------------------------===//

#include "campaign/feedback/Guide.h"

namespace misfold {

[[gnu::used, gnu::retain, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t counters[counterCount];

static Guide *current = nullptr;

/// Mutants only go on from what the corpus has; new cases find the rest.
static constexpr double leastFreshShare = 0.2, mostFreshShare = 0.9;
/// The weight of the last input in a yield.
static constexpr double yieldStep = 0.005;

Guide::Guide(const Plan &plan) : plan(plan) { current = this; }
Guide::~Guide() { current = nullptr; }

void Guide::observe(ArrayRef<uint8_t> choices, const Feedback &feedback) {
  // libFuzzer gives up if no input of its corpus sets a counter.
  counters[0] = 1;
  for (uint32_t feature : feedback.features)
    counters[feature % counterCount] = 1;
  mutator.learn(choices, feedback.bytesRead);
  bool isNew = coverage.add(feedback.features) > 0;
  if (double *yield = std::exchange(lastYield, nullptr))
    *yield += yieldStep * (double(isNew) - *yield);
}

Bytes Guide::next(ArrayRef<uint8_t> choices, ArrayRef<uint8_t> other,
                  uint64_t seed) {
  Random random(seed);
  double fresh = std::pow(freshYield, 3), mutant = std::pow(mutantYield, 3);
  double freshShare = std::clamp(fresh / (fresh + mutant + 1e-30),
                                 leastFreshShare, mostFreshShare);
  if (!random.chance(int(100 * freshShare))) {
    // libFuzzer asks for a crossover half of the time, which is too often.
    Bytes changed = !other.empty() && random.chance(25)
                        ? Mutator::cross(choices, other, random)
                        : mutator.mutate(choices, random);
    if (plan.admits(changed)) {
      lastYield = &mutantYield;
      return changed;
    }
  }
  lastYield = &freshYield;
  return plan.draw(random.next()).choices;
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
