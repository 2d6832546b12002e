//===- SlowdownProbe.cpp - Whether one build makes a kernel slow ----------===//

#include "campaign/bench/RunBench.h"
#include "campaign/bisect/Probe.h"
#include "compiler/isolation/Worker.h"
#include "oracles/perf/Changes.h"
#include "support/io/Files.h"

namespace misfold {

/// How often a build is timed while the result is in doubt.
static constexpr int maxAttempts = 3;

namespace {
/// Building a commit overwrites the last one's tool, so two builds cannot be
/// timed by turns. Instead, each time is taken relative to the gauges.
class SlowdownProbe : public Probe {
public:
  SlowdownProbe(const SuiteOptions &suite, double minEffect)
      : suite(suite), minEffect(minEffect) {}
  Observation observe(const Toolchain &build) override;

private:
  Expected<BenchRun> time(const Toolchain &build) const;
  /// Nothing if another timing might give another answer.
  std::optional<Observation::State> classify(const BenchRun &run,
                                             bool mustDecide);

  SuiteOptions suite;
  double minEffect;
  /// The runs of the newest build, and of the first that was faster.
  std::optional<BenchRun> slow, fast;
  /// Builds that make the same machine code are equally fast.
  std::map<std::string, Observation::State> byCodeHash;
};
} // namespace

static const Timing &kernelOf(const BenchRun &run) {
  return *llvm::find_if_not(run.timings, std::mem_fn(&Timing::isGauge));
}

/// The logarithm of the kernel's time over that of the gauges. It takes the
/// quickest samples, which other work on the machine has disturbed least.
static double levelOf(const BenchRun &run) {
  auto logTime = [](const Timing &timing) {
    return std::log(*llvm::min_element(timing.seconds));
  };
  double gauges = 0;
  for (const Timing &timing : run.timings)
    if (timing.isGauge())
      gauges += logTime(timing) / double(run.timings.size() - 1);
  return logTime(kernelOf(run)) - gauges;
}

static Expected<BenchRun> timeHere(SuiteOptions suite) {
  auto scratch = TemporaryFolder::create();
  if (!scratch)
    return scratch.takeError();
  suite.workdir = (*scratch)->pathOf("workdir");
  Expected<BenchResult> result = runBench({suite});
  if (!result)
    return result.takeError();
  if (llvm::count_if(result->run.timings, std::not_fn(&Timing::isGauge)) != 1)
    return makeError(
        "several kernels have that in their names; give a whole name");
  if (const Timing &kernel = kernelOf(result->run); kernel.seconds.empty())
    return makeError(formatv("the kernel is {0}: {1}", nameOf(kernel.verdict),
                             kernel.reason));
  return result->run;
}

Expected<BenchRun> SlowdownProbe::time(const Toolchain &build) const {
  SuiteOptions options = suite;
  options.judge.toolchain = build;
  Reply reply = runIsolated(/*timeLimit=*/0, [&]() -> json::Value {
    Expected<BenchRun> run = timeHere(options);
    return run ? json::Value(run->timings)
               : jsonText(llvm::toString(run.takeError()));
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return makeError("misfold " + death->description);
  const auto &value = std::get<json::Value>(reply);
  if (std::optional<StringRef> error = value.getAsString())
    return makeError(*error);
  return BenchRun{.timings = decode<std::vector<Timing>>(value)};
}

std::optional<Observation::State> SlowdownProbe::classify(const BenchRun &run,
                                                          bool mustDecide) {
  if (auto known = byCodeHash.find(kernelOf(run).codeHash);
      known != byCodeHash.end())
    return known->second;
  if (!slow) {
    slow = run;
    return Observation::Present;
  }
  if (!fast) {
    Change change = compareRuns(run, *slow, {minEffect}).rows.front().change;
    if (change == Change::Slower) {
      fast = run;
      return Observation::Absent;
    }
    if (change != Change::Inconclusive && change != Change::NotComparable)
      return Observation::Present;
    return mustDecide ? std::optional(Observation::Untestable) : std::nullopt;
  }
  // 0 is as fast as the earlier build, and 1 as slow as the newest.
  double share =
      (levelOf(run) - levelOf(*fast)) / (levelOf(*slow) - levelOf(*fast));
  if (std::abs(share - 0.5) < 0.25 && !mustDecide)
    return std::nullopt;
  return share > 0.5 ? Observation::Present : Observation::Absent;
}

Observation SlowdownProbe::observe(const Toolchain &build) {
  for (int attempt = 1;; ++attempt) {
    Expected<BenchRun> run = time(build);
    if (!run)
      return {Observation::Untestable, llvm::toString(run.takeError())};
    std::optional<Observation::State> state =
        classify(*run, attempt == maxAttempts);
    if (!state)
      continue;
    std::string remark = formatSeconds(median(kernelOf(*run).seconds));
    if (*state == Observation::Untestable)
      remark += ", which cannot be compared with the newest build's time";
    else
      byCodeHash.emplace(kernelOf(*run).codeHash, *state);
    return {*state, remark};
  }
}

std::unique_ptr<Probe> makeSlowdownProbe(const SuiteOptions &suite,
                                         double minEffect) {
  return std::make_unique<SlowdownProbe>(suite, minEffect);
}

} // namespace misfold
