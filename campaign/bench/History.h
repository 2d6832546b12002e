//===- History.h - Runs of benchmarks in a workdir ------------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_HISTORY_H
#define MISFOLD_CAMPAIGN_BENCH_HISTORY_H

#include "campaign/bench/BenchWorker.h"
#include "campaign/store/Store.h"

namespace misfold {

/// Stores `run` with the timings of `results`, and a finding for each that has
/// one. Those that an earlier run has found with a command that now passes
/// become fixed. Returns the findings, with the status that they have in the
/// workdir.
Expected<std::vector<Finding>> record(Store &store, StringRef workdir,
                                      BenchRun &run, const Compiler &compiler,
                                      ArrayRef<Measurement> results);

/// The run that `name` stands for: `last`, `last~2`, the latest with that
/// label, or the one whose UUID starts so.
Expected<const BenchRun *> findRun(ArrayRef<BenchRun> runs, StringRef name);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_HISTORY_H
