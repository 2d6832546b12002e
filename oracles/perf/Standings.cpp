//===- Standings.cpp - Each kernel against its last good run --------------===//

#include "oracles/perf/Standings.h"

namespace misfold {

/// Whether `row` leaves open that the kernel has become slower.
static bool mayBeSlower(const Difference &row) {
  return row.change == Change::Slower ||
         (row.change == Change::Inconclusive && row.shift->ratio > 1);
}

/// Whether `row` shows that a slow kernel is fast again. This takes more than
/// not being slower, or else one lucky run would close a small slowdown.
static bool hasRecovered(const Difference &row, const ChangeOptions &options) {
  return row.change == Change::SameCode || !row.shift ||
         row.shift->ratio < 1 + options.minEffect / 2;
}

Standings findStandings(ArrayRef<BenchRun> runs, const ChangeOptions &options) {
  Standings standings;
  // For each kernel, the good run to compare its next timing with.
  std::map<Standings::key_type, size_t> lastGood;
  for (auto [position, run] : llvm::enumerate(runs)) {
    std::map<size_t, Differences> byGoodRun;
    for (const Timing &timing : run.timings) {
      if (timing.isGauge())
        continue;
      Standings::key_type key{timing.name(), run.machine};
      Standing &standing = standings[key];
      standing.latestRun = position;
      if (auto good = lastGood.find(key); good != lastGood.end()) {
        auto [all, isNew] = byGoodRun.try_emplace(good->second);
        if (isNew)
          all->second = compareRuns(runs[good->second], run, options);
        standing.goodRun = good->second;
        standing.difference =
            *std::ranges::find(all->second.rows, &timing, &Difference::after);
      }
      const std::optional<Difference> &row = standing.difference;
      if (timing.verdict != Verdict::Pass)
        continue;
      if (!timing.accepted.empty() || !row ||
          (standing.slowSince ? hasRecovered(*row, options)
                              : !mayBeSlower(*row))) {
        lastGood[key] = position;
        standing.slowSince.reset();
      } else if (row->change == Change::Slower && !standing.slowSince) {
        standing.slowSince = position;
      }
    }
  }
  return standings;
}

} // namespace misfold
