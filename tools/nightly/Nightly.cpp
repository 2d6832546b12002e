//===- Nightly.cpp - misfold nightly --------------------------------------===//

#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "compiler/tool/Tools.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"
#include "tools/Options.h"
#include "tools/bench/Setup.h"
#include "tools/nightly/Restore.h"
#include "tools/nightly/Review.h"
#include "tools/nightly/Steps.h"

#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace misfold {

static constexpr double defaultSeconds = 3600;
/// A run takes this long even if those before it have used up the budget.
static constexpr double leastSeconds = 2;
/// Each run judges the corpus again, so it must not grow for ever.
static constexpr size_t mostInputs = 6000, keptInputs = 3000;

namespace {
/// Targets that are fuzzed in one run: MLIR's own, or one of another project.
struct Group {
  std::vector<const Target *> targets;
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
  explicit NightlyJob(const NightlyOptions &options);
  Exit run();

private:
  void chooseTargets();
  FuzzOptions optionsFor(const Group &group) const;
  json::Object step(const Twine &name, function_ref<Exit()> command);

  BenchOptions benchOptions() const;
  Error checkSettings() const;
  void replay();
  void fuzz();
  void minimize();
  void bench();
  Exit finish();

  const NightlyOptions &options;
  /// A shard's own, in a shard.
  std::string workdir;
  std::vector<Group> groups;
  std::vector<std::string> required;
  NightlyReport report;
};
} // namespace

NightlyJob::NightlyJob(const NightlyOptions &options)
    : options(options),
      workdir(options.fuzz.shard
                  ? options.fuzz.shard->workdirIn(options.fuzz.workdir)
                  : options.fuzz.workdir),
      report{.label = options.bench.label,
             .started = formatMoment(std::time(nullptr))} {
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
    // As in `fuzz`, another compiler is tried on what `check` would try it on.
    if (!isNamed && (!named.empty() ||
                     (judge.toolchain.isExternal() && !entry.checksByDefault)))
      continue;
    std::optional<Project> project = entry.target.project();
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
  // They get half of the time. And they go last, to make up for the others,
  // whose findings take long to shrink.
  own.share = std::max<double>(double(groups.size()), 1);
  if (!own.targets.empty())
    groups.push_back(own);
}

FuzzOptions NightlyJob::optionsFor(const Group &group) const {
  FuzzOptions fuzz = options.fuzz;
  JudgeOptions &judge = fuzz.plan.judge;
  fuzz.batch = report.fuzzing.batch;
  fuzz.json = true;
  judge.targets.names = group.names();
  if (group.targets.front()->project() != Project::Iree)
    judge.toolchain.ireeFlags.clear();
  if (llvm::all_of(group.targets,
                   [](auto *target) { return target->device() == "host"; }))
    judge.targets.device.reset();
  return fuzz;
}

json::Object NightlyJob::step(const Twine &name, function_ref<Exit()> command) {
  StepResult result =
      isInterrupted() ? StepResult{{NightlyCheck::Step, NightlyCheck::Skipped,
                                    name.str(), "the job was interrupted"}}
                      : runStep(name, command);
  // Its failures are in the store, where review() will find them.
  if (const json::Array *failures = result.printed.getArray("harness_failures");
      !failures || failures->empty())
    report.checks.push_back(result.check);
  return std::move(result.printed);
}

