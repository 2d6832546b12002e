//===- Series.h - Each kernel's timing history ----------------------------===//

#ifndef MISFOLD_REPORT_DASHBOARD_SERIES_H
#define MISFOLD_REPORT_DASHBOARD_SERIES_H

#include "oracles/perf/Timing.h"

namespace misfold {

struct SeriesData {
  /// One entry for each combination of kernel, recipe and machine. Entries
  /// refer to runs by their index.
  json::Array series;
  /// The hashes of the lowered IR that the dashboard should publish.
  std::set<std::string> irHashes;
};

SeriesData describeSeries(ArrayRef<BenchRun> runs);

} // namespace misfold

#endif // MISFOLD_REPORT_DASHBOARD_SERIES_H
