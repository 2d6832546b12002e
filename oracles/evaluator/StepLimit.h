//===- StepLimit.h - How long an evaluation may go on ---------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H
#define MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

namespace misfold {

/// Lowers the limit on the steps of each evaluation in this process, until the
/// end of the scope. A step is an op run, or an element allocated or visited.
/// A program that should be small, and does not end, would
/// otherwise cost as much as a thousand that do.
class StepLimit {
public:
  explicit StepLimit(int64_t steps)
      : outer(std::exchange(limit, std::min(limit, steps))) {}
  StepLimit(const StepLimit &) = delete;
  ~StepLimit() { limit = outer; }

  static int64_t current() { return limit; }

  /// How the reason of an evaluation that has reached the limit begins.
  static constexpr std::string_view reached = "the evaluation takes over";
  static bool isCauseOf(std::string_view reason) {
    return reason.find(reached) != reason.npos;
  }

private:
  static inline int64_t limit = 50'000'000;
  int64_t outer;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H
