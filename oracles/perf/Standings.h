//===- Standings.h - Each kernel against its last good run ----------------===//

#ifndef MISFOLD_ORACLES_PERF_STANDINGS_H
#define MISFOLD_ORACLES_PERF_STANDINGS_H

#include "oracles/perf/Changes.h"

#include <map>

namespace misfold {

/// How the latest timing of a kernel compares with its last good run. A run is
/// good unless it is, or may be, slower than the good run before it. So a
/// slowdown stays until the kernel is fast again, or a user accepts its speed.
struct Standing {
  /// Positions among the runs.
  size_t goodRun = 0, latestRun = 0;
  /// The first run of the open slowdown, if there is one.
  std::optional<size_t> slowSince;
  /// Empty if the kernel has no good run before the latest.
  std::optional<Difference> difference;
};

/// By Timing::name() and BenchRun::machine.
using Standings = std::map<std::pair<std::string, std::string>, Standing>;

/// `runs` are oldest first, and must outlive the result.
Standings findStandings(ArrayRef<BenchRun> runs, const ChangeOptions &options);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_STANDINGS_H
