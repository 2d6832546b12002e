//===- Supervisor.cpp - The process that runs a campaign ------------------===//

#include "campaign/Supervisor.h"
#include "campaign/Bundle.h"

#include <csignal>
#include <poll.h>

namespace misfold {

/// A context never frees its types and attributes, so executors are renewed.
static constexpr int jobsPerExecutor = 500;
/// With its code and what it inherits, this keeps an executor under 500 MB.
static constexpr unsigned executorMegabytes = 320;
static constexpr double saveInterval = 5;
/// A run that has failed this often is not going to recover.
static constexpr size_t maxHarnessFailures = 20;

static std::atomic<int> interrupts = 0;

Supervisor::Supervisor(Compiler &compiler, const Plan &plan, Ledger &ledger,
                       unsigned jobs)
    : compiler(compiler), plan(plan), ledger(ledger), slots(jobs) {
  if (const Target *gpu = plan.gpu())
    counts.device = gpu->device();
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
}

bool Supervisor::wasInterrupted() const { return interrupts > 0; }

/// Whether a run on `device` has what a regression test needs.
static bool canShow(const CaseHeader &header, StringRef device) {
  const TargetEntry *target = findTarget(header.target);
  if (target && !target->lack.empty() &&
      StringRef(header.requirements).contains(target->lack))
    return false;
  return header.device.empty() || header.device == device;
}

Error Supervisor::learn(ArrayRef<CaseFile> regressions) {
  for (const CaseFile &file : regressions) {
    if (!canShow(file.header, counts.device))
      continue;
    if (file.header.expectedToFail)
      queue.push_back({.kind = Job::Replay, .path = file.path});
    else if (!file.header.signature.empty())
      ledger.addFixed(file.header.signature);
  }
  return drive([] { return std::nullopt; });
}

Error Supervisor::fuzz(const Budget &budget) {
  started = std::chrono::steady_clock::now();
  uint64_t next = 0;
  Error error = drive([&]() -> std::optional<Job> {
    if (wasInterrupted() || next >= budget.cases ||
        counts.seconds >= budget.seconds ||
        counts.harnessFailures.size() >= maxHarnessFailures)
      return std::nullopt;
    return Job{Job::Run, next++};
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
  if (Error error = ledger.save(plan.seed, counts))
    return error;
  return plan.bundle.empty() ? Error::success() : updateBundle(plan, ledger);
}

Error Supervisor::drive(function_ref<std::optional<Job>()> more) {
  while (interrupts < 2) {
    std::vector<pollfd> waiting;
    std::vector<Slot *> busy;
    for (Slot &slot : slots) {
      if (!slot.job && !queue.empty()) {
        start(slot, queue.front());
        queue.pop_front();
      } else if (std::optional<Job> job = slot.job ? std::nullopt : more()) {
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
    slot = {};
    slot.executor = std::make_unique<Worker>(
        [this](const json::Value &request) {
          return toJSON(execute(compiler, plan, decode<Job>(request)));
        },
        executorMegabytes);
    slot.executor->stage().timeLimit = plan.allowances.timeLimit;
  }
  slot.job = job;
  slot.executor->send(job);
}

Error Supervisor::finish(Slot &slot) {
  Job job = *std::exchange(slot.job, std::nullopt);
  Reply reply = slot.executor->receive();
  ++slot.jobsDone;
  if (const auto *death = std::get_if<Death>(&reply)) {
    slot = {};
    return handleDeath(job, *death);
  }

  auto result = decode<JobResult>(std::get<json::Value>(reply));
  counts.peakMegabytes = std::max(counts.peakMegabytes, result.peakMegabytes);
  // Invalid IR, or a kernel that went wrong, may have damaged the memory.
  Verdict verdict = result.judgement.verdict;
  if (verdict == Verdict::InvalidIR ||
      (isFinding(verdict) && plan.draw(job.index).target->runsCode()))
    slot = {};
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

Error Supervisor::handleResult(const Job &job, const JobResult &result) {
  const Judgement &judgement = result.judgement;
  if (job.kind == Job::Replay) {
    if (isFinding(judgement.verdict))
      ledger.addKnown(judgement.signature(), job.path);
    else
      status.clear() << formatv(
          "misfold: note: {0} is marked XFAIL, but its verdict is {1}\n",
          job.path, nameOf(judgement.verdict));
    return Error::success();
  }
  if (job.kind == Job::Triage) {
    Expected<const Entry *> news = ledger.endTriage(job.hit, result.finding);
    if (news && *news)
      printEntry(status.clear(), **news);
    return news.takeError();
  }

  Draw draw = plan.draw(job.index);
  counts.add(job.index, draw.target->name(), result);
  // A crash that the second run did not repeat is kept, and will prove flaky.
  const Judgement &hit = isFinding(judgement.verdict) ? judgement : job.hit;
  if (isFinding(hit.verdict)) {
    Expected<bool> isWorthTriage =
        ledger.count(hit, *draw.target, counts.seconds);
    if (!isWorthTriage)
      return isWorthTriage.takeError();
    if (*isWorthTriage)
      queue.push_back({Job::Triage, job.index, hit});
  }
  return plan.isBundled(draw)
             ? recordInBundle(plan, job.index, judgement, ledger)
             : Error::success();
}

} // namespace misfold
