//===- Supervisor.cpp - Schedules the jobs of a fuzzing run ---------------===//

#include "campaign/fuzz/Supervisor.h"
#include "campaign/fuzz/Bundle.h"
#include "compiler/tool/PassList.h"
#include "generators/recipes/Recipes.h"

#include <csignal>

namespace misfold {

/// An MLIRContext never frees types and attributes, so an executor is replaced
/// after this many jobs.
static constexpr int jobsPerExecutor = 2000;
/// What an executor may allocate. With its code and the memory that it
/// inherits, that keeps it under 500 MB.
static constexpr unsigned executorMegabytes = 1024;
/// A batch that has been compiled is still judged this long after the time is
/// up.
static constexpr double batchGraceSeconds = 10;
static constexpr double saveInterval = 5, historyInterval = 10;
/// A run that has failed this often is not going to recover.
static constexpr size_t maxHarnessFailures = 20;

static std::atomic<int> interrupts = 0;

static double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The stock passes and lowerings, for CompilerSet::warmUp(). A user's passes
/// are left out, since they might crash the supervisor.
static Recipe stockSteps(CompilerSet &compilers, const Plan &plan) {
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(mlir::UnknownLoc::get(&compilers.context()));
  Recipe steps = allPasses();
  steps.push_back({.name = "load_dialect", .script = "\n"});
  for (const TargetEntry *entry : plan.targets)
    llvm::append_range(steps, entry->target.lowering(*empty, {}));
  return steps;
}

/// The passes of the run that stock MLIR lacks. A tool without the agent runs a
/// fixed pipeline in one process, and does not tell what each pass has done.
static Recipe usersSteps(const CompilerSet &compilers, const Plan &plan) {
  Recipe steps;
  for (const UsersPass &pass : plan.learned->passes)
    steps.push_back(pass.step);
  if (plan.passes && !compilers.isStock() &&
      (compilers.forRecipes().describe().reportsRewrites ||
       plan.passes->size() == 1))
    llvm::copy_if(
        *plan.passes, std::back_inserter(steps),
        [](const Step &step) { return !stockPasses().contains(step.pass()); });
  return steps;
}

Supervisor::Supervisor(CompilerSet &compilers, const Plan &plan,
                       FindingTracker &tracker, unsigned jobs,
                       FuzzListener &listener)
    : compilers(compilers), plan(plan), tracker(tracker), listener(listener),
      pool(
          jobs,
          [&compilers, &plan](const json::Value &request) {
            return toJSON(execute(compilers, plan, decode<Job>(request)));
          },
          plan.allowances.timeLimit, executorMegabytes),
      slots(jobs), regressions(plan, compilers.forRecipes()) {
  if (const Target *gpu = plan.gpu())
    counts.device = gpu->device();
  if (plan.hasTargetOf(nullptr)) {
    counts.allPatterns = compilers.forRecipes().canonicalizationPatterns();
    for (const Step &step : usersSteps(compilers, plan))
      counts.exercise.passes.try_emplace(step.name);
  }
  compilers.warmUp(stockSteps(compilers, plan));
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
}

bool Supervisor::wasInterrupted() const {
  return interrupts > 0 || crashContext().shouldStopEarly;
}

void Supervisor::replay(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    queue.push_back({.kind = Job::Replay, .path = path});
  replaysUnderWay += int(paths.size());
}

Error Supervisor::learn(ArrayRef<CaseFile> own, ArrayRef<CaseFile> shipped) {
  regressions.add(own, tracker.known);
  replay(regressions.takeAll());
  regressions.add(shipped, tracker.known);
  // The shipped tests are bugs of stock MLIR, and excuse no other compiler.
  if (!compilers.isStock())
    regressions.takeAll();
  for (const Judgement &finding : tracker.unexplained())
    replay(regressions.takeFor(finding.signature(), finding.culprit));
  return drive({.cases = 0});
}

bool Supervisor::isInBatch(unsigned number) const {
  const Slot &slot = slots[number];
  return slot.hasBatch && slot.next != slot.end && pool.hasWorker(number);
}

Expected<std::optional<Job>> Supervisor::nextCase(unsigned number,
                                                  const Budget &budget) {
  Slot &slot = slots[number];
  if (slot.next == slot.end) {
    uint64_t size = compilers.forRecipes().describe().batchSize;
    for (const TargetEntry *entry : plan.targets)
      size = std::max<uint64_t>(size, entry->target.casesPerModule());
    slot.next = nextIndex;
    slot.end = nextIndex += std::min(size, budget.cases - nextIndex);
    slot.hasBatch = false;
  }
  // A tool has already compiled its whole batch, so finish that after the
  // deadline. A target's batch is compiled lazily, and can be dropped.
  bool isCompiled =
      isInBatch(number) && compilers.forRecipes().describe().batchSize > 1;
  if (wasInterrupted() || slot.next == slot.end ||
      (budget.endsAtFinding && hasReportedFailure) ||
      counts.seconds >= budget.seconds + (isCompiled ? batchGraceSeconds : 0) ||
      counts.harnessFailures.size() >= maxHarnessFailures)
    return std::nullopt;
  slot.isGuided =
      source && (source->isFinite() || !plan.isScheduledKernel(slot.next));
  if (!slot.isGuided)
    return Job{Job::Run, {slot.next++}};
  Expected<std::optional<Bytes>> choices = source->next(number);
  if (!choices)
    return choices.takeError();
  if (!*choices)
    return std::nullopt;
  return Job{Job::Run, {slot.next++, std::move(**choices)}};
}

Error Supervisor::fuzz(const Budget &budget, ChoiceSource *choices) {
  started = std::chrono::steady_clock::now();
  source = choices;
  counts.hasFeedback = source != nullptr;
  Error error = drive(budget);
  pool.abandon();
  listener.onFuzzStop();
  counts.replayed = source ? source->replayed() : 0;
  Error unsaved = save();
  if (error) {
    llvm::consumeError(std::move(unsaved));
    return error;
  }
  if (unsaved || plan.bundle.empty())
    return unsaved;
  auto gpu = counts.targets.find(plan.gpu()->name().str());
  return updateBundle(plan, tracker,
                      gpu == counts.targets.end() ? 0 : gpu->second.total());
}

Error Supervisor::save() {
  if (Error error = tracker.save({.batch = plan.batch,
                                  .shard = plan.shard,
                                  .label = plan.label,
                                  .seed = plan.seed,
                                  .seconds = counts.seconds,
                                  .verdicts = counts.verdicts,
                                  .targets = counts.targets,
                                  .patterns = counts.patterns(),
                                  .exercise = counts.exercise,
                                  .failures = counts.harnessFailures}))
    return error;
  return plan.bundle.empty() ? Error::success() : updateBundle(plan, tracker);
}

Error Supervisor::drive(const Budget &budget) {
  auto next = [&](unsigned number) -> Expected<std::optional<json::Value>> {
    if (!wasInterrupted())
      if (std::optional<Job> check =
              variants.take(tracker.known, counts.busySeconds))
        queue.push_back(std::move(*check));
    std::optional<Job> job;
    // Any other job would replace the executor, and lose its batch.
    if (queue.empty() || isInBatch(number))
      if (Error error = nextCase(number, budget).moveInto(job))
        return error;
    if (!job && !queue.empty()) {
      job = std::move(queue.front());
      queue.pop_front();
    }
    if (!job)
      return std::nullopt;
    return start(number, std::move(*job));
  };
  return pool.run(
      next,
      [&](unsigned number, const Reply &reply) {
        return finish(number, reply);
      },
      [&] { return tick(); });
}

Error Supervisor::tick() {
  if (interrupts > 1)
    pool.abandon();
  else if (wasInterrupted())
    pool.askToStopEarly();
  if (!started)
    return Error::success();
  counts.seconds = secondsSince(*started);
  listener.onProgress(counts, tracker);
  if (counts.seconds >= historyInterval * double(counts.history.size() + 1)) {
    counts.history.push_back({counts.seconds, counts.verdicts.total(),
                              std::ssize(counts.firedPatterns),
                              std::exchange(recentMegabytes, 0), peakMemory(),
                              source ? source->megabytes() : 0});
  }
  if (counts.seconds - lastSaved < saveInterval)
    return Error::success();
  lastSaved = counts.seconds;
  return save();
}

json::Value Supervisor::start(unsigned number, Job job) {
  Slot &slot = slots[number];
  // A Run job executes the compiler inside the executor, and may have corrupted
  // its memory. Every other kind of job must start from clean memory.
  if ((job.kind != Job::Run && slot.job.kind == Job::Run) ||
      (slot.jobsStarted >= jobsPerExecutor && !slot.hasBatch))
    pool.retire(number);
  if (!pool.hasWorker(number)) {
    slot.jobsStarted = 0;
    slot.hasBatch = false;
  }
  if (job.kind == Job::Run && !std::exchange(slot.hasBatch, true))
    job.batch = slot.end - job.caseId.index;
  ++slot.jobsStarted;
  slot.jobStarted = std::chrono::steady_clock::now();
  slot.job = std::move(job);
  return toJSON(slot.job);
}

Error Supervisor::finish(unsigned number, const Reply &reply) {
  const Slot &slot = slots[number];
  const Job &job = slot.job;
  if (job.kind == Job::CheckVariant)
    variants.finish(secondsSince(slot.jobStarted));
  const auto *value = std::get_if<json::Value>(&reply);
  JobResult result = value ? decode<JobResult>(*value) : JobResult();
  if (slot.isGuided && job.kind == Job::Run)
    source->report(number, result.feedback);
  if (job.kind != Job::Replay) {
    double seconds = secondsSince(slot.jobStarted);
    if (job.kind == Job::Triage && job.hit.isUpstream) {
      upstreamSeconds += seconds;
      isTriagingUpstream = false;
    }
    counts.busySeconds += seconds;
    if (job.kind == Job::Run)
      counts.targetSeconds[plan.targetOf(job.caseId.index).name().str()] +=
          seconds;
    if (job.kind == Job::Run)
      counts.familySeconds
          [llvm::find_if(allFamilies(), [&](const Family &family) {
             return family.centre.empty() ||
                    llvm::any_of(result.keptRules, [&](StringRef rule) {
                      return family.isBuiltAround(rule);
                    });
           })->name.str()] += seconds;
    counts.triageSeconds +=
        job.kind == Job::Run ? result.blameSeconds : seconds;
  }

  if (const auto *death = std::get_if<Death>(&reply))
    return handleDeath(job, *death);

  recentMegabytes = std::max(recentMegabytes, result.peakMegabytes);
  counts.peakMegabytes = std::max(counts.peakMegabytes, result.peakMegabytes);
  // Invalid IR, or a kernel that went wrong, may have damaged the memory.
  const Judgement &hit = result.judgement;
  const Compiler &guilty = hit.culprit.isInLowering ? compilers.forLowering()
                                                    : compilers.forRecipes();
  const Target &target = plan.targetOf(job.caseId.index);
  bool hasRunCode = target.runsInProcess() &&
                    compilers.forLowering().describe().sharesProcess;
  if (job.kind == Job::Run && isFinding(hit.verdict) &&
      !runsInChild(compilers, plan, target) &&
      (hasRunCode ||
       (hit.verdict == Verdict::InvalidIR && guilty.describe().sharesProcess)))
    pool.retire(number);
  return result.error.empty() ? handleResult(job, result)
                              : handleFailure(job, result.error);
}

} // namespace misfold
