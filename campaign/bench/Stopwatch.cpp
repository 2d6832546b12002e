//===- Stopwatch.cpp - One sample, by Google Benchmark --------------------===//

#include "campaign/bench/Stopwatch.h"

#include "backends/Testbed.h"

#include <benchmark/benchmark.h>

namespace misfold {

static constexpr double sampleSeconds = 0.01;

namespace {
struct Collector : benchmark::BenchmarkReporter {
  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &runs) override {
    last = runs.front();
  }

  Run last;
};
} // namespace

double Stopwatch::sample(function_ref<double()> once) {
  // Google Benchmark chooses its iteration count from the reported time alone.
  // If the untimed set-up dominates, choose the count here, or a sample would
  // take far too long.
  if (iterations == 0) {
    double start = threadSeconds(), counted = once();
    if (double all = threadSeconds() - start; all > 3 * counted)
      iterations = std::max<int64_t>(std::llround(3 * sampleSeconds / all), 1);
  }
  // Warm the caches, which other kernels have used since. A kernel that fills a
  // sample with one iteration hardly benefits.
  if (iterations > 1)
    once();
  benchmark::ClearRegisteredBenchmarks();
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's.
  auto *timed =
      benchmark::RegisterBenchmark("kernel", [&](benchmark::State &state) {
        for ([[maybe_unused]] auto iteration : state)
          state.SetIterationTime(once());
      });
  timed->UseManualTime()->Repetitions(1);
  if (iterations > 0)
    timed->Iterations(iterations);
  else
    timed->MinTime(sampleSeconds);
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "kernel");
  iterations = collector.last.iterations;
  return collector.last.real_accumulated_time / double(iterations);
}

/// Each operation depends on the previous one, so this measures only the clock
/// rate.
static double latency() {
  double start = threadSeconds(), x = 1;
  for (int i = 0; i < 100'000; ++i)
    benchmark::DoNotOptimize(x = x * 0.999 + 0.001);
  return threadSeconds() - start;
}

static double sweep(std::vector<float> &values, int times) {
  double start = threadSeconds();
  for (; times > 0; --times) {
    for (float &value : values)
      value = value * 0.5F + 1;
    benchmark::DoNotOptimize(values.data());
    benchmark::ClobberMemory();
  }
  return threadSeconds() - start;
}

/// This slows down when another thread shares the core.
static double throughput() {
  static std::vector<float> inFirstCache(2 << 10);
  return sweep(inFirstCache, 2000);
}

/// This slows down when others compete for the last-level cache or for memory.
static double bandwidth() {
  static std::vector<float> beyondSecondCache(4 << 20);
  return sweep(beyondSecondCache, 1);
}

ArrayRef<Gauge> gauges() {
  static constexpr Gauge table[] = {{"latency", latency},
                                    {"throughput", throughput},
                                    {"bandwidth", bandwidth}};
  return table;
}

} // namespace misfold
