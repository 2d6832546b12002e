//===- Statistics.h - Tell real changes in timings from noise -------------===//
//
// Timings are skewed and have outliers, so everything here uses ranks and
// medians instead of means. All times must be positive.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_PERF_STATISTICS_H
#define MISFOLD_ORACLES_PERF_STATISTICS_H

#include "ir/MLIR.h"

namespace misfold {

/// `values` must not be empty.
double median(std::vector<double> values);

struct Interval {
  double low = 0, high = 0;
};

/// A 95% confidence interval for the median. With too few `values` for that, it
/// is their whole range.
Interval medianInterval(std::vector<double> values);

/// How a second set of times compares with a first.
struct Shift {
  /// The ratio of the medians, second over first, and its 95% bootstrap
  /// interval.
  double ratio = 1;
  Interval interval = {1, 1};
  /// The p-value of a two-sided rank test, and the smallest p-value that this
  /// number of samples could give.
  double p = 1, minPossibleP = 1;
};

/// Compares two independent sets of times with the Mann-Whitney test.
Shift compareSamples(ArrayRef<double> before, ArrayRef<double> after);

/// Compares times taken in pairs with Wilcoxon's signed-rank test. Only the
/// ratio within each pair is used, which cancels the machine's speed at that
/// moment.
Shift comparePairs(ArrayRef<double> before, ArrayRef<double> after);

/// Applies Holm's correction for multiple comparisons to the p-values `p`. If
/// only results with a corrected p below some level are accepted, the
/// probability of any false alarm is at most that level.
std::vector<double> holmCorrection(ArrayRef<double> p);

/// A lasting shift in the level of a series. `ratio` is new over old.
struct ChangePoint {
  /// The index of the first value at the new level.
  size_t position = 0;
  double ratio = 1;
};

struct Levels {
  std::vector<ChangePoint> changes;
  /// The standard deviation of log(value) around its level. If the series is
  /// too short to estimate that, `noise` is 0 and `changes` is empty.
  double noise = 0;
};

/// Finds the change points in `values`: steps that stand out from the noise of
/// the series and exceed the fraction `minEffect`. Only indices for which
/// `mayChange` is true are considered.
Levels findChangePoints(ArrayRef<double> values,
                        function_ref<bool(size_t)> mayChange, double minEffect);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_STATISTICS_H
