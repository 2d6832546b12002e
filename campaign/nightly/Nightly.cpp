//===- Nightly.cpp - A whole run of misfold nightly -----------------------===//

#include "campaign/nightly/Nightly.h"

#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "campaign/nightly/Restore.h"
#include "campaign/nightly/Review.h"
#include "campaign/nightly/Steps.h"
#include "compiler/tool/ProjectTools.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

#include <chrono>

namespace misfold {

namespace fs = llvm::sys::fs;

static constexpr double defaultSeconds = 3600;
/// Each group is fuzzed for this long even if earlier ones have used up
/// `--time`.
static constexpr double leastSeconds = 2;
/// Every run judges the corpus again, so a corpus of over `mostInputs` is cut
/// down to `keptInputs`.
static constexpr size_t mostInputs = 6000, keptInputs = 3000;

namespace {
/// Targets that are fuzzed in one run: all of MLIR's own, or a single target of
/// another project.
struct Group {
  std::vector<const Target *> targets;
  /// Its weight when `--time` is divided among the groups.
  double share = 1;

  bool isOwn() const { return !targets.front()->project(); }
  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(targets.size());
    for (const Target *target : targets)
      all.push_back(target->name().str());
    return all;
  }
  std::string title() const { return llvm::join(names(), ", "); }
};

class NightlyJob {
public:
  NightlyJob(const NightlyOptions &options, NightlyListener &listener);
  Expected<NightlyReport> run();

private:
  void chooseTargets();
  FuzzOptions optionsFor(const Group &group) const;
  BenchOptions benchOptions() const;
  Error checkSettings() const;

  /// Runs a step and adds its checks to the report. After an interrupt, it only
  /// notes that the step was skipped.
  StepOutput step(const std::string &name, function_ref<StepOutput()> body,
                  OnInterrupt onInterrupt = OnInterrupt::Kill);
  /// The body of a step that fuzzes. `name` is for reviewFuzzing(), if given.
  StepOutput fuzzWith(const FuzzOptions &fuzz, StringRef name);

  void replay();
  void fuzz();
  void minimize();
  void bench();
  Error finish();

  const NightlyOptions &options;
  NightlyListener &listener;
  /// For a shard, the shard's own workdir.
  std::string workdir;
  std::vector<Group> groups;
  /// The targets that must judge at least one case.
  std::vector<std::string> required;
  NightlyReport report;
};
} // namespace

NightlyJob::NightlyJob(const NightlyOptions &options, NightlyListener &listener)
    : options(options), listener(listener),
      workdir(options.fuzz.shard
                  ? options.fuzz.shard->workdirIn(options.fuzz.workdir)
                  : options.fuzz.workdir),
      report{.label = options.bench.label,
             .started = formatUtcTime(std::time(nullptr))} {
  report.fuzzing.batch =
      options.fuzz.batch.empty() ? makeUuid() : options.fuzz.batch;
  chooseTargets();
}

void NightlyJob::chooseTargets() {
  const JudgeOptions &judge = options.fuzz.plan.judge;
  const std::vector<std::string> &named = judge.targets.names;
  required = options.requiredTargets;
  std::erase(required, benchStep);
  bool isImplied = required.empty();
  if (isImplied)
    required = named;
  Group own;
  for (const TargetEntry &entry : allTargets()) {
    std::string name = entry.target.name().str();
    if (named.empty() && isImplied && entry.checksByDefault)
      required.push_back(name);
    bool isNamed =
        llvm::is_contained(named, name) || llvm::is_contained(required, name);
    if (!isNamed &&
        (!named.empty() || !isFuzzedUnasked(entry, judge.toolchain)))
      continue;
    const Project *project = entry.target.project();
    std::string lack = project ? llvm::toString(requireInstalled(*project))
                       : isNamed || entry.lack.empty()
                           ? ""
                           : "there is no " + entry.lack.str();
    if (lack.empty())
      (project ? groups.emplace_back() : own).targets.push_back(&entry.target);
    else if (!options.merges)
      report.checks.push_back(
          {NightlyCheck::Step, NightlyCheck::Skipped, "fuzz " + name, lack});
  }
  // MLIR's own targets get half of the time. They go last, so they absorb any
  // overrun of the other projects, whose findings take long to shrink.
  own.share = std::max<double>(double(groups.size()), 1);
  if (!own.targets.empty())
    groups.push_back(own);
}

FuzzOptions NightlyJob::optionsFor(const Group &group) const {
  FuzzOptions fuzz = options.fuzz;
  JudgeOptions &judge = fuzz.plan.judge;
  fuzz.batch = report.fuzzing.batch;
  fuzz.label = report.label;

  judge.targets.names = group.names();
  std::erase_if(judge.toolchain.projectFlags, [&](const auto &flags) {
    return projectOfTarget(flags.first) != group.targets.front()->project();
  });
  if (llvm::all_of(group.targets,
                   [](auto *target) { return target->device() == "host"; }))
    judge.targets.device.reset();
  return fuzz;
}

