//===- Review.cpp - From a workdir to a night's checks --------------------===//

#include "tools/nightly/Review.h"

#include "campaign/Report.h"
#include "campaign/triage/Finding.h"
#include "support/io/Terminal.h"

namespace misfold {

static void reviewRuns(NightlyReport &report, ArrayRef<RunRecord> runs) {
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
    report.checks.push_back(
        {NightlyCheck::Target,
         verdicts.judged() > 0 ? NightlyCheck::Passed
         : isRequired          ? NightlyCheck::Broken
                               : NightlyCheck::Skipped,
         name,
         verdicts.judged() == 0 && isRequired
             ? "it is required, and has judged nothing"
             : StringRef(summaryLine("", verdicts)).trim().str()});
  }
}

static void reviewFindings(NightlyReport &report,
                           ArrayRef<StoredFinding> records) {
  for (const StoredFinding &record : records) {
    const Finding &finding = record.finding;
    bool fails = failsRun(finding.status);
    if (finding.status == Status::Known)
      report.knownFindings += record.isInLastRun;
    else if (fails || record.isInLastRun)
      report.checks.push_back(
          {NightlyCheck::Finding,
           finding.status == Status::Contradicted ? NightlyCheck::Broken
           : fails                                ? NightlyCheck::Failed
                                                  : NightlyCheck::Skipped,
           finding.id() + " " + finding.key(),
           formatv("{0} on {1} in {2}, {3} since {4}: {5}. {6}",
                   nameOf(finding.status), finding.target,
                   finding.judgement.culprit.pass, counted(record.hits, "hit"),
                   StringRef(record.firstSeen).split('T').first,
                   finding.judgement.reason,
                   finding.note.empty()
                       ? "See misfold findings show " + finding.id()
                       : "Note: " + finding.note),
           programOf(finding).str()});
  }
}

Error review(NightlyReport &report, StringRef workdir,
             ArrayRef<std::string> required) {
  auto store = Store::read(storePath(workdir));
  if (!store)
    return store.takeError();
  std::vector<RunRecord> runs;
  std::vector<StoredFinding> records;
  if (Error error = llvm::joinErrors((*store)->runs().moveInto(runs),
                                     (*store)->records().moveInto(records)))
    return error;
  reviewRuns(report, runs);
  reviewTargets(report, required);
  // What is newest is most likely to be what the reader has come for.
  std::ranges::sort(records,
                    [](const StoredFinding &a, const StoredFinding &b) {
                      return std::tie(b.firstSeen, a.firstSeenSeconds) <
                             std::tie(a.firstSeen, b.firstSeenSeconds);
                    });
  reviewFindings(report, records);
  return Error::success();
}

/// The objects in the list `name`.
static std::vector<const json::Object *> rowsOf(const json::Object &object,
                                                StringRef name) {
  std::vector<const json::Object *> rows;
  if (const json::Array *list = object.getArray(name))
    for (const json::Value &row : *list)
      rows.push_back(row.getAsObject());
  return rows;
}

static std::string textOf(const json::Object &object, StringRef name) {
  return object.getString(name).value_or("").str();
}

void reviewFuzzing(NightlyReport &report, StringRef step,
                   const json::Object &printed) {
  const json::Object *verdicts = printed.getObject("verdicts");
  int64_t passed = verdicts ? verdicts->getInteger("pass").value_or(0) : 0;
  if (passed > 0 && printed.getInteger("unchanged") == passed)
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                             step.str() + ", the passes",
                             "they changed none of the programs that passed"});
  if (passed > 0 &&
      printed.getInteger("replayed") >= printed.getInteger("cases"))
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                             step.str() + ", new cases",
                             "all the time went to judging the corpus again"});
}

void reviewReplay(NightlyReport &report, const json::Object &printed) {
  for (const json::Object *finding : rowsOf(printed, "findings")) {
    const json::Object &replay = *rowsOf(*finding, "replays").front();
    if (textOf(replay, "state") != "fixed")
      continue;
    std::string name =
        textOf(*finding, "id") + " " + textOf(*finding, "signature");
    std::string known = textOf(*finding, "known_as"),
                status = textOf(*finding, "status");
    if (!known.empty() || status != textOf(replay, "old_status"))
      report.checks.push_back(
          {NightlyCheck::Finding, NightlyCheck::Passed, name,
           known.empty() ? "fixed" : "it passes, but is known as " + known});
    else if (failsRun(parseStatus(status).value_or(Status::New)))
      report.checks.push_back(
          {NightlyCheck::Step, NightlyCheck::Skipped, "replay " + name,
           "it passes now, but was found with other flags for the compiler. "
           "Replay it with those, or ignore it"});
  }
}

void reviewComparison(NightlyReport &report, const json::Object &printed) {
  for (const json::Object *row : rowsOf(printed, "differences")) {
    std::string change = textOf(*row, "change"), message = change;
    if (std::optional<double> ratio = row->getNumber("ratio"))
      message += formatv(", at {0:F2} times the run before", *ratio);
    if (std::string reason = textOf(*row, "reason"); !reason.empty())
      message += "; " + reason;
    bool isOpen = change == "inconclusive" || change == "not-comparable";
    report.checks.push_back({NightlyCheck::Kernel,
                             change == "slower" ? NightlyCheck::Failed
                             : isOpen           ? NightlyCheck::Skipped
                                                : NightlyCheck::Passed,
                             textOf(*row, "name"), message,
                             textOf(*row, "diff")});
  }
}

} // namespace misfold
