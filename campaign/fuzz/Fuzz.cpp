//===- Fuzz.cpp - A whole run of misfold fuzz -----------------------------===//

#include "campaign/fuzz/Fuzz.h"

#include "campaign/fuzz/Bundle.h"
#include "campaign/fuzz/Supervisor.h"
#include "compiler/tool/PassList.h"
#include "support/io/Installation.h"

namespace misfold {

static constexpr double defaultSeconds = 600;

static CommandStatus statusOf(const FuzzResult &result) {
  const FuzzStats &stats = result.stats;
  if (!stats.harnessFailures.empty())
    return {Exit::HarnessFailed,
            formatv("misfold itself failed on {0} of the cases; the first: {1}",
                    stats.harnessFailures.size(),
                    stats.harnessFailures.front())};
  for (const RunFinding &met : result.findings)
    if (met.finding.status == Status::Contradicted)
      return {
          Exit::HarnessFailed,
          formatv(
              "misfold has reported {0}, but {1}. Please report this, with {2}",
              met.finding.id(), met.finding.caveat, met.file)};
  for (const RunFinding &met : result.findings)
    if (failsRun(met.finding.status))
      return Exit::Finding;
  if (stats.verdicts.judged() == 0)
    return CommandStatus::idle("no case was judged");
  // A program that the passes leave unchanged does not test them.
  if (stats.changedAndJudged == 0 && stats.changedAndUnjudged > 0)
    return {Exit::HarnessFailed,
            "none of the programs that the passes change was judged"};
  return Exit::Success;
}

/// Returns null for a run without feedback, whose cases depend only on the
/// seed.
static Expected<std::unique_ptr<ChoiceSource>>
makeSource(const FuzzOptions &options, const CompilerSet &compilers,
           const Plan &plan) {
  std::string folder = corpusFolder(options.workdir);
  bool reportsRewrites = compilers.forRecipes().describe().reportsRewrites;
  if (options.minimizes && !reportsRewrites)
    return makeError("--minimize needs feedback, which a tool gives only "
                     "through the agent");
  if (options.minimizes)
    return minimizingSource(plan, folder, options.mostInputs, llvm::errs());
  // A project's compiler reports no rewrites, and so gives no feedback either.
  // A bundle needs cases that their index alone reproduces.
  if (options.hasNoFeedback || !reportsRewrites || !options.bundle.empty() ||
      llvm::any_of(allProjects(), [&](const Project *project) {
        return plan.hasTargetOf(project);
      }))
    return nullptr;
  return libFuzzerSource(
      plan, jobsFor(options.jobs), folder,
      // The shipped inputs have none of the user's ops, and would
      // use up the start of each run that is about the user's passes.
      options.plan.hasNoCorpus || !plan.learned->ruleSets.empty()
          ? ""
          : shippedPath("corpus/choices"));
}

static std::string compilersOf(const CompilerSet &compilers, const Plan &plan) {
  std::vector<std::string> titles;
  for (const TargetEntry *entry : plan.targets)
    if (std::string title = titleOf(compilers, entry->target);
        !llvm::is_contained(titles, title))
      titles.push_back(title);
  return llvm::join(titles, " and ");
}

static Expected<FuzzResult> fuzzInWorkdir(const FuzzOptions &options,
                                          FuzzListener &listener) {
  auto made = makeCompiler(options.plan.judge);
  if (!made)
    return made.takeError();
  CompilerSet &compilers = **made;
  Expected<Plan> plan = makePlan(compilers, options.plan);
  if (!plan)
    return plan.takeError();
  Expected<RegressionTests> known = loadRegressions(options.known);
  if (!known)
    return known.takeError();
  Expected<FindingTracker> tracker =
      FindingTracker::open(options.findingsWorkdir.value_or(options.workdir));
  if (!tracker)
    return tracker.takeError();
  plan->bundle = options.bundle;
  plan->batch = options.batch;
  plan->label = options.label;
  plan->shard = options.shard ? options.shard->str() : "";
  // The other targets replace an input that they cannot run with a new one.
  if (options.minimizes)
    plan->targets = {findTarget(rewriteTarget().name())};

  unsigned jobs = jobsFor(options.jobs);
  auto source = makeSource(options, compilers, *plan);
  if (!source)
    return source.takeError();
  // Each executor would otherwise start the stock tools for itself.
  if (compilers.toolchain().usesTool() && !compilers.isStock())
    if (Error error = compilers.stock().takeError())
      return error;
  if (compilers.toolchain().usesTool() || !compilers.isStock())
    (void)stockPasses();
  Supervisor supervisor(compilers, *plan, *tracker, jobs, listener);
  if (Error error = supervisor.learn(known->own, known->shipped))
    return error;

  if (!plan->bundle.empty())
    if (Error error = createBundle(*plan))
      return error;

  Budget budget{options.seconds.value_or(options.cases || options.minimizes
                                             ? INFINITY
                                             : defaultSeconds),
                options.cases.value_or(UINT64_MAX), options.endsAtFinding};
  FuzzResult result{
      {compilersOf(compilers, *plan), plan->seed, jobs, options.workdir}};
  listener.onFuzzStart(result.start);
  Error error = supervisor.fuzz(budget, source->get());
  if (!error && *source)
    error = (*source)->finish();

  result.stats = supervisor.stats();
  for (const RunFinding *met : tracker->entries())
    result.findings.push_back(*met);
  result.wasInterrupted = supervisor.wasInterrupted();
  result.status = error ? harnessError(std::move(error)) : statusOf(result);
  return result;
}

Expected<FuzzResult> runFuzz(const FuzzOptions &options,
                             FuzzListener &listener) {
  if (!options.shard)
    return fuzzInWorkdir(options, listener);
  FuzzOptions own = options;
  own.workdir = options.shard->workdirIn(options.workdir);
  if (options.plan.seed)
    own.plan.seed = options.shard->seedFor(*options.plan.seed);
  ShardLock lock(own.workdir, ShardLock::ToRun);
  return fuzzInWorkdir(own, listener);
}

} // namespace misfold