StepOutput NightlyJob::step(const std::string &name,
                            function_ref<StepOutput()> body,
                            OnInterrupt onInterrupt) {
  if (isInterrupted()) {
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped, name,
                             "the job was interrupted"});
    return {};
  }
  listener.onStep(name);
  auto [check, output] = runStep(name, body, onInterrupt);
  if (!output.isFailureStored)
    report.checks.push_back(check);
  llvm::append_range(report.checks, output.checks);
  return output;
}

static StepOutput replayStep(const FindingQuery &query,
                             const JudgeOptions &judge) {
  Expected<FindingSet> findings =
      FindingSet::open(query, /*isForWriting=*/true);
  if (!findings)
    return {findings.takeError()};
  Expected<ReplayResult> result =
      replayFindings(*findings, judge.toolchain, judge.allowances);
  if (!result)
    return {result.takeError()};
  return {result->status, reviewReplay(*findings, result->compilers.front())};
}

void NightlyJob::replay() {
  for (const Group &group : groups) {
    // A finding that a shard has just met is not fixed, so skip its replay.
    FindingQuery query{.workdir = workdir,
                       .filter = {.isNotLastRun = options.merges}};
    // A finding is stored under the simplest target that shows it.
    for (const Target *target : group.targets)
      for (; target && (!target->project() == group.isOwn());
           target = target->simpler())
        query.filter.targets.push_back(target->name().str());
    std::optional<FindingSet> stored =
        llvm::expectedToOptional(FindingSet::open(
            {.workdir = workdir, .filter = {.targets = query.filter.targets}}));
    if (stored && !stored->records.empty())
      step("replay " + group.title(),
           [&] { return replayStep(query, optionsFor(group).plan.judge); });
  }
}

StepOutput NightlyJob::fuzzWith(const FuzzOptions &fuzz, StringRef name) {
  Expected<FuzzResult> result = runFuzz(fuzz, listener.fuzzListener());
  if (!result)
    return {result.takeError()};
  listener.onFuzzed(*result);
  StepOutput output{.status = result->status};
  // The cases that minimize the corpus are not stored in the job's workdir, so
  // only the step's own status can report a failure of misfold on them.
  if (!fuzz.minimizes) {
    output.checks = reviewFuzzing(name, result->stats);
    output.isFailureStored = !result->stats.harnessFailures.empty();
  }
  return output;
}

void NightlyJob::fuzz() {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  double shares = 0;
  for (const Group &group : groups)
    shares += group.share;
  for (const Group &group : groups) {
    double left = options.fuzz.seconds.value_or(defaultSeconds) -
                  std::chrono::duration<double>(Clock::now() - start).count();
    FuzzOptions fuzz = optionsFor(group);
    fuzz.seconds = std::max(left * group.share / shares, leastSeconds);
    shares -= group.share;
    std::string name = "fuzz " + group.title();
    step(name, [&] { return fuzzWith(fuzz, name); }, OnInterrupt::Hurry);
  }
}

void NightlyJob::minimize() {
  std::error_code code;
  size_t count = 0;
  for (fs::directory_iterator entry(corpusFolder(workdir), code), end;
       !code && entry != end; entry.increment(code))
    ++count;
  if (count <= mostInputs)
    return;
  FuzzOptions fuzz = optionsFor({{&rewriteTarget()}});
  fuzz.seconds.reset();
  // Keep these cases out of the job's counts and findings.
  auto scratch = llvm::expectedToOptional(TemporaryFolder::create());
  if (!scratch)
    return;
  fuzz.findingsWorkdir = (*scratch)->pathOf("workdir");
  fuzz.minimizes = true;
  fuzz.mostInputs = keptInputs;
  std::string name = "minimize the corpus";
  step(
      name,
      [&] {
        StepOutput output = fuzzWith(fuzz, name);
        // A corpus that was made with other flags, or whose tool has lost its
        // agent, is refused and left as it is.
        output.status.isIdle |= output.status.code == Exit::BadInput;
        return output;
      },
      OnInterrupt::Hurry);
}

BenchOptions NightlyJob::benchOptions() const {
  BenchOptions bench = options.bench;
  const JudgeOptions &judge = options.fuzz.plan.judge;
  SuiteOptions &suite = bench.suite;
  suite.judge.toolchain = judge.toolchain;
  suite.judge.toolchain.projectFlags.clear();
  suite.judge.toolchain.baseline.clear();
  suite.judge.passes = judge.passes;
  suite.judge.allowances.profile = judge.allowances.profile;
  suite.workdir = workdir;

  return bench;
}

