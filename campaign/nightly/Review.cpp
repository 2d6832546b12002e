//===- Review.cpp - Turns results into a job's checks ---------------------===//

#include "campaign/nightly/Review.h"

#include "campaign/nightly/Restore.h"
#include "support/io/Terminal.h"

namespace misfold {

static void reviewRuns(NightlyReport &report, ArrayRef<RunRecord> runs,
                       bool isShard) {
  std::set<std::string> shards;
  for (const RunRecord &run : runs) {
    if (run.batch != report.fuzzing.batch)
      continue;
    report.fuzzing.add(run);
    if (!run.shard.empty() && run.shard != mergeMark)
      shards.insert(run.shard);
    if (!run.failures.empty())
      report.checks.push_back(
          {NightlyCheck::Step, NightlyCheck::Broken,
           run.shard.empty() ? "fuzz" : "shard " + run.shard,
           run.failures.front(), llvm::join(run.failures, "\n")});
  }
  if (isShard)
    return;
  unsigned count = 0;
  if (shards.empty() && llvm::any_of(runs, [&](const RunRecord &run) {
        return run.batch == report.fuzzing.batch && run.shard == mergeMark;
      }))
    report.checks.push_back(
        {NightlyCheck::Step, NightlyCheck::Skipped, "shards",
         "none has saved work in the batch '" + report.fuzzing.batch + "'"});
  if (!shards.empty() &&
      llvm::to_integer(StringRef(*shards.begin()).split('/').second, count))
    report.checks.push_back(
        {NightlyCheck::Step,
         shards.size() < count ? NightlyCheck::Skipped : NightlyCheck::Passed,
         "shards",
         formatv("{0} of {1} have saved work", shards.size(), count)});
}

static void reviewTargets(NightlyReport &report,
                          ArrayRef<std::string> required) {
  std::map<std::string, VerdictCounts> targets = report.fuzzing.targets;
  for (const std::string &name : required)
    targets.try_emplace(name);
  for (const auto &[name, verdicts] : targets) {
    bool isRequired = llvm::is_contained(required, name);
    report.checks.push_back({NightlyCheck::Target,
                             verdicts.judged() > 0 ? NightlyCheck::Passed
                             : isRequired          ? NightlyCheck::Broken
                                                   : NightlyCheck::Skipped,
                             name,
                             verdicts.judged() == 0 && isRequired
                                 ? "it is required, and has judged nothing"
                                 : verdicts.str()});
  }
}

/// Warns of each of the user's passes that the job has not tested.
static void reviewPasses(NightlyReport &report) {
  for (const auto &[name, counts] : report.fuzzing.exercise.passes)
    if (counts.judged == 0)
      report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                               "the pass " + name, counts.whyUntested()});
}

static void reviewFindings(NightlyReport &report,
                           ArrayRef<StoredFinding> records) {
  for (const StoredFinding &record : records) {
    const Finding &finding = record.finding;
    bool fails = failsRun(finding.status);
    if (!finding.symptomOf.empty())
      continue;
    std::string symptoms;
    for (const StoredFinding &other : records)
      if (fails && other.finding.symptomOf == finding.id())
        symptoms += formatv("It also shows as {0}, id {1}. ",
                            other.finding.key(), other.finding.id());
    if (finding.status == Status::Known)
      report.knownFindings += record.isInLastRun;
    else if (fails || record.isInLastRun)
      report.checks.push_back(
          {NightlyCheck::Finding,
           finding.status == Status::Contradicted ? NightlyCheck::Broken
           : fails                                ? NightlyCheck::Failed
                                                  : NightlyCheck::Skipped,
           finding.id() + " " + finding.key(),
           formatv("{0} on {1} in {2}, {3} since {4}: {5}. {6}{7}",
                   nameOf(finding.status), finding.target,
                   finding.judgement.culprit.pass, counted(record.hits, "hit"),
                   StringRef(record.firstSeen).split('T').first,
                   finding.judgement.reason, symptoms,
                   finding.note.empty()
                       ? "See misfold findings show " + finding.id()
                       : "Note: " + finding.note),
           programOf(finding).str(), /*seconds=*/0,
           finding.status == Status::Latent});
  }
}

Error review(NightlyReport &report, StringRef workdir,
             ArrayRef<std::string> required, bool isShard) {
  auto store = Store::read(storePath(workdir));
  if (!store)
    return store.takeError();
  std::vector<RunRecord> runs;
  std::vector<StoredFinding> records;
  if (Error error = llvm::joinErrors((*store)->runs().moveInto(runs),
                                     (*store)->records().moveInto(records)))
    return error;
  reviewRuns(report, runs, isShard);
  reviewTargets(report, required);
  reviewPasses(report);
  // The most recently discovered findings come first.
  std::ranges::sort(records,
                    [](const StoredFinding &a, const StoredFinding &b) {
                      return std::tie(b.firstSeen, a.firstSeenSeconds) <
                             std::tie(a.firstSeen, b.firstSeenSeconds);
                    });
  reviewFindings(report, records);
  return Error::success();
}

std::vector<NightlyCheck> reviewFuzzing(StringRef step,
                                        const FuzzStats &stats) {
  std::vector<NightlyCheck> checks;
  int64_t passed = stats.verdicts[Verdict::Pass];
  if (passed > 0 && stats.unchanged == passed)
    checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                      step.str() + ", the passes",
                      "the passes changed none of the programs that passed"});
  if (passed > 0 && stats.replayed >= stats.verdicts.total())
    checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                      step.str() + ", new cases",
                      "all the time went to judging the corpus again"});
  return checks;
}

std::vector<NightlyCheck> reviewReplay(const FindingSet &findings,
                                       const CompilerReplay &replayed) {
  std::vector<NightlyCheck> checks;
  for (auto [record, outcome] :
       llvm::zip_equal(findings.records, replayed.outcomes)) {
    if (outcome.state != ReplayState::Fixed)
      continue;
    const Finding &finding = record.finding;
    std::string name = finding.id() + " " + finding.judgement.signature().str();
    if (!finding.knownAs.empty() || finding.status != outcome.oldStatus)
      checks.push_back({NightlyCheck::Finding, NightlyCheck::Passed, name,
                        finding.knownAs.empty()
                            ? "fixed"
                            : "it passes, but is known as " + finding.knownAs});
    else if (failsRun(finding.status))
      checks.push_back(
          {NightlyCheck::Step, NightlyCheck::Skipped, "replay " + name,
           "it passes now, but was found with other flags for the compiler. "
           "Replay it with those flags, or ignore it"});
  }
  return checks;
}

std::vector<NightlyCheck> reviewComparison(const CompareResult &comparison) {
  std::vector<NightlyCheck> checks;
  for (auto [row, diff] :
       llvm::zip_equal(comparison.differences.rows, comparison.diffs)) {
    std::string message = nameOf(row.change).str();
    if (row.shift)
      message +=
          formatv(", at {0:F2} times the last good run", row.shift->ratio);
    if (!row.reason.empty())
      message += "; " + row.reason;
    if (row.change == Change::Slower)
      message += ". See misfold bisect, or misfold bench --accept";
    bool isUndecided = row.change == Change::Inconclusive ||
                       row.change == Change::NotComparable;
    checks.push_back({NightlyCheck::Kernel,
                      row.change == Change::Slower ? NightlyCheck::Failed
                      : isUndecided                ? NightlyCheck::Skipped
                                                   : NightlyCheck::Passed,
                      row.either().name(), message, diff});
  }
  return checks;
}

} // namespace misfold
