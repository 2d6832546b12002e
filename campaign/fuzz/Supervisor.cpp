//===- Supervisor.cpp - The process that runs a campaign ------------------===//

#include "campaign/fuzz/Supervisor.h"
#include "campaign/fuzz/Bundle.h"
#include "generators/recipes/Recipes.h"

#include <csignal>
#include <poll.h>

namespace misfold {

/// A context never frees its types and attributes, so executors are renewed.
static constexpr int jobsPerExecutor = 2000;
/// With its code and what it inherits, this keeps an executor under 500 MB.
static constexpr unsigned executorMegabytes = 320;
static constexpr double saveInterval = 5, historyInterval = 10;
/// The cases that an external tool is given at once.
static constexpr uint64_t batchSize = 64;
/// A run that has failed this often is not going to recover.
static constexpr size_t maxHarnessFailures = 20;

static std::atomic<int> interrupts = 0;
static std::atomic<bool> isAskedToStop = false;

static double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The steps that are safe to run in the supervisor, which a user's are not.
static Recipe stockSteps(Compiler &compiler, const Plan &plan) {
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(mlir::UnknownLoc::get(&compiler.context()));
  Recipe steps = allPasses();
  steps.push_back({.name = "load_dialect", .script = "\n"});
  for (const TargetEntry *entry : plan.targets)
    llvm::append_range(steps, entry->target.lowering(*empty, {}));
  return steps;
}

Supervisor::Supervisor(Compiler &compiler, const Plan &plan,
                       FindingTracker &tracker, unsigned jobs)
    : compiler(compiler), plan(plan), tracker(tracker), slots(jobs),
      regressions(plan, compiler.toolchain().isExternal()) {
  if (const Target *gpu = plan.gpu())
    counts.device = gpu->device();
  // A tool does not say which of its patterns fire.
  if (!compiler.toolchain().isExternal() && plan.hasTargetOf(std::nullopt))
    counts.allPatterns = canonicalizationPatterns(compiler.context());
  compiler.warmUp(stockSteps(compiler, plan));
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
  std::signal(SIGUSR1, [](int) { isAskedToStop = true; });
}

bool Supervisor::wasInterrupted() const {
  return interrupts > 0 || isAskedToStop;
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
  // They are bugs of stock MLIR, and excuse no failure of another compiler.
  if (!compiler.toolchain().isStock())
    regressions.takeAll();
  for (const Judgement &finding : tracker.unexplained())
    replay(regressions.takeFor(finding.signature(), finding.culprit));
  return drive([](Slot &) { return std::optional<Job>(); });
}

Expected<std::optional<Job>> Supervisor::nextCase(Slot &slot,
                                                  const Budget &budget) {
  if (slot.next == slot.end) {
    uint64_t size = compiler.toolchain().isExternal() ? batchSize : 1;
    slot.next = nextIndex;
    slot.end = nextIndex += std::min(size, budget.cases - nextIndex);
    slot.hasBatch = false;
  }
  if (wasInterrupted() || slot.next == slot.end ||
      counts.seconds >= budget.seconds ||
      counts.harnessFailures.size() >= maxHarnessFailures)
    return std::nullopt;
  if (!source)
    return Job{Job::Run, {slot.next++}};
  Expected<std::optional<Bytes>> choices = source->next(&slot - slots.data());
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
  Error error = drive([&](Slot &slot) { return nextCase(slot, budget); });
  for (Slot &slot : slots)
    slot = {};
  status.clear();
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
                                  .seed = plan.seed,
                                  .seconds = counts.seconds,
                                  .verdicts = counts.verdicts,
                                  .targets = counts.targets,
                                  .patterns = counts.patterns(),
                                  .failures = counts.harnessFailures}))
    return error;
  return plan.bundle.empty() ? Error::success() : updateBundle(plan, tracker);
}

Error Supervisor::drive(
    function_ref<Expected<std::optional<Job>>(Slot &)> more) {
  while (interrupts < 2) {
    std::vector<pollfd> waiting;
    std::vector<Slot *> busy;
    for (Slot &slot : slots) {
      if (!slot.job && !queue.empty()) {
        start(slot, queue.front());
        queue.pop_front();
      } else if (!slot.job) {
        Expected<std::optional<Job>> job = more(slot);
        if (!job)
          return job.takeError();
        if (*job)
          start(slot, **job);
      }
      if (!slot.job)
        continue;
      slot.executor->crashContext().hurry = wasInterrupted();
      waiting.push_back({slot.executor->descriptor(), POLLIN, 0});
      busy.push_back(&slot);
    }
    if (busy.empty())
      break;

    poll(waiting.data(), waiting.size(), /*timeout=*/100);
    for (auto [event, slot] : llvm::zip_equal(waiting, busy))
      if (event.revents != 0)
        if (Error error = finish(*slot))
          return error;
    if (Error error = tick())
      return error;
  }
  return Error::success();
}

Error Supervisor::tick() {
  if (!started)
    return Error::success();
  counts.seconds = secondsSince(*started);
  status.update(counts, tracker);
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

void Supervisor::start(Slot &slot, const Job &job) {
  slot.jobStarted = std::chrono::steady_clock::now();
  // Whatever is to confirm a failure starts with clean memory. Only a Run has
  // the compiler work in the executor itself.
  bool hasRun = std::exchange(slot.lastKind, job.kind) == Job::Run;
  if (!slot.executor || (job.kind != Job::Run && hasRun) ||
      slot.jobsDone >= jobsPerExecutor) {
    slot.retire();
    slot.executor = std::make_unique<Worker>(
        [this](const json::Value &request) {
          return toJSON(execute(compiler, plan, decode<Job>(request)));
        },
        executorMegabytes);
    slot.executor->crashContext().timeLimit = plan.allowances.timeLimit;
  }
  slot.job = job;
  if (job.kind == Job::Run && !std::exchange(slot.hasBatch, true))
    slot.job->batch = slot.end - job.caseId.index;
  slot.executor->send(*slot.job);
}

Error Supervisor::finish(Slot &slot) {
  Job job = *std::exchange(slot.job, std::nullopt);
  Reply reply = slot.executor->receive();
  ++slot.jobsDone;
  if (job.kind == Job::CheckVariant)
    variantCheckSeconds +=
        counts.seconds - *std::exchange(variantCheckStarted, {});
  const auto *value = std::get_if<json::Value>(&reply);
  JobResult result = value ? decode<JobResult>(*value) : JobResult();
  if (source && job.kind == Job::Run)
    source->report(&slot - slots.data(), result.feedback);
  if (job.kind != Job::Replay) {
    double seconds = secondsSince(slot.jobStarted);
    counts.busySeconds += seconds;
    counts.triageSeconds +=
        job.kind == Job::Run ? result.blameSeconds : seconds;
  }

  if (const auto *death = std::get_if<Death>(&reply)) {
    slot.retire();
    return handleDeath(job, *death);
  }

  recentMegabytes = std::max(recentMegabytes, result.peakMegabytes);
  counts.peakMegabytes = std::max(counts.peakMegabytes, result.peakMegabytes);
  // Invalid IR, or a kernel that went wrong, may have damaged the memory.
  Verdict verdict = result.judgement.verdict;
  if (job.kind == Job::Run && compiler.toolchain().root.empty() &&
      (verdict == Verdict::InvalidIR ||
       (isFinding(verdict) && plan.targetOf(job.caseId.index).runsCode())))
    slot.retire();
  return result.error.empty() ? handleResult(job, result)
                              : handleFailure(job, result.error);
}

} // namespace misfold
