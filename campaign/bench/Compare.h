//===- Compare.h - A whole run of misfold compare -------------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_COMPARE_H
#define MISFOLD_CAMPAIGN_BENCH_COMPARE_H

#include "campaign/CommandStatus.h"
#include "campaign/bench/BenchCompiler.h"
#include "oracles/perf/Changes.h"

namespace misfold {

struct CompareOptions {
  SuiteOptions suite;
  /// Two stored runs, or two settings such as `recipe=tiled` to time now.
  std::string first, second;
  double leastPercent = 5;
  bool timesSameCode = false, mixesMachines = false;
};

/// Whether the kernel is slower, or executes more instructions on the emulator.
bool isWorse(const Difference &row);

struct CompareResult {
  Differences differences;
  /// One for each row: if it isWorse(), the diff of the kernel's lowered IR.
  std::vector<std::string> diffs;
  /// Finding if a kernel is slower, or if the second side miscompiles one.
  CommandStatus status;
  /// Owns the timings that `differences` points to.
  std::shared_ptr<const void> timings;
};

Expected<CompareResult> runCompare(const CompareOptions &options);

/// Compares each kernel of the stored run with this `uuid` with its last good
/// run, as in Standing. A slowdown that is still open counts as Slower, even if
/// this run's timing proves nothing. There is no row for a new kernel.
Expected<CompareResult> compareWithLastGood(StringRef uuid, StringRef workdir,
                                            double leastPercent);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_COMPARE_H
