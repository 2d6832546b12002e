//===- Replay.cpp - Runs stored findings again ----------------------------===//

#include "campaign/triage/Replay.h"

#include "campaign/JudgeOptions.h"
#include "campaign/triage/Regressions.h"
#include "compiler/isolation/Pool.h"
#include "compiler/meanings/UsersOps.h"

namespace misfold {

StringRef nameOf(ReplayState state) {
  static constexpr const char *names[] = {"fails", "fixed", "not judged"};
  return names[size_t(state)];
}

Expected<Judgement> replay(CompilerSet &compilers, const Finding &finding,
                           const Allowances &allowances) {
  if (UsersOps *meanings = compilers.meanings();
      meanings && !finding.meanings.empty())
    if (Error error = meanings->pin(finding.meanings))
      return error;
  return replay(compilers, CaseFile::fromText(finding.id(), finding.reproducer),
                allowances);
}

static Expected<CompilerReplay> replayAll(const Toolchain &toolchain,
                                          ArrayRef<StoredFinding> records,
                                          Allowances allowances) {
  Expected<std::unique_ptr<CompilerSet>> compilers =
      CompilerSet::create(toolchain);
  if (!compilers)
    return compilers.takeError();
  CompilerReplay replayed{(*compilers)->forRecipes().describe().title,
                          (*compilers)->toolchain().flags()};
  allowances.timeLimit *= 10;
  runInWorkers(
      records.size(), jobsFor({}), allowances.timeLimit,
      [&](size_t i) -> json::Value {
        Judgement judgement;
        if (Error error = replay(**compilers, records[i].finding, allowances)
                              .moveInto(judgement))
          judgement = {Verdict::Unsupported, llvm::toString(std::move(error))};
        return judgement;
      },
      [&](size_t, Reply reply) {
        const auto *death = std::get_if<Death>(&reply);
        replayed.outcomes.emplace_back().judgement =
            death ? Judgement{Verdict::Unsupported,
                              "misfold " + death->description}
                  : decode<Judgement>(std::get<json::Value>(reply));
      });
  return replayed;
}

/// Whether the finding's test did not fail even when it was written. If such a
/// test passes now, that does not show a fix.
static bool hasNeverReplayed(const Finding &finding) {
  return !finding.test.empty() && finding.testSignature.empty();
}

ReplayState stateOf(const Finding &finding, const Judgement &replayed) {
  if (isFinding(replayed.verdict))
    return ReplayState::Fails;
  if (hasNeverReplayed(finding))
    return ReplayState::NotJudged;
  // A crash, a hang or invalid IR is fixed once the passes finish, even if the
  // results cannot be compared.
  bool hasSurvived =
      finding.judgement.verdict != Verdict::WrongResult &&
      (replayed.verdict == Verdict::Inconclusive ||
       (replayed.hasRunRecipe && finding.target == rewriteTarget().name()));
  return replayed.verdict == Verdict::Pass || hasSurvived
             ? ReplayState::Fixed
             : ReplayState::NotJudged;
}

/// A status changes only if the replay used the same compiler flags as the run
/// that found it: another compiler says nothing about that one's bug.
static Error updateStatus(Store &store, Finding &finding, StringRef flags,
                          const Judgement &replayed) {
  ReplayState state = stateOf(finding, replayed);
  if (finding.compilerFlags != flags || finding.test.empty())
    return Error::success();
  // A finding that was stored as new may prove to be stock MLIR's, or older
  // than the first baseline. But one that was new against a baseline stays new
  // when the baseline moves past its commit.
  std::optional<Status> excuse = excuseOf(replayed);
  if (replayed.isInBaseline && !finding.baseline.empty() &&
      !finding.judgement.isInBaseline)
    excuse.reset();
  bool isExcused = finding.status == Status::Upstream ||
                   finding.status == Status::Preexisting;
  if (!excuseOf(finding.judgement) && state == ReplayState::Fails &&
      (failsRun(finding.status) || isExcused)) {
    if (replayed.signature() != finding.judgement.signature())
      excuse.reset();
    if (excuse.has_value() == isExcused)
      return Error::success();
    finding.status = excuse.value_or(Status::New);
    return store.saveStatus(finding);
  }
  if (state == ReplayState::Fixed &&
      (failsRun(finding.status) || finding.status == Status::Preexisting))
    finding.status = Status::Fixed;
  else if (state == ReplayState::Fails && finding.status == Status::Fixed &&
           !excuse)
    finding.status = Status::Regressed;
  else
    return Error::success();
  finding.wasFixed = true;
  return store.saveStatus(finding);
}

static std::string remarkOn(const Finding &finding, StringRef flags,
                            const Judgement &replayed) {
  if (hasNeverReplayed(finding) && !isFinding(replayed.verdict))
    return "its test did not fail when it was found either";
  if (stateOf(finding, replayed) == ReplayState::NotJudged)
    return replayed.reason +
           (finding.compilerFlags.empty() || !flags.empty()
                ? ""
                : "; it was found with " + finding.compilerFlags);
  if (BugSignature now = replayed.signature();
      !now.empty() && !now.mayBeRecordedAs(finding.judgement.signature()))
    return "now as " + now.str();
  return "";
}

Expected<ReplayResult> replayFindings(FindingSet &findings,
                                      ArrayRef<Toolchain> toolchains,
                                      const Allowances &allowances) {
  ReplayResult result;
  for (const Toolchain &toolchain : toolchains)
    if (Error error = replayAll(toolchain, findings.records, allowances)
                          .moveInto(result.compilers.emplace_back()))
      return error;

  bool hasFailed = false, hasJudged = findings.records.empty();
  for (auto [i, record] : llvm::enumerate(findings.records))
    for (CompilerReplay &compiler : result.compilers) {
      Finding &finding = record.finding;
      ReplayOutcome &outcome = compiler.outcomes[i];
      outcome.state = stateOf(finding, outcome.judgement);
      outcome.oldStatus = finding.status;
      outcome.remark = remarkOn(finding, compiler.flags, outcome.judgement);
      if (Error error = updateStatus(*findings.store, finding, compiler.flags,
                                     outcome.judgement))
        return harnessError(std::move(error));
      hasFailed |=
          outcome.state == ReplayState::Fails && failsRun(finding.status);
      hasJudged |= outcome.state != ReplayState::NotJudged;
    }
  result.status = hasFailed   ? Exit::Finding
                  : hasJudged ? Exit::Success
                              : CommandStatus::idle("nothing was judged");
  return result;
}

} // namespace misfold
