//===- SupervisorResults.cpp - Handles the result of each job -------------===//

#include "campaign/fuzz/Bundle.h"
#include "campaign/fuzz/Supervisor.h"
#include "campaign/triage/Regressions.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

namespace misfold {

/// Only one in this many crashes with a familiar signature is diagnosed. The
/// diagnosis may show that an earlier rewrite is really at fault.
static constexpr int64_t deathsPerDiagnosis = 8;
/// Optional triage, such as looking for a better test, runs only while triage
/// has used less than `freeTriageSeconds` plus this share of the executors'
/// time.
static constexpr double triageShare = 0.15, freeTriageSeconds = 10;
/// Upstream findings fail no run, so their triage gets only this share. That of
/// a timeout would take a minute, and so is left out.
static constexpr double upstreamShare = 0.03;
/// The time limits for shrinking one failure, within that budget and beyond it.
/// Most failures shrink in under a second.
static constexpr double shrinkingSeconds = 20, shortShrinkingSeconds = 3;

Error Supervisor::handleDeath(const Job &job, const Death &death) {
  if (job.kind != Job::Run)
    return handleFailure(job, "the executor " + death.description);
  Judgement hit = death.judgement();
  bool isCrash = death.isCompilersFault() && !death.timedOut;
  // These shortcuts are for stock MLIR only. With a user's compiler, a
  // diagnosis is needed to tell the user's bug from an upstream one.
  if (compilers.isStock()) {
    // A step that hangs is the culprit, and there is no more to find out.
    if (death.timedOut && death.phase == Phase::Compile)
      return handleResult(job, {.judgement = hit});
    if (isCrash && !death.culprit.pattern.empty() && tracker.isFamiliar(hit) &&
        deaths[hit.signature()]++ % deathsPerDiagnosis != 0)
      return handleResult(job, {.judgement = hit});
  }
  // Diagnose even a death in misfold's own code: an earlier case may have
  // corrupted the executor's memory.
  queue.push_back({Job::Diagnose, job.caseId, isCrash ? hit : Judgement()});
  return Error::success();
}

std::string Supervisor::commandFor(const Job &job, StringRef topic) const {
  if (job.caseId.choices.empty())
    return plan.commandFor(job.caseId.index);
  std::string folder = tracker.directory() + "/choices";
  std::string path =
      formatv("{0}/{1:x-8}", folder, uint32_t(llvm::xxh3_64bits(topic)));
  // If the workdir cannot be written, the next save() says so.
  if (!llvm::sys::fs::create_directories(folder))
    llvm::consumeError(writeFile(path, llvm::toStringRef(job.caseId.choices)));
  return plan.commandFor(job.caseId.index, path);
}

Error Supervisor::handleFailure(const Job &job, const std::string &message) {
  bool isReplay = job.kind == Job::Replay;
  std::string text = message;
  if (!isReplay)
    text += " (" + commandFor(job, llvm::toStringRef(job.caseId.choices)) + ")";
  else if (!StringRef(message).starts_with(job.path))
    text = job.path + ": " + message;
  if (isReplay && !started)
    return makeError(text);
  counts.harnessFailures.push_back(text);
  listener.onInternalError(text);
  if (isReplay)
    return endReplay();
  return job.kind == Job::Triage
             ? tracker.endTriage(job.hit, std::nullopt).takeError()
             : Error::success();
}

Error Supervisor::handleReplay(const Job &job, const Judgement &judgement) {
  const CaseFile &file = regressions.file(job.path);
  if (isFinding(judgement.verdict))
    addOpenBug(tracker.known, file, judgement);
  // Another build need not have the bug, and coarser blame may not reach it.
  else if (file.header.expectedToFail &&
           compilers.origin() != Origin::OtherBuild &&
           compilers.forRecipes().describe().tracesEveryRewrite)
    listener.onNote(
        formatv("{0} is marked XFAIL, but its verdict is {1}{2}", job.path,
                nameOf(judgement.verdict),
                judgement.reason.empty() ? "" : ": " + judgement.reason)
            .str());
  return endReplay();
}

Error Supervisor::endReplay() {
  if (--replaysUnderWay == 0)
    for (const auto &[heldJob, result] : std::exchange(held, {}))
      if (Error error = handleResult(heldJob, result))
        return error;
  return Error::success();
}

Error Supervisor::handleHit(const Job &job, const Judgement &hit) {
  // In two cases a test's recorded signature is trusted without a replay. An
  // upstream failure has already been reproduced with stock MLIR. And with the
  // stock `mlir-opt` as the tool, the linked MLIR still runs the lowering,
  // whose bugs a replay through the tool may not reach.
  bool isStockLowering = compilers.isStock() && hit.culprit.isInLowering &&
                         &compilers.forLowering() != &compilers.forRecipes();
  if ((hit.isUpstream || isStockLowering) && !tracker.known.find(hit.bucket()))
    for (const CaseFile *file : regressions.recording(hit.signature()))
      tracker.known.addOpen(hit.bucket(), bugOf(*file, hit));

  bool hasTime = hit.isUpstream
                     ? upstreamSeconds < upstreamShare * counts.busySeconds &&
                           !isTriagingUpstream &&
                           hit.verdict != Verdict::Timeout
                     : counts.triageSeconds <
                           freeTriageSeconds + triageShare * counts.busySeconds;
  Expected<bool> isWorthTriage = tracker.count(
      hit, plan.targetOf(job.caseId.index), counts.seconds, hasTime);
  if (!isWorthTriage)
    return isWorthTriage.takeError();
  double seconds =
      hasTime && !hit.isUpstream ? shrinkingSeconds : shortShrinkingSeconds;
  if (*isWorthTriage) {
    queue.push_back({Job::Triage, job.caseId, hit, "", {}, 0, seconds});
    isTriagingUpstream |= hit.isUpstream;
  }

  if (tracker.isWorthVariantCheck(hit))
    variants.add({Job::CheckVariant, job.caseId, hit, "", {}, 0, seconds},
                 tracker.known);
  return Error::success();
}

Error Supervisor::handleResult(const Job &job, const JobResult &result) {
  const Judgement &judgement = result.judgement;
  if (job.kind == Job::Replay)
    return handleReplay(job, judgement);
  // If the diagnosis did not repeat the crash, keep the original one. Triage
  // will mark it flaky.
  const Judgement &hit = isFinding(judgement.verdict) ? judgement : job.hit;
  if (isFinding(hit.verdict)) {
    replay(regressions.takeFor(
        result.finding ? BugSignature::parse(result.finding->testSignature)
                       : hit.signature(),
        hit.culprit));
    if (result.finding && compilers.isStock())
      replay(regressions.takeFor(*result.finding));
    if (replaysUnderWay > 0) {
      held.emplace_back(job, result);
      return Error::success();
    }
  }

  // A new timeout counts only if it recurs with ten times the limit. Familiar
  // ones skip that slow check, and so do upstream ones, which fail no run.
  if ((job.kind == Job::Run || job.kind == Job::Diagnose) &&
      hit.verdict == Verdict::Timeout && !hit.isUpstream &&
      !tracker.isFamiliar(hit)) {
    queue.push_back({Job::RetryTimeout, job.caseId, job.hit});
    return Error::success();
  }

  if (job.kind == Job::CheckVariant && !result.finding)
    return Error::success();
  if (job.kind == Job::Triage || job.kind == Job::CheckVariant) {
    Expected<const RunFinding *> news =
        job.kind == Job::Triage
            ? tracker.endTriage(job.hit, result.finding)
            : tracker.addVariant(*result.finding, counts.seconds);
    if (!news || !*news)
      return news.takeError();
    // Save first, so that a kill cannot lose a finding that the user has seen.
    if (Error error = save())
      return error;
    hasReportedFailure |= failsRun((*news)->finding.status);
    listener.onFinding(**news);
    return Error::success();
  }

  const Target &target = plan.targetOf(job.caseId.index);
  if (FuzzStats::Obstacle *obstacle =
          counts.add(job.caseId.index, target.name(), result))
    obstacle->command = commandFor(job, FuzzStats::kindOf(judgement.reason));
  if (isFinding(hit.verdict))
    if (Error error = handleHit(job, hit))
      return error;
  return plan.isBundled(target)
             ? recordInBundle(plan, job.caseId.index, judgement, tracker)
             : Error::success();
}

} // namespace misfold