void NightlyJob::replay() {
  auto store = llvm::expectedToOptional(Store::read(storePath(workdir)));
  std::vector<StoredFinding> records;
  if (store)
    llvm::consumeError((*store)->records().moveInto(records));
  for (const Group &group : groups) {
    JudgeOptions judge = optionsFor(group).plan.judge;
    FindingsOptions findings{.workdir = workdir,
                             .json = true,
                             // What the shards have just met is not fixed.
                             .filter = {.isNotLastRun = options.merges},
                             .toolchain = judge.toolchain,
                             .allowances = judge.allowances};
    if (!judge.toolchain.root.empty())
      findings.roots = {judge.toolchain.root};
    // A finding is kept for the simplest target that shows it.
    for (const Target *target : group.targets)
      for (; target && (!target->project() == group.isOwn());
           target = target->simpler())
        findings.filter.targets.push_back(target->name().str());
    if (llvm::any_of(records, [&](const StoredFinding &record) {
          return llvm::is_contained(findings.filter.targets,
                                    record.finding.target);
        }))
      reviewReplay(report, step("replay " + group.title(),
                                [&] { return replayFindings(findings); }));
  }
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
    reviewFuzzing(report, name, step(name, [&] { return runFuzz(fuzz); }));
  }
}

void NightlyJob::minimize() {
  std::error_code code;
  size_t count = 0;
  for (fs::directory_iterator entry(corpusFolder(workdir), code), end;
       !code && entry != end; entry.increment(code))
    ++count;
  if (count <= mostInputs || options.fuzz.plan.judge.toolchain.isExternal())
    return;
  FuzzOptions fuzz = optionsFor({{&rewriteTarget()}});
  fuzz.seconds.reset();
  // Its cases are not the night's.
  auto scratch = llvm::expectedToOptional(TemporaryFolder::create());
  if (!scratch)
    return;
  fuzz.tracker = (*scratch)->pathOf("workdir");
  fuzz.minimizes = true;
  fuzz.mostInputs = keptInputs;
  step("minimize the corpus", [&] {
    // One that was made with other flags is only left as it is.
    Exit status = runFuzz(fuzz);
    lastFailure().isIdle |= status == Exit::BadInput;
    return status;
  });
}

/// The last run before `id` that was on its machine and timed any of its
/// kernels. One with its label was of the same compiler, and would hide a
/// slowdown from a second try.
static std::string runBefore(StringRef id, StringRef workdir) {
  auto store = llvm::expectedToOptional(Store::read(storePath(workdir)));
  std::vector<BenchRun> runs;
  if (store)
    llvm::consumeError((*store)->benchRuns().moveInto(runs));
  auto latest = std::ranges::find(runs, id, &BenchRun::uuid);
  if (latest == runs.end())
    return "";
  auto isComparable = [&](const Timing &timing) {
    return !timing.isGauge() && timing.verdict == Verdict::Pass &&
           std::ranges::count(latest->timings, timing.name(), &Timing::name) !=
               0;
  };
  for (const BenchRun &run : llvm::reverse(runs))
    if (run.uuid != id && run.machine == latest->machine &&
        (run.label.empty() || run.label != latest->label) &&
        llvm::any_of(run.timings, isComparable))
      return run.uuid;
  return "";
}

BenchOptions NightlyJob::benchOptions() const {
  BenchOptions bench = options.bench;
  const JudgeOptions &judge = options.fuzz.plan.judge;
  SuiteOptions &suite = bench.suite;
  suite.judge.toolchain = judge.toolchain;
  suite.judge.toolchain.ireeFlags.clear();
  suite.judge.passes = judge.passes;
  suite.judge.allowances.profile = judge.allowances.profile;
  suite.workdir = workdir;
  suite.json = true;
  return bench;
}

void NightlyJob::bench() {
  json::Object timed = step("bench", [&] {
    Exit status = runBench(benchOptions());
    lastFailure().isIdle &=
        !llvm::is_contained(options.requiredTargets, benchStep);
    return status;
  });
  if (!timed.getString("id"))
    return;
  CompareOptions compare{.suite = {.workdir = workdir, .json = true},
                         .first = runBefore(*timed.getString("id"), workdir),
                         .second = timed.getString("id")->str(),
                         .leastPercent = options.leastPercent};
  if (compare.first.empty())
    report.checks.push_back(
        {NightlyCheck::Step, NightlyCheck::Skipped, "compare",
         "no earlier run with another label has timed these "
         "kernels on this machine"});
  else
    reviewComparison(report,
                     step("compare", [&] { return runCompare(compare); }));
}

