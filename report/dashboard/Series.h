//===- Series.h - Each kernel's history, for the page ---------------------===//

#ifndef MISFOLD_REPORT_DASHBOARD_SERIES_H
#define MISFOLD_REPORT_DASHBOARD_SERIES_H

#include "oracles/perf/Timing.h"

namespace misfold {

struct SeriesData {
  /// An entry for each kernel, recipe and machine. It refers to runs by their
  /// position.
  json::Array series;
  /// The hashes of the IR that it offers to show.
  std::set<std::string> irHashes;
};

SeriesData describeSeries(ArrayRef<BenchRun> runs);

} // namespace misfold

#endif // MISFOLD_REPORT_DASHBOARD_SERIES_H
