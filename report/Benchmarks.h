//===- Benchmarks.h - What misfold bench and compare print ----------------===//

#ifndef MISFOLD_REPORT_BENCHMARKS_H
#define MISFOLD_REPORT_BENCHMARKS_H

#include "campaign/bench/Compare.h"
#include "campaign/bench/RunBench.h"

namespace misfold {

/// `bench --list`.
void printRuns(raw_ostream &os, ArrayRef<BenchRun> runs);
json::Value describeRuns(ArrayRef<BenchRun> runs);

/// A run of `bench` that is stored in `workdir`.
void print(raw_ostream &os, const BenchResult &result, StringRef workdir);
json::Value describe(const BenchResult &result, StringRef workdir);

/// Unless `showsAll`, the table leaves out the kernels that have not changed.
void print(raw_ostream &os, const CompareResult &comparison, bool showsAll);
json::Value describe(const CompareResult &comparison);

} // namespace misfold

#endif // MISFOLD_REPORT_BENCHMARKS_H
