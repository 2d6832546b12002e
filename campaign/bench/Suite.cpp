//===- Suite.cpp - Times many kernels in interleaved rounds ---------------===//

#include "campaign/bench/Suite.h"

#include "campaign/bench/Stopwatch.h"
#include "support/io/Terminal.h"

#include "llvm/TargetParser/Host.h"

#include <deque>
#include <fstream>
#include <thread>

namespace misfold {

/// At most this many workers are alive at once, since each holds its kernel's
/// inputs and results in memory.
static constexpr size_t mostWorkers = 24;

namespace {
/// One line that is redrawn on a terminal, and nothing elsewhere.
struct Progress {
  ~Progress() { show(""); }

  static void show(const Twine &text) {
    if (isInteractive(llvm::errs()))
      llvm::errs() << "\r\x1b[K" << printable(text.str());
  }
};

struct Gauges {
  void sample() {
    timings.resize(gauges().size());
    stopwatches.resize(gauges().size());
    for (auto [gauge, timing, stopwatch] :
         llvm::zip_equal(gauges(), timings, stopwatches)) {
      timing.kernel = Timing::gaugeKernel;
      timing.codeHash = timing.recipe = gauge.name;
      timing.seconds.push_back(stopwatch.sample(gauge.run));
    }
  }

  std::vector<Timing> timings;
  std::vector<Stopwatch> stopwatches;
};
} // namespace

static Error sampleRound(BenchWorker &worker, unsigned round,
                         IsWorthTiming isWorthTiming) {
  size_t count = worker.results.size();
  for (size_t i : llvm::seq(count)) {
    // Reverse the order in every other round, so that no variant always runs
    // first.
    size_t variant = round % 2 == 0 ? i : count - 1 - i;
    if (isWorthTiming(worker.results, variant))
      if (Error error = worker.sample(variant))
        return error;
  }
  return Error::success();
}

Expected<std::vector<Measurement>>
measure(ArrayRef<BenchKernel> kernels, ArrayRef<Variant> variants,
        const BenchSetup &setup, unsigned rounds, IsWorthTiming isWorthTiming,
        std::vector<Timing> *machine) {
  Progress progress;
  Gauges speeds;
  std::vector<Measurement> all;
  for (size_t first = 0; first < kernels.size(); first += mostWorkers) {
    std::deque<BenchWorker> workers;
    for (const BenchKernel &kernel :
         kernels.drop_front(first).take_front(mostWorkers)) {
      Progress::show(formatv("compiling and checking {0}, {1} of {2}",
                             kernel.name, first + workers.size() + 1,
                             kernels.size()));
      if (Error error = workers.emplace_back(kernel, variants, setup).prepare())
        return error;
    }
    for (unsigned round : llvm::seq(rounds)) {
      Progress::show(formatv("timing, round {0} of {1}", round + 1, rounds));
      if (machine)
        speeds.sample();
      for (BenchWorker &worker : workers)
        if (Error error = sampleRound(worker, round, isWorthTiming))
          return error;
    }
    for (BenchWorker &worker : workers)
      std::ranges::move(worker.results, std::back_inserter(all));
  }
  if (machine)
    *machine = std::move(speeds.timings);
  return all;
}

std::string describeMachine() {
  std::string model = "a CPU", line;
  for (std::ifstream lines("/proc/cpuinfo"); std::getline(lines, line);)
    if (line.starts_with("model name"))
      model = StringRef(line).split(':').second.trim();
  return formatv("{0} ({1}), {2}", model, llvm::sys::getHostCPUName(),
                 counted(std::thread::hardware_concurrency(), "core"));
}

} // namespace misfold
