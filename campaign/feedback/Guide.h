//===- Guide.h - misfold's side of libFuzzer ------------------------------===//
//
// libFuzzer keeps the corpus and picks what to mutate. This gives it counters,
// a mutator and a crossover, in `misfold fuzz` and in `misfold-fuzzer` alike.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FEEDBACK_GUIDE_H
#define MISFOLD_CAMPAIGN_FEEDBACK_GUIDE_H

#include "campaign/Plan.h"
#include "campaign/feedback/Feedback.h"
#include "generators/Mutator.h"

namespace misfold {

/// libFuzzer's `-max_len`, within which any case of the mutator's fits.
inline constexpr size_t maxChoiceBytes = 8192;

/// There is one in a process, since libFuzzer's hooks take no context.
class Guide {
public:
  explicit Guide(const Plan &plan);
  Guide(const Guide &) = delete;
  ~Guide();

  /// Sets libFuzzer's counters for the input that it is running.
  void observe(ArrayRef<uint8_t> choices, const Feedback &feedback);

  /// The next input: a new case, or one made from `choices` and any `other`.
  Bytes next(ArrayRef<uint8_t> choices, ArrayRef<uint8_t> other, uint64_t seed);

private:
  const Plan &plan;
  Mutator mutator;
  Coverage coverage;
  /// For each way to make an input, the recent share of its inputs that had a
  /// new feature. Most are made in the ways that do best.
  enum Way : uint8_t { Fresh, Near, SameRules, NewEnding, Crossed, WayCount };
  std::array<double, WayCount> yields = {0.5};
  double *lastYield = nullptr;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FEEDBACK_GUIDE_H
