//===- Report.cpp - What a run tells its user -----------------------------===//

#include "campaign/Report.h"

#include "support/io/Terminal.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

namespace misfold {

Colour colourOf(Verdict verdict) {
  return isFinding(verdict)  ? Colour::Red
         : isJudged(verdict) ? Colour::Green
                             : Colour::Yellow;
}

static constexpr double liveInterval = 0.2, logInterval = 10;
/// What a summary lists at most; for patterns, of one dialect.
static constexpr size_t mostObstacles = 8, mostPatterns = 12;

static std::string judgedShare(const VerdictCounts &verdicts) {
  return formatv("{0:P1} judged",
                 double(verdicts.judged()) /
                     double(std::max<int64_t>(verdicts.total(), 1)));
}

/// "2 new, 5 known"
static std::string statusCounts(const FindingTracker &tracker) {
  std::map<Status, int> counts;
  for (const RunFinding *entry : tracker.entries())
    if (!entry->file.empty())
      ++counts[entry->finding.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (auto [status, count] : counts)
    parts.push_back(formatv("{0} {1}", count, nameOf(status)));
  return "findings: " + (parts.empty() ? "none" : llvm::join(parts, ", "));
}

static std::string progress(const FuzzStats &stats,
                            const FindingTracker &tracker) {
  int64_t cases = stats.verdicts.total();
  double rate = double(cases) / std::max(stats.seconds, 1e-3);
  return formatv("{0} in {1:f0} s ({2}/s), {3}; {4}", counted(cases, "case"),
                 stats.seconds,
                 formatv(rate < 10 ? "{0:f1}" : "{0:f0}", rate).str(),
                 judgedShare(stats.verdicts), statusCounts(tracker));
}

StatusLine::StatusLine() : isLive(isInteractive(llvm::errs())) {}

void StatusLine::update(const FuzzStats &stats, const FindingTracker &tracker) {
  if (stats.seconds - lastShown < (isLive ? liveInterval : logInterval))
    return;
  lastShown = stats.seconds;
  // A live line is drawn with wrapping off, so that it stays one line.
  if (isLive)
    llvm::errs() << "\r\033[K\033[?7l" + progress(stats, tracker) + "\033[?7h";
  else
    llvm::errs() << progress(stats, tracker) + "\n";
  isShown = isLive;
}

raw_ostream &StatusLine::clear() {
  return llvm::errs() << (std::exchange(isShown, false) ? "\r\033[K" : "");
}

/// The command that tells more of an entry that has a test in the workdir.
static std::string showCommand(const RunFinding &entry) {
  Command command = {"misfold", "findings", "show", entry.finding.id()};
  StringRef workdir =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(entry.file));
  if (workdir != defaultWorkdir)
    command.push_back("--workdir=" + workdir.str());
  return shellCommand(command);
}

std::string headline(const raw_ostream &os, const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  return paint(os, colourOf(judgement.verdict),
               formatv("{0,-12}", nameOf(judgement.verdict))) +
         "  " +
         paint(os, Colour::Bold,
               formatv("{0,-48}", judgement.culprit.str() +
                                      (finding.variant.empty()
                                           ? ""
                                           : ", with " + finding.variant)));
}

void printEntry(raw_ostream &os, const RunFinding &entry) {
  const Finding &finding = entry.finding;
  os << formatv("{0}  {1}, {2}\n", headline(os, finding),
                nameOf(finding.status), counted(entry.sighting.hits, "hit"));
  if (finding.isKnownOrIgnored())
    return;
  os << "  " << printable(finding.judgement.reason) << "\n";
  if (finding.status == Status::Upstream)
    os << "  note: stock MLIR fails in the same way, so this fails no run\n";
  if (!finding.variant.empty())
    os << "  note: its signature has been seen, but not with these features\n";
  if (!finding.caveat.empty())
    os << "  note: " << finding.caveat << "\n";
  if (entry.isFromEarlierRun)
    os << "  note: this example is from an earlier run in this workdir\n";
  if (entry.file.empty())
    os << "  note: it was not triaged, and has no test\n";
  else
    os << formatv("  {0}, shrunk from {1}:  {2}\n  {3}\n",
                  counted(finding.ops, "op"), finding.originalOps, entry.file,
                  showCommand(entry));
}

std::string summaryLine(StringRef target, const VerdictCounts &verdicts) {
  std::vector<std::string> parts;
  for (auto [name, count] : llvm::zip_equal(verdictNames, verdicts.counts))
    if (count != 0)
      parts.push_back(formatv("{0:N} {1}", count, name));
  return formatv("{0,-8} {1}, {2}: {3}\n", target,
                 counted(verdicts.total(), "case"), judgedShare(verdicts),
                 llvm::join(parts, ", "));
}

static void printObstacles(raw_ostream &os, const FuzzStats &stats) {
  auto commonest = llvm::to_vector(llvm::make_pointer_range(stats.obstacles));
  llvm::sort(commonest, [](auto *a, auto *b) {
    return std::tie(b->second.cases, a->first) <
           std::tie(a->second.cases, b->first);
  });
  for (const auto *entry : ArrayRef(commonest).take_front(mostObstacles))
    os << formatv("  {0:N} {1}, as case {2}: {3}\n", entry->second.cases,
                  nameOf(entry->first.first), entry->second.exampleIndex,
                  printable(entry->second.example));
  if (commonest.size() > mostObstacles)
    os << formatv(
        "  and {0}; --json has them all\n",
        counted(int64_t(commonest.size() - mostObstacles), "rarer reason"));
}

static void printPatterns(raw_ostream &os, const FuzzStats &stats) {
  if (stats.allPatterns.empty())
    return;
  if (stats.replayed >= stats.verdicts.total() && stats.replayed > 0)
    os << "  no case was new: the whole run went to judging the corpus again. "
          "Run for longer, or see --minimize and --no-corpus\n";
  else if (stats.replayed > 0)
    os << formatv("  {0:N} of the cases were the corpus, judged again\n",
                  stats.replayed);
  os << formatv("  patterns and folds that fired: {0:N}",
                stats.firedPatterns.size());
  if (stats.hasFeedback)
    os << formatv(", with {0:N} features", stats.coverage.size());
  os << formatv("; triage took {0:P0} of the time\n",
                stats.triageSeconds / std::max(stats.busySeconds, 1e-3));
  if (!stats.steps.contains("canonicalize"))
    return;
  os << "  canonicalization patterns that never fired:\n";
  for (const auto &[dialect, patterns] : stats.allPatterns) {
    auto never = llvm::set_difference(patterns, stats.firedPatterns);
    os << formatv(
        "    {0,-7} {1} of {2}{3}\n", dialect, never.size(), patterns.size(),
        never.empty()                 ? ""
        : never.size() > mostPatterns ? "; --json lists them"
                                      : ": " + llvm::join(never, ", "));
  }
}

void printSummary(raw_ostream &os, const FuzzStats &stats,
                  const FindingTracker &tracker) {
  // What matters most comes last, where a terminal leaves it in view.
  std::vector<const RunFinding *> entries = tracker.entries();
  for (const RunFinding *entry : llvm::reverse(entries)) {
    if (!entry->finding.isKnownOrIgnored())
      os << "\n";
    printEntry(os, *entry);
  }
  os << "\n" << progress(stats, tracker) << "\n";
  for (const auto &[target, verdicts] : stats.targets)
    os << "  " << summaryLine(target, verdicts);
  if (auto gpu = stats.targets.find("gpu"); gpu != stats.targets.end())
    os << formatv("  {0:N} of the gpu cases ({1:P1}) launched a kernel and "
                  "were judged; {2:N} launches on the {3} device\n",
                  stats.launched,
                  double(stats.launched) / double(gpu->second.total()),
                  stats.launches, stats.device);
  if (stats.unchanged != 0)
    os << formatv(
        "  {0:N} passed with a program that the recipe left unchanged\n",
        stats.unchanged);
  printObstacles(os, stats);
  printPatterns(os, stats);
}

json::Object entryToJSON(const RunFinding &entry) {
  const Finding &finding = entry.finding;
  const Judgement &judgement = finding.judgement;
  return json::Object{
      {"id", finding.id()},
      {"signature", judgement.signature()},
      {"variant", finding.variant},
      {"features", json::Array(llvm::map_range(judgement.features, jsonText))},
      {"verdict", nameOf(judgement.verdict)},
      {"reason", judgement.reason},
      {"target", finding.target},
      {"device", finding.device},
      {"launches", judgement.launches},
      {"pass", judgement.culprit.pass},
      {"pattern", judgement.culprit.pattern},
      {"op", judgement.culprit.op},
      {"status", nameOf(finding.status)},
      {"caveat", finding.caveat},
      {"ops", finding.test.empty() ? json::Value(nullptr) : finding.ops},
      {"file", jsonText(entry.file)},
      {"hits", entry.sighting.hits},
      {"first_seen_seconds", entry.sighting.firstSeenSeconds}};
}

json::Array findingsToJSON(const FindingTracker &tracker) {
  json::Array findings;
  for (const RunFinding *entry : tracker.entries())
    findings.push_back(entryToJSON(*entry));
  return findings;
}

static json::Object dialectsToJSON(const FuzzStats &stats) {
  json::Object dialects;
  for (const auto &[dialect, patterns] : stats.allPatterns)
    dialects[dialect] = json::Object{
        {"patterns", patterns.size()},
        {"never_fired",
         json::Array(llvm::set_difference(patterns, stats.firedPatterns))}};
  return dialects;
}

static json::Array historyToJSON(const FuzzStats &stats) {
  json::Array history;
  for (const FuzzStats::Progress &moment : stats.history)
    history.push_back(
        json::Object{{"seconds", moment.seconds},
                     {"cases", moment.cases},
                     {"patterns", moment.patterns},
                     {"executor_mb", moment.executorMegabytes},
                     {"supervisor_mb", moment.supervisorMegabytes},
                     {"libfuzzer_mb", moment.sourceMegabytes}});
  return history;
}

json::Value summaryToJSON(uint64_t seed, const FuzzStats &stats,
                          const FindingTracker &tracker) {
  json::Array obstacles;
  for (const auto &[kind, obstacle] : stats.obstacles)
    obstacles.push_back(json::Object{{"verdict", nameOf(kind.first)},
                                     {"reason", obstacle.example},
                                     {"cases", obstacle.cases},
                                     {"first_index", obstacle.exampleIndex},
                                     {"command", jsonText(obstacle.command)}});

  json::Object targets, rules, steps;
  for (const auto &[name, counts] : stats.steps)
    steps[name] =
        json::Object{{"changed", counts.active}, {"unchanged", counts.idle}};
  for (const auto &[name, verdicts] : stats.targets)
    targets[name] = verdicts;
  for (const auto &[name, counts] : stats.rules)
    rules[name] =
        json::Object{{"kept", counts.kept}, {"rejected", counts.rejected}};

  return json::Object{
      {"seed", seed},
      {"cases", stats.verdicts.total()},
      {"seconds", stats.seconds},
      {"verdicts", stats.verdicts},
      {"targets", std::move(targets)},
      {"device", stats.device.empty() ? json::Value(nullptr) : stats.device},
      {"launches", stats.launches},
      {"launched", stats.launched},
      {"unchanged", stats.unchanged},
      {"not_judged", std::move(obstacles)},
      {"findings", findingsToJSON(tracker)},
      {"patterns", stats.patterns()},
      {"dialects", dialectsToJSON(stats)},
      {"rules", std::move(rules)},
      {"steps", std::move(steps)},
      {"feedback", stats.hasFeedback},
      {"features", stats.coverage.size()},
      {"replayed", stats.replayed},
      {"busy_seconds", stats.busySeconds},
      {"triage_seconds", stats.triageSeconds},
      {"history", historyToJSON(stats)},
      {"harness_failures", stats.harnessFailures},
      {"peak_executor_mb", stats.peakMegabytes}};
}

} // namespace misfold
