//===- Supervisor.cpp - The process that runs a campaign ------------------===//

#include "campaign/Supervisor.h"
#include "campaign/Bundle.h"
#include "campaign/Regressions.h"

#include <csignal>
#include <poll.h>

namespace misfold {

/// A context never frees its types and attributes, so executors are renewed.
static constexpr int jobsPerExecutor = 500;
/// With its code and what it inherits, this keeps an executor under 500 MB.
static constexpr unsigned executorMegabytes = 320;
static constexpr double saveInterval = 5;
/// The cases that an external tool is given at once.
static constexpr uint64_t batchSize = 64;
/// Looking for variants takes this share of the executors' time, and a little
/// more at the start.
static constexpr double samplingShare = 0.1, freeSamplingSeconds = 2;
/// A run that has failed this often is not going to recover.
static constexpr size_t maxHarnessFailures = 20;

static std::atomic<int> interrupts = 0;

Supervisor::Supervisor(Compiler &compiler, const Plan &plan, Ledger &ledger,
                       unsigned jobs)
    : compiler(compiler), plan(plan), ledger(ledger), slots(jobs) {
  if (const Target *gpu = plan.gpu())
    counts.device = gpu->device();
  // A tool does not say which of its patterns fire.
  if (!compiler.toolchain().isExternal())
    counts.allPatterns = canonicalizationPatterns(compiler.context());
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
}

bool Supervisor::wasInterrupted() const { return interrupts > 0; }

/// Whether a run has what a regression test needs, and could meet its bug.
static bool canShow(const CaseHeader &header, const Plan &plan,
                    StringRef device) {
  const TargetEntry *target = findTarget(header.target);
  if (target && !target->lack.empty() &&
      StringRef(header.requirements).contains(target->lack))
    return false;
  // The recipes that are drawn have none of a lowering's passes.
  auto runsCode = [](const TargetEntry *entry) {
    return entry->target.runsCode();
  };
  if (target && !plan.passes &&
      (&target->target == &gpuTarget()
           ? !plan.gpu()
           : runsCode(target) && llvm::none_of(plan.targets, runsCode)))
    return false;
  return header.device.empty() || header.device == device;
}

Error Supervisor::learn(ArrayRef<CaseFile> regressions) {
  for (const CaseFile &file : regressions) {
    if (!canShow(file.header, plan, counts.device))
      continue;
    if (isFixed(file))
      ledger.known.addFixed(file.header.signature);
    else if (replaying.emplace(file.path, &file).second)
      queue.push_back({.kind = Job::Replay, .path = file.path});
  }
  return drive([](Slot &) { return std::nullopt; });
}

Error Supervisor::fuzz(const Budget &budget) {
  started = std::chrono::steady_clock::now();
  uint64_t next = 0, size = compiler.toolchain().isExternal() ? batchSize : 1;
  Error error = drive([&](Slot &slot) -> std::optional<Job> {
    if (slot.next == slot.end) {
      slot.next = next;
      slot.end = next += std::min(size, budget.cases - next);
      slot.hasBatch = false;
    }
    if (wasInterrupted() || slot.next == slot.end ||
        counts.seconds >= budget.seconds ||
        counts.harnessFailures.size() >= maxHarnessFailures)
      return std::nullopt;
    return Job{Job::Run, slot.next++};
  });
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

Error Supervisor::drive(function_ref<std::optional<Job>(Slot &)> more) {
  while (interrupts < 2) {
    std::vector<pollfd> waiting;
    std::vector<Slot *> busy;
    for (Slot &slot : slots) {
      if (!slot.job && !queue.empty()) {
        start(slot, queue.front());
        queue.pop_front();
      } else if (std::optional<Job> job =
                     slot.job ? std::nullopt : more(slot)) {
        start(slot, *job);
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
  counts.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - *started)
          .count();
  status.update(counts, ledger);
  if (counts.seconds - lastSaved < saveInterval)
    return Error::success();
  lastSaved = counts.seconds;
  return save();
}

void Supervisor::start(Slot &slot, const Job &job) {
  // Whatever is to confirm a failure starts with clean memory.
  if (!slot.executor || job.kind != Job::Run ||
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
    slot.job->batch = slot.end - job.index;
  slot.executor->send(*slot.job);
}

Error Supervisor::finish(Slot &slot) {
  Job job = *std::exchange(slot.job, std::nullopt);
  Reply reply = slot.executor->receive();
  ++slot.jobsDone;
  if (job.kind == Job::Sample)
    samplingSeconds += counts.seconds - *std::exchange(sampleStarted, {});
  if (const auto *death = std::get_if<Death>(&reply)) {
    slot.retire();
    return handleDeath(job, *death);
  }

  auto result = decode<JobResult>(std::get<json::Value>(reply));
  counts.peakMegabytes = std::max(counts.peakMegabytes, result.peakMegabytes);
  // Invalid IR, or a kernel that went wrong, may have damaged the memory.
  Verdict verdict = result.judgement.verdict;
  if (compiler.toolchain().root.empty() &&
      (verdict == Verdict::InvalidIR ||
       (isFinding(verdict) && plan.draw(job.index).target->runsCode())))
    slot.retire();
  return result.error.empty() ? handleResult(job, result)
                              : handleFailure(job, result.error);
}

Error Supervisor::handleDeath(const Job &job, const Death &death) {
  if (job.kind != Job::Run)
    return handleFailure(job, "the executor " + death.description);
  // Each hit of a familiar hang is not worth ten times the limit.
  if (death.timedOut && ledger.isFamiliar(death.judgement().signature()))
    return handleResult(job, {.judgement = death.judgement()});
  // Even a death in misfold's own code may be an earlier case's doing.
  queue.push_back({Job::Diagnose, job.index,
                   death.isCompilers() && !death.timedOut ? death.judgement()
                                                          : Judgement()});
  return Error::success();
}

Error Supervisor::handleFailure(const Job &job, const std::string &message) {
  if (job.kind == Job::Replay)
    return makeError(StringRef(message).starts_with(job.path)
                         ? message
                         : job.path + ": " + message);
  counts.harnessFailures.push_back(message + " (" + plan.commandFor(job.index) +
                                   ")");
  status.clear() << "misfold: internal error: " << counts.harnessFailures.back()
                 << "\n";
  return job.kind == Job::Triage
             ? ledger.endTriage(job.hit, std::nullopt).takeError()
             : Error::success();
}

Error Supervisor::handleReplay(const Job &job, const Judgement &judgement) {
  const CaseFile &file = *replaying.at(job.path);
  if (isFinding(judgement.verdict))
    ledger.known.addOpen(judgement.signature(), bugOf(file, judgement));
  // Another compiler need not have the bugs of this one.
  else if (file.header.expectedToFail && !compiler.toolchain().isExternal())
    status.clear() << formatv(
        "misfold: note: {0} is marked XFAIL, but its verdict is {1}{2}\n",
        job.path, nameOf(judgement.verdict),
        judgement.reason.empty() ? "" : ": " + judgement.reason);
  return Error::success();
}

Error Supervisor::handleHit(const Job &job, const Judgement &hit) {
  // Behind an --opt-tool the lowering is still the linked MLIR's, and has the
  // bugs that its tests record, even if the tool does not lead those to them.
  if (hit.culprit.isInLowering && compiler.toolFor({}) &&
      !compiler.toolFor({.isLowering = true}) &&
      !ledger.known.find(hit.signature()))
    for (const CaseFile *file : llvm::make_second_range(replaying))
      if (file->header.signature == hit.signature())
        ledger.known.addOpen(hit.signature(), bugOf(*file, hit));

  Expected<bool> isWorthTriage =
      ledger.count(hit, *plan.draw(job.index).target, counts.seconds);
  if (!isWorthTriage)
    return isWorthTriage.takeError();
  if (*isWorthTriage)
    queue.push_back({Job::Triage, job.index, hit});

  double allowed = freeSamplingSeconds +
                   samplingShare * counts.seconds * double(slots.size());
  if (ledger.isWorthSampling(hit,
                             !sampleStarted && samplingSeconds < allowed)) {
    Features known = ledger.known.featuresOf(hit.signature());
    queue.push_back(
        {Job::Sample, job.index, hit, "", {known.begin(), known.end()}});
    sampleStarted = counts.seconds;
  }
  return Error::success();
}

Error Supervisor::handleResult(const Job &job, const JobResult &result) {
  const Judgement &judgement = result.judgement;
  if (job.kind == Job::Replay)
    return handleReplay(job, judgement);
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

  Draw draw = plan.draw(job.index);
  counts.add(job.index, draw.target->name(), result);
  // A crash that the second run did not repeat is kept, and will prove flaky.
  const Judgement &hit = isFinding(judgement.verdict) ? judgement : job.hit;
  if (isFinding(hit.verdict))
    if (Error error = handleHit(job, hit))
      return error;
  return plan.isBundled(draw)
             ? recordInBundle(plan, job.index, judgement, ledger)
             : Error::success();
}

} // namespace misfold
