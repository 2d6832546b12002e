//===- Formats.h - Import and export timings in other tools' formats ------===//

#ifndef MISFOLD_ORACLES_PERF_FORMATS_H
#define MISFOLD_ORACLES_PERF_FORMATS_H

#include "oracles/perf/Timing.h"

namespace misfold {

/// Parses the output of Google Benchmark's `--benchmark_format=json`. Each
/// repetition becomes a sample, and aggregates are ignored. The result has no
/// UUID.
Expected<BenchRun> readGoogleBenchmark(StringRef text);

/// Google Benchmark's JSON. A kernel without times becomes an entry with
/// `error_occurred`; the two formats below omit such kernels.
json::Value toGoogleBenchmark(const BenchRun &run);
/// A report for `lnt submit` with the `nts` suite. The run's label is used as
/// the revision.
json::Value toLnt(const BenchRun &run);
/// For github-action-benchmark, with `tool: customSmallerIsBetter`.
json::Value toGitHubAction(const BenchRun &run);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_FORMATS_H
