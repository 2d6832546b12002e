//===- StepLimit.h - Limits the work that one evaluation may do -----------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H
#define MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H

#include <algorithm>
#include <cstdint>
#include <utility>

namespace misfold {

/// The elements that are allocated or copied in bulk for one step. So the limit
/// on steps also bounds the evaluator's memory, at 64 bytes a step.
inline constexpr int64_t elementsPerStep = 4;

/// While it is in scope, lowers the limit on the steps of each evaluation in
/// this process. A step is what it costs to run one op on scalars, or to visit
/// one element on the naive path. Without a lower limit, one small program that
/// loops forever would cost as much time as a thousand that terminate.
class StepLimit {
public:
  explicit StepLimit(int64_t steps)
      : outer(std::exchange(limit, std::min(limit, steps))) {}
  StepLimit(const StepLimit &) = delete;
  ~StepLimit() { limit = outer; }

  /// Puts the usual limit back while it is in scope.
  static StepLimit restored() { return StepLimit(); }

  static int64_t current() { return limit; }
  static bool isLowered() { return limit < usual; }

  /// The limit on the steps that are foreseen, from the sizes of structured
  /// ops. It is higher, since work that exceeds it is refused before it starts.
  static int64_t forForeseen() { return limit == usual ? 4 * usual : limit; }
  /// The limit on all steps of an evaluation: the usual one plus the `foreseen`
  /// steps. A lowered limit, as in `fuzz`, is absolute.
  static int64_t withForeseen(int64_t foreseen) {
    return limit == usual ? usual + std::min(foreseen, forForeseen()) : limit;
  }

private:
  StepLimit() : outer(std::exchange(limit, usual)) {}

  static constexpr int64_t usual = 50'000'000;
  static inline int64_t limit = usual;
  int64_t outer;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_STEPLIMIT_H
