//===- Fuzz.cpp - misfold fuzz --------------------------------------------===//

#include "campaign/fuzz/Bundle.h"

#include "campaign/fuzz/Supervisor.h"
#include "support/io/Installation.h"
#include "support/io/Terminal.h"
#include "tools/Options.h"

namespace misfold {

static constexpr double defaultSeconds = 600;

static Exit exitStatus(const FuzzStats &stats, const FindingTracker &tracker) {
  if (!stats.harnessFailures.empty())
    return fail(
        Exit::HarnessFailed,
        formatv("misfold itself failed on {0} of the cases; the first: {1}",
                stats.harnessFailures.size(), stats.harnessFailures.front()));
  for (const RunFinding *entry : tracker.entries())
    if (entry->finding.status == Status::Contradicted)
      return fail(Exit::HarnessFailed,
                  formatv("misfold has reported {0}, but {1}. Please report "
                          "this, with {2}",
                          entry->finding.id(), entry->finding.caveat,
                          entry->file));
  for (const RunFinding *entry : tracker.entries())
    if (failsRun(entry->finding.status))
      return Exit::Finding;
  if (stats.verdicts.judged() == 0)
    return failIdle("no case was judged");
  // Programs that the passes leave alone say nothing of the passes.
  if (stats.changedAndJudged == 0 && stats.changedAndUnjudged > 0)
    return fail(Exit::HarnessFailed,
                "none of the programs that the passes change was judged");
  return Exit::Success;
}

/// Null where the cases are to be drawn from the seed alone.
static Expected<std::unique_ptr<ChoiceSource>>
makeSource(const FuzzOptions &options, const Compiler &compiler,
           const Plan &plan) {
  std::string folder = corpusFolder(options.workdir);
  if (options.minimizes)
    return minimizingSource(plan, folder, options.mostInputs, llvm::errs());
  // A tool does not say what it rewrites, and a bundle names cases by index.
  if (options.hasNoFeedback || compiler.toolchain().isExternal() ||
      !options.bundle.empty() ||
      llvm::any_of(allProjects,
                   [&](Project project) { return plan.hasTargetOf(project); }))
    return nullptr;
  return libFuzzerSource(
      plan, jobsFor(options.jobs), folder,
      options.plan.hasNoCorpus ? "" : shippedPath("corpus/choices"));
}

static Exit fuzz(const FuzzOptions &options) {
  auto made = makeCompiler(options.plan.judge);
  if (!made)
    return fail(Exit::BadInput, made.takeError());
  Compiler &compiler = **made;
  Expected<Plan> plan = makePlan(compiler, options.plan);
  if (!plan)
    return fail(Exit::BadInput, plan.takeError());
  auto own = knownFiles({options.known.directories, /*isOff=*/true});
  if (!own)
    return fail(Exit::BadInput, own.takeError());
  auto shipped = knownFiles({{}, options.known.isOff});
  if (!shipped)
    return fail(Exit::BadInput, shipped.takeError());
  Expected<FindingTracker> tracker =
      FindingTracker::open(options.tracker.value_or(options.workdir));
  if (!tracker)
    return fail(Exit::BadInput, tracker.takeError());
  plan->bundle = options.bundle;
  plan->batch = options.batch;
  plan->shard = options.shard ? options.shard->str() : "";
  // No other target takes every input as it is.
  if (options.minimizes)
    plan->targets = {findTarget(rewriteTarget().name())};

  unsigned jobs = jobsFor(options.jobs);
  auto source = makeSource(options, compiler, *plan);
  if (!source)
    return fail(Exit::BadInput, source.takeError());
  Supervisor supervisor(compiler, *plan, *tracker, jobs);
  if (Error error = supervisor.learn(*own, *shipped))
    return fail(Exit::BadInput, std::move(error));

  if (!plan->bundle.empty())
    if (Error error = createBundle(*plan))
      return fail(Exit::BadInput, std::move(error));

  Budget budget{options.seconds.value_or(options.cases || options.minimizes
                                             ? INFINITY
                                             : defaultSeconds),
                options.cases.value_or(UINT64_MAX)};
  std::vector<std::string> titles;
  for (const TargetEntry *entry : plan->targets)
    if (std::string title = titleOf(compiler, entry->target);
        !llvm::is_contained(titles, title))
      titles.push_back(title);
  llvm::errs() << printable(
      formatv("fuzzing {3} with --seed {0} -j{1}, into {2}\n", plan->seed, jobs,
              options.workdir, llvm::join(titles, " and "))
          .str());
  Error error = supervisor.fuzz(budget, source->get());
  if (!error && *source)
    error = (*source)->finish();

  const FuzzStats &stats = supervisor.stats();
  raw_ostream &os = options.json ? llvm::errs() : llvm::outs();
  llvm::errs() << (supervisor.wasInterrupted() ? "\ninterrupted; " : "\n")
               << "summary:\n";
  printSummary(os, stats, *tracker);
  if (options.json)
    printJSON(summaryToJSON(plan->seed, stats, *tracker));
  llvm::outs().flush();
  if (error)
    return fail(Exit::HarnessFailed, std::move(error));
  return exitStatus(stats, *tracker);
}

Exit runFuzz(const FuzzOptions &options) {
  if (!options.shard)
    return fuzz(options);
  FuzzOptions own = options;
  own.workdir = options.shard->workdirIn(options.workdir);
  if (options.plan.seed)
    own.plan.seed = options.shard->seedFor(*options.plan.seed);
  ShardLock lock(own.workdir, ShardLock::ToRun);
  return fuzz(own);
}

} // namespace misfold
