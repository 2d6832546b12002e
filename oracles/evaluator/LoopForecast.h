//===- LoopForecast.h - Refuses a loop nest that is too long ----*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LOOPFORECAST_H
#define MISFOLD_ORACLES_EVALUATOR_LOOPFORECAST_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Estimates the cost of a running loop nest from the iterations so far, and
/// fails at once if it is over the StepLimit. Otherwise a tiled kernel at a
/// real size would be refused only after it had used up the whole limit.
class LoopForecast {
public:
  LoopForecast(Machine &m, double trips)
      : m(m), isActive(!m.workgroup), outerTrips(m.tripsLeft), left(trips) {}
  LoopForecast(const LoopForecast &) = delete;
  ~LoopForecast() { m.tripsLeft = outerTrips; }

  /// Call this before each iteration. The first is not typical, since it may
  /// copy the tensor that the loop updates.
  void beginIteration() {
    if (!isActive)
      return;
    m.tripsLeft = outerTrips * left--;
    if (++begun <= 2)
      start = m.now();
    auto spent = double(m.now() - start), limit = double(m.stepLimit());
    if (spent > limit * leastEvidence &&
        spent / (begun - 2) * m.tripsLeft > limit * margin)
      m.failAtStepLimit();
  }

private:
  /// The share of the limit that a loop must have taken for its iterations to
  /// count as typical.
  static constexpr double leastEvidence = 0.01;
  /// A nest is refused only if the forecast is over the limit by this factor,
  /// because its later iterations may be cheaper, as in a triangular nest.
  static constexpr double margin = 1.25;

  Machine &m;
  /// False in a GPU kernel, whose threads take turns inside their loops.
  bool isActive;
  int64_t start = 0;
  double outerTrips, left, begun = 0;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LOOPFORECAST_H
