//===- RunBench.h - A whole run of misfold bench --------------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_RUNBENCH_H
#define MISFOLD_CAMPAIGN_BENCH_RUNBENCH_H

#include "campaign/CommandStatus.h"
#include "campaign/bench/BenchCompiler.h"

namespace misfold {

struct BenchOptions {
  SuiteOptions suite;
  std::string label, machine;
  /// `--from`: a stored run, or a file to import. Nothing is timed then.
  std::string source;
};

struct BenchResult {
  BenchRun run;
  /// One for each kernel and recipe that miscompiled, crashed or hung.
  std::vector<Finding> findings;

  /// How many of the timings, without the gauges, have a measurement.
  int64_t measured() const;
  CommandStatus status() const;
};

/// Checks and times the kernels, and stores the run in the workdir.
Expected<BenchResult> runBench(const BenchOptions &options);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_RUNBENCH_H
