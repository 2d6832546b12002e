//===- Changes.h - Which kernels have become slower -----------------------===//

#ifndef MISFOLD_ORACLES_PERF_CHANGES_H
#define MISFOLD_ORACLES_PERF_CHANGES_H

#include "oracles/perf/Statistics.h"
#include "oracles/perf/Timing.h"

namespace misfold {

/// The worst first.
enum class Change : uint8_t {
  Slower,
  Faster,
  /// By the emulator's counts, which are no times.
  MoreInstructions,
  FewerInstructions,
  /// Too few samples to show anything, or a change within the drift.
  Inconclusive,
  /// One side has no measurement, or the kernel's own text has changed.
  NotComparable,
  Insignificant,
  SameCode,
};

StringRef nameOf(Change change);

/// Either side may be null.
struct Difference {
  const Timing *before = nullptr, *after = nullptr;
  Change change = Change::NotComparable;
  /// Its p has been corrected for the number of kernels.
  std::optional<Shift> shift;
  std::string reason;

  const Timing &either() const { return after ? *after : *before; }
};

struct ChangeOptions {
  /// A smaller change is of no interest, however sure.
  double leastEffect = 0.05;
  /// The same machine code is taken to have the same speed.
  bool trustsHashes = true;
};

struct Differences {
  /// The worst first.
  std::vector<Difference> rows;
  /// Between stored runs: the most that the time of the same code has moved, as
  /// a fraction. Nothing if they have no code in common.
  std::optional<double> drift;
};

/// For the samples of each of `pairs`, which were taken by turns.
Differences compareInterleaved(ArrayRef<std::pair<Timing, Timing>> pairs,
                               const ChangeOptions &options);

/// Each sample of a run shares the state that the machine was in, which no test
/// of those samples can see. So a change must be well above the drift too.
Differences compareRuns(const BenchRun &before, const BenchRun &after,
                        const ChangeOptions &options);

/// findLevels() on the medians of one kernel and recipe, where the code has
/// changed. Each has samples, and the same source.
Levels findLevels(ArrayRef<const Timing *> history,
                  const ChangeOptions &options);

/// "before" and "after" are null, or Timings without their samples.
json::Value toJSON(const Difference &difference);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_CHANGES_H