Exit NightlyJob::finish() {
  const std::optional<Shard> &shard = options.fuzz.shard;
  if (shard) {
    if (Error error = saveFailures(report, *shard, workdir))
      return fail(Exit::HarnessFailed, std::move(error));
    std::erase_if(report.checks, [](const NightlyCheck &x) {
      return x.outcome == NightlyCheck::Broken;
    });
  } else {
    // Else a job that always runs into its time limit would always pass.
    if (isInterrupted())
      report.checks.push_back({NightlyCheck::Step, NightlyCheck::Broken,
                               "the job", "it was interrupted"});
    else if (options.merges)
      if (Error error = closeBatch(report.fuzzing.batch, workdir))
        return fail(Exit::HarnessFailed, std::move(error));
    report.checks.push_back(runStep("report", [&] {
                              return runReport({workdir, options.output});
                            }).check);
  }
  if (Error error = review(report, workdir, required))
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Broken, "review",
                             llvm::toString(std::move(error))});
  if (shard)
    std::erase_if(report.checks,
                  [](const NightlyCheck &x) { return x.name == "shards"; });

  raw_ostream &os = options.fuzz.json ? llvm::errs() : llvm::outs();
  os << "\n";
  print(os, report);
  if (options.fuzz.json)
    printJSON(toJSON(report));
  if (shard)
    return report.status();
  if (Error error = llvm::joinErrors(
          writeFile(options.output + "/junit.xml", toJUnit(report)),
          writeFile(options.output + "/summary.md", toMarkdown(report))))
    return fail(Exit::HarnessFailed, std::move(error));
  os << printable(options.output)
     << " has index.html, junit.xml and summary.md\n";
  return report.status();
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
                ? kernelsOf(suite, *benchCompiler->compiler).takeError()
                : benchCompiler.takeError())
      return error;
  }
  return knownFiles(options.fuzz.known).takeError();
}

Exit NightlyJob::run() {
  // Those of the night before are not to pass for this one's.
  if (!options.fuzz.shard && !options.isDryRun)
    for (const char *name : {"/junit.xml", "/summary.md"})
      std::ignore = fs::remove(options.output + name);
  // A mistake is to show now, and not after an hour.
  if (runStep("check the settings", [&] {
        Error error = checkSettings();
        return error ? fail(Exit::BadInput, std::move(error)) : Exit::Success;
      }).check.outcome != NightlyCheck::Passed)
    return Exit::BadInput;
  if (options.isDryRun) {
    for (const NightlyCheck &check : report.checks)
      llvm::errs() << printable("it cannot " + check.name +
                                " here: " + check.message + "\n");
    llvm::errs() << "the settings are in order\n";
    return options.fuzz.json ? printJSON(json::Object()) : Exit::Success;
  }
  std::optional<ShardLock> lock;
  if (options.fuzz.shard)
    lock.emplace(workdir, ShardLock::ToRun);
  else if (std::error_code code = fs::create_directories(options.output))
    return fail(Exit::BadInput,
                "cannot create " + options.output + ": " + code.message());
  if (Error error = restore(report, options, workdir))
    return fail(Exit::BadInput, std::move(error));

  if (!options.fuzz.shard)
    replay();
  if (!options.merges)
    fuzz();
  if (!options.fuzz.shard) {
    minimize();
    if (!options.hasNoBench)
      bench();
  }
  return finish();
}

Exit runNightly(const NightlyOptions &options) {
  std::vector<std::string> names = options.requiredTargets;
  std::erase(names, benchStep);
  llvm::append_range(names, options.fuzz.plan.judge.targets.names);
  if (Error error =
          selectRows<TargetEntry>(allTargets(), names, "target", [](auto &row) {
            return row.target.name();
          }).takeError())
    return fail(Exit::BadInput, std::move(error));
  return NightlyJob(options).run();
}

} // namespace misfold
