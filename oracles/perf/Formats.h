//===- Formats.h - Other tools' files of timings --------------------------===//

#ifndef MISFOLD_ORACLES_PERF_FORMATS_H
#define MISFOLD_ORACLES_PERF_FORMATS_H

#include "oracles/perf/Timing.h"

namespace misfold {

/// What Google Benchmark writes with `--benchmark_format=json`. Each repetition
/// is a sample; aggregates are passed over. The result has no UUID.
Expected<BenchRun> readGoogleBenchmark(StringRef text);

/// What has not been timed is an error there. The other two leave it out.
json::Value toGoogleBenchmark(const BenchRun &run);
/// For `lnt submit`, with the `nts` suite. The label is the revision.
json::Value toLnt(const BenchRun &run);
/// For github-action-benchmark, with `tool: customSmallerIsBetter`.
json::Value toGitHubAction(const BenchRun &run);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_FORMATS_H
