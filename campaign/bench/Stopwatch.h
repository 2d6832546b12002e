//===- Stopwatch.h - One sample, by Google Benchmark ----------------------===//

#ifndef MISFOLD_CAMPAIGN_BENCH_STOPWATCH_H
#define MISFOLD_CAMPAIGN_BENCH_STOPWATCH_H

#include "ir/MLIR.h"

namespace misfold {

/// Times one piece of code, a sample at a time, so that samples of different
/// kernels can be interleaved.
class Stopwatch {
public:
  /// `once` runs the code, and returns the seconds that count. The result is
  /// their mean over as many runs as take a hundredth of a second.
  double sample(function_ref<double()> once);

private:
  /// Chosen with the first sample.
  int64_t iterations = 0;
};

/// A fixed workload that is limited by one resource of the machine. Its times
/// show how much the machine's own speed has drifted between runs.
struct Gauge {
  llvm::StringLiteral name;
  /// As `once` above.
  double (*run)();
};
ArrayRef<Gauge> gauges();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BENCH_STOPWATCH_H
