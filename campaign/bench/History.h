//===- History.h - Saves and finds the runs of misfold bench --------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_HISTORY_H
#define MISFOLD_CAMPAIGN_BENCH_HISTORY_H

#include "campaign/bench/BenchWorker.h"
#include "campaign/store/Store.h"

namespace misfold {

/// Stores `run` with the timings of `results`, and a finding for each result
/// that failed. An earlier finding whose command now passes is marked fixed.
/// Returns this run's findings, with their status in the workdir.
Expected<std::vector<Finding>> record(Store &store, StringRef workdir,
                                      BenchRun &run,
                                      const CompilerSet &compilers,
                                      ArrayRef<Measurement> results);

/// The `bench` runs in the workdir's store, oldest first and without their IR.
Expected<std::vector<BenchRun>> readBenchRuns(StringRef workdir);

/// Accepts the latest speed, on each machine, of the timing called `name`, so
/// that it no longer counts as a slowdown.
Error acceptSpeed(StringRef name, StringRef reason, StringRef workdir);

/// Whether `name` is the path of a file, rather than the name of a stored run.
bool isRunFile(StringRef name);

/// Reads a file of Google Benchmark's JSON, or a stored run with its IR. A run
/// is named by `last`, `last~2`, its label (the latest wins) or a UUID prefix.
Expected<BenchRun> readRun(StringRef name, StringRef workdir);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_HISTORY_H
