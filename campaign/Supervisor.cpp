//===- Supervisor.cpp - The process that runs a campaign ------------------===//

#include "campaign/Supervisor.h"
#include "campaign/Bundle.h"
#include "campaign/Regressions.h"
#include "core/Files.h"
#include "generators/recipes/Recipes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <sys/resource.h>

#include <csignal>
#include <poll.h>

namespace misfold {

/// A context never frees its types and attributes, so executors are renewed.
static constexpr int jobsPerExecutor = 2000;
/// With its code and what it inherits, this keeps an executor under 500 MB.
static constexpr unsigned executorMegabytes = 320;
static constexpr double saveInterval = 5, historyInterval = 10;
/// A crash of a familiar pattern is looked into one time in so many, in case an
/// earlier rewrite is at fault.
static constexpr int64_t deathsPerDiagnosis = 8;
/// The cases that an external tool is given at once.
static constexpr uint64_t batchSize = 64;
/// Looking for variants takes this share of the executors' time, and a little
/// more at the start.
static constexpr double samplingShare = 0.1, freeSamplingSeconds = 2;
/// Tests are improved on while all triage has taken less than this share.
static constexpr double retryingShare = 0.2, freeRetryingSeconds = 30;
/// A run that has failed this often is not going to recover.
static constexpr size_t maxHarnessFailures = 20;

static std::atomic<int> interrupts = 0;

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

Supervisor::Supervisor(Compiler &compiler, const Plan &plan, Ledger &ledger,
                       unsigned jobs)
    : compiler(compiler), plan(plan), ledger(ledger), slots(jobs),
      syllabus(plan, compiler.toolchain().isExternal()) {
  if (const Target *gpu = plan.gpu())
    counts.device = gpu->device();
  // A tool does not say which of its patterns fire.
  if (!compiler.toolchain().isExternal())
    counts.allPatterns = canonicalizationPatterns(compiler.context());
  compiler.warmUp(stockSteps(compiler, plan));
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
}

bool Supervisor::wasInterrupted() const { return interrupts > 0; }

void Supervisor::replay(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    queue.push_back({.kind = Job::Replay, .path = path});
  replaysUnderWay += int(paths.size());
}

Error Supervisor::learn(ArrayRef<CaseFile> own, ArrayRef<CaseFile> shipped) {
  syllabus.add(own, ledger.known);
  replay(syllabus.takeAll());
  syllabus.add(shipped, ledger.known);
  for (const Judgement &finding : ledger.unexplained())
    replay(syllabus.takeFor(finding.signature(), finding.culprit));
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
  if (error)
    return error;
  if (Error unsaved = save(); unsaved || plan.bundle.empty())
    return unsaved;
  auto gpu = counts.targets.find(plan.gpu()->name().str());
  return updateBundle(plan, ledger,
                      gpu == counts.targets.end() ? 0 : gpu->second.total());
}

Error Supervisor::save() {
  if (Error error =
          ledger.save({.seed = plan.seed,
                       .seconds = counts.seconds,
                       .cases = counts.verdicts.total(),
                       .verdicts = formatv("{0}", toJSON(counts.verdicts)),
                       .patterns = formatv("{0}", patternsToJSON(counts))}))
    return error;
  return plan.bundle.empty() ? Error::success() : updateBundle(plan, ledger);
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
      slot.executor->stage().hurry = wasInterrupted();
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
  status.update(counts, ledger);
  if (counts.seconds >= historyInterval * double(counts.history.size() + 1)) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    counts.history.push_back({counts.seconds, counts.verdicts.total(),
                              std::ssize(counts.firedPatterns),
                              std::exchange(recentMegabytes, 0),
                              usage.ru_maxrss / 1024});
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
    slot.executor->stage().timeLimit = plan.allowances.timeLimit;
  }
  slot.job = job;
  if (job.kind == Job::Run && !std::exchange(slot.hasBatch, true))
    slot.job->batch = slot.end - job.ticket.index;
  slot.executor->send(*slot.job);
}

Error Supervisor::finish(Slot &slot) {
  Job job = *std::exchange(slot.job, std::nullopt);
  Reply reply = slot.executor->receive();
  ++slot.jobsDone;
  if (job.kind == Job::Sample)
    samplingSeconds += counts.seconds - *std::exchange(sampleStarted, {});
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
       (isFinding(verdict) && plan.targetOf(job.ticket.index).runsCode())))
    slot.retire();
  return result.error.empty() ? handleResult(job, result)
                              : handleFailure(job, result.error);
}

Error Supervisor::handleDeath(const Job &job, const Death &death) {
  if (job.kind != Job::Run)
    return handleFailure(job, "the executor " + death.description);
  // Each hit of a familiar hang is not worth ten times the limit.
  std::string signature = death.judgement().signature();
  if (death.isCompilers() && ledger.isFamiliar(signature) &&
      (death.timedOut || (!death.culprit.pattern.empty() &&
                          deaths[signature]++ % deathsPerDiagnosis != 0)))
    return handleResult(job, {.judgement = death.judgement()});
  // Even a death in misfold's own code may be an earlier case's doing.
  queue.push_back({Job::Diagnose, job.ticket,
                   death.isCompilers() && !death.timedOut ? death.judgement()
                                                          : Judgement()});
  return Error::success();
}

