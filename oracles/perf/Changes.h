//===- Changes.h - Decide which kernels became slower or faster -----------===//

#ifndef MISFOLD_ORACLES_PERF_CHANGES_H
#define MISFOLD_ORACLES_PERF_CHANGES_H

#include "oracles/perf/Statistics.h"
#include "oracles/perf/Timing.h"

namespace misfold {

/// How a kernel's speed changed. Reports list the changes in this order.
enum class Change : uint8_t {
  Slower,
  Faster,
  /// The emulator gives instruction counts instead of times.
  MoreInstructions,
  FewerInstructions,
  /// There are too few samples to detect a change, or the machine's own drift
  /// in speed could explain it.
  Inconclusive,
  /// One side has no measurement, or the kernel's source differs between them.
  NotComparable,
  Insignificant,
  SameCode,
};

StringRef nameOf(Change change);

/// The comparison of one kernel. `before` or `after` is null if the kernel is
/// missing on that side.
struct Difference {
  const Timing *before = nullptr, *after = nullptr;
  Change change = Change::NotComparable;
  /// The ratio of the times. For a kernel that was tested for significance, `p`
  /// is corrected for the number of kernels tested.
  std::optional<Shift> shift;
  std::string reason;

  const Timing &either() const { return after ? *after : *before; }
};

struct ChangeOptions {
  /// The smallest relative change to report, however significant: 0.05 is 5%.
  double minEffect = 0.05;
  /// Whether identical machine code is assumed to be equally fast, whatever its
  /// timings say.
  bool trustsHashes = true;
};

struct Differences {
  /// One row for each kernel, the worst change first.
  std::vector<Difference> rows;
  /// Set by compareRuns(): the largest relative change in time of any code that
  /// is identical in both runs. It estimates how much the machine's own speed
  /// changed. Empty if the runs have no code in common.
  std::optional<double> drift;
};

/// Compares each (before, after) pair with a paired test. The samples of the
/// two sides must have been taken alternately.
Differences compareInterleaved(ArrayRef<std::pair<Timing, Timing>> pairs,
                               const ChangeOptions &options);

/// Compares two runs taken at different times. All samples of a run share the
/// machine's state at that time, which a rank test cannot separate from a real
/// change. So a change must also be well above the drift between the runs.
Differences compareRuns(const BenchRun &before, const BenchRun &after,
                        const ChangeOptions &options);

/// Finds lasting changes in the median times in `history`, allowing a change
/// only where the machine code changed. All timings must have samples, and be
/// of the same kernel source and recipe.
Levels findChangePoints(ArrayRef<const Timing *> history,
                        const ChangeOptions &options);

/// The fields "before" and "after" are null, or Timings with the median in
/// place of the samples.
json::Value toJSON(const Difference &difference);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_CHANGES_H