void NightlyJob::bench() {
  StepOutput timed = step("bench", [&]() -> StepOutput {
    Expected<BenchResult> result = runBench(benchOptions());
    if (!result)
      return {result.takeError()};
    listener.onTimed(*result, workdir);
    StepOutput output{.status = result->status(), .benchRun = result->run.uuid};
    output.status.isIdle &=
        !llvm::is_contained(options.requiredTargets, benchStep);
    return output;
  });
  if (timed.benchRun.empty())
    return;
  step("compare", [&]() -> StepOutput {
    Expected<CompareResult> comparison =
        compareWithLastGood(timed.benchRun, workdir, options.leastPercent);
    if (!comparison)
      return {comparison.takeError()};
    if (comparison->differences.rows.empty())
      return {CommandStatus::idle(
          "no earlier run has timed these kernels on this machine")};
    listener.onCompared(*comparison);
    return {comparison->status, reviewComparison(*comparison)};
  });
}

Error NightlyJob::finish() {
  const std::optional<Shard> &shard = options.fuzz.shard;
  if (shard) {
    // review() reads the broken steps back from the store.
    if (Error error = saveFailures(report, *shard, workdir))
      return error;
    std::erase_if(report.checks, [](const NightlyCheck &x) {
      return x.outcome == NightlyCheck::Broken;
    });
  } else {
    // An interrupt fails the job. Otherwise a job that is always stopped by its
    // scheduler's time limit would always pass.
    if (isInterrupted())
      report.checks.push_back({NightlyCheck::Step, NightlyCheck::Broken,
                               "the job", "it was interrupted"});
    else if (options.merges)
      if (Error error = closeBatch(report, workdir))
        return error;
    listener.onStep("report");
    report.checks.push_back(
        runStep("report", [&]() -> StepOutput {
          return {listener.writeDashboard(workdir, options.output)};
        }).check);
  }
  if (Error error = review(report, workdir, required, shard.has_value()))
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Broken, "review",
                             llvm::toString(std::move(error))});
  return Error::success();
}

Error NightlyJob::checkSettings() const {
  if (options.hasNoBench &&
      llvm::is_contained(options.requiredTargets, benchStep))
    return makeError("--require bench excludes --no-bench");
  for (const Group &group : groups) {
    FuzzOptions fuzz = optionsFor(group);
    auto compiler = makeCompiler(fuzz.plan.judge);
    if (Error error = compiler ? makePlan(**compiler, fuzz.plan).takeError()
                               : compiler.takeError())
      return error;
  }
  if (!options.hasNoBench && !options.fuzz.shard) {
    SuiteOptions suite = benchOptions().suite;
    Expected<BenchCompiler> benchCompiler = BenchCompiler::create(suite);
    if (Error error =
            benchCompiler
                ? kernelsOf(suite, *benchCompiler->compilers).takeError()
                : benchCompiler.takeError())
      return error;
  }
  return loadRegressions(options.fuzz.known).takeError();
}

Expected<NightlyReport> NightlyJob::run() {
  // Find a mistake in the flags now, and not after an hour of fuzzing.
  listener.onStep("check the settings");
  StepResult settings = runStep(
      "check the settings", [&]() -> StepOutput { return {checkSettings()}; });
  // A step prints its own error, unless it has died.
  if (settings.check.outcome != NightlyCheck::Passed)
    return makeError(settings.output.status.error.empty()
                         ? "checking the settings failed: " +
                               settings.check.message
                         : "");
  if (options.isDryRun)
    return report;

  std::optional<ShardLock> lock;
  if (options.fuzz.shard)
    lock.emplace(workdir, ShardLock::ToRun);
  else if (std::error_code code = fs::create_directories(options.output))
    return makeError("cannot create " + options.output + ": " + code.message());
  if (Error error = restore(report, options, workdir))
    return error;

  if (!options.fuzz.shard)
    replay();
  if (!options.merges)
    fuzz();
  if (!options.fuzz.shard) {
    minimize();
    if (!options.hasNoBench)
      bench();
  }
  if (Error error = finish())
    return harnessError(std::move(error));
  return report;
}

Expected<NightlyReport> runNightly(const NightlyOptions &options,
                                   NightlyListener &listener) {
  std::vector<std::string> names = options.requiredTargets;
  std::erase(names, benchStep);
  llvm::append_range(names, options.fuzz.plan.judge.targets.names);
  if (Error error =
          selectRows<TargetEntry>(allTargets(), names, "target", [](auto &row) {
            return row.target.name();
          }).takeError())
    return error;
  return NightlyJob(options, listener).run();
}

} // namespace misfold