std::string Supervisor::commandFor(const Job &job, StringRef topic) const {
  if (job.ticket.choices.empty())
    return plan.commandFor(job.ticket.index);
  std::string folder = ledger.directory() + "/choices";
  std::string path =
      formatv("{0}/{1:x-8}", folder, uint32_t(llvm::xxh3_64bits(topic)));
  // If the workdir cannot be written, the next save() says so.
  if (!llvm::sys::fs::create_directories(folder))
    llvm::consumeError(writeFile(path, llvm::toStringRef(job.ticket.choices)));
  return plan.commandFor(job.ticket.index, path);
}

Error Supervisor::handleFailure(const Job &job, const std::string &message) {
  if (job.kind == Job::Replay)
    return makeError(StringRef(message).starts_with(job.path)
                         ? message
                         : job.path + ": " + message);
  counts.harnessFailures.push_back(message + " (" + commandFor(job, message) +
                                   ")");
  status.clear() << "misfold: internal error: " << counts.harnessFailures.back()
                 << "\n";
  return job.kind == Job::Triage
             ? ledger.endTriage(job.hit, std::nullopt).takeError()
             : Error::success();
}

Error Supervisor::handleReplay(const Job &job, const Judgement &judgement) {
  const CaseFile &file = syllabus.file(job.path);
  if (isFinding(judgement.verdict))
    ledger.known.addOpen(judgement.signature(), bugOf(file, judgement));
  // Another compiler need not have the bugs of this one.
  else if (file.header.expectedToFail && !compiler.toolchain().isExternal())
    status.clear() << formatv(
        "misfold: note: {0} is marked XFAIL, but its verdict is {1}{2}\n",
        job.path, nameOf(judgement.verdict),
        judgement.reason.empty() ? "" : ": " + judgement.reason);
  if (--replaysUnderWay == 0)
    for (const auto &[heldJob, result] : std::exchange(held, {}))
      if (Error error = handleResult(heldJob, result))
        return error;
  return Error::success();
}

Error Supervisor::handleHit(const Job &job, const Judgement &hit) {
  // Behind an --opt-tool the lowering is still the linked MLIR's, and has the
  // bugs that its tests record, even if the tool does not lead those to them.
  if (hit.culprit.isInLowering && compiler.toolFor({}) &&
      !compiler.toolFor({.isLowering = true}) &&
      !ledger.known.find(hit.signature()))
    for (const CaseFile *file : syllabus.recording(hit.signature()))
      ledger.known.addOpen(hit.signature(), bugOf(*file, hit));

  Expected<bool> isWorthTriage = ledger.count(
      hit, plan.targetOf(job.ticket.index), counts.seconds,
      counts.triageSeconds <
          freeRetryingSeconds + retryingShare * counts.busySeconds);
  if (!isWorthTriage)
    return isWorthTriage.takeError();
  if (*isWorthTriage)
    queue.push_back({Job::Triage, job.ticket, hit});

  double allowed = freeSamplingSeconds +
                   samplingShare * counts.seconds * double(slots.size());
  if (ledger.isWorthSampling(hit,
                             !sampleStarted && samplingSeconds < allowed)) {
    Features known = ledger.known.featuresOf(hit.signature());
    queue.push_back(
        {Job::Sample, job.ticket, hit, "", {known.begin(), known.end()}});
    sampleStarted = counts.seconds;
  }
  return Error::success();
}

Error Supervisor::handleResult(const Job &job, const JobResult &result) {
  const Judgement &judgement = result.judgement;
  if (job.kind == Job::Replay)
    return handleReplay(job, judgement);
  // A crash that the second run did not repeat is kept, and will prove flaky.
  const Judgement &hit = isFinding(judgement.verdict) ? judgement : job.hit;
  if (isFinding(hit.verdict)) {
    replay(syllabus.takeFor(result.finding ? result.finding->testSignature
                                           : hit.signature(),
                            hit.culprit));
    if (replaysUnderWay > 0) {
      held.emplace_back(job, result);
      return Error::success();
    }
  }

  if (job.kind == Job::Sample && !result.finding)
    return Error::success();
  if (job.kind == Job::Triage || job.kind == Job::Sample) {
    Expected<const Entry *> news =
        job.kind == Job::Triage
            ? ledger.endTriage(job.hit, result.finding)
            : ledger.addVariant(*result.finding, counts.seconds);
    if (news && *news)
      printEntry(status.clear(), **news);
    return news.takeError();
  }

  const Target &target = plan.targetOf(job.ticket.index);
  if (Tally::Obstacle *obstacle =
          counts.add(job.ticket.index, target.name(), result))
    obstacle->command = commandFor(job, Tally::kindOf(judgement.reason));
  if (isFinding(hit.verdict))
    if (Error error = handleHit(job, hit))
      return error;
  return plan.isBundled(target)
             ? recordInBundle(plan, job.ticket.index, judgement, ledger)
             : Error::success();
}

} // namespace misfold
