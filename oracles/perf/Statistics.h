//===- Statistics.h - Telling a change from noise -------------------------===//
//
// Times are skewed and have outliers, so all of this goes by ranks and medians.
// Times are positive.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_PERF_STATISTICS_H
#define MISFOLD_ORACLES_PERF_STATISTICS_H

#include "ir/MLIR.h"

namespace misfold {

/// There is at least one of `values`.
double median(std::vector<double> values);

struct Interval {
  double low = 0, high = 0;
};

/// Holds the true median with 95% confidence; or the range of too few `values`.
Interval medianInterval(std::vector<double> values);

/// How a second set of times compares with a first.
struct Shift {
  /// The ratio of their medians, and its 95% bootstrap interval.
  double ratio = 1;
  Interval interval = {1, 1};
  /// Of a two-sided rank test; and the least that so many samples could give.
  double p = 1, leastP = 1;
};

/// With the Mann-Whitney test.
Shift compareSamples(ArrayRef<double> before, ArrayRef<double> after);

/// For times that were taken in pairs, with Wilcoxon's signed-rank test. Each
/// pair is scaled to the same geometric mean, which takes out the machine's
/// speed at that moment.
Shift comparePairs(ArrayRef<double> before, ArrayRef<double> after);

/// Holm's correction: if only those below some level are believed, that is the
/// chance that any is believed wrongly.
std::vector<double> correctForCount(ArrayRef<double> p);

/// A lasting step in a series.
struct ChangePoint {
  /// That of the first value on the new level.
  size_t position = 0;
  double ratio = 1;
};

struct Levels {
  std::vector<ChangePoint> changes;
  /// The standard deviation of the logarithm of a value about its level. It is
  /// 0 where the series is too short to tell, and then there are no changes.
  double noise = 0;
};

/// The steps in `values` that stand out from their own noise, and are over
/// `leastEffect`. A step may only be at a position that `mayChange`.
Levels findLevels(ArrayRef<double> values, function_ref<bool(size_t)> mayChange,
                  double leastEffect);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_STATISTICS_H
