//===- FuzzOutput.cpp - What misfold fuzz prints --------------------------===//

#include "report/FuzzOutput.h"

#include "report/Findings.h"
#include "support/io/Terminal.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/SetOperations.h"

namespace misfold {

static constexpr double liveInterval = 0.2, logInterval = 10;
/// `--verbose` lists at most this many reasons for unjudged cases, and this
/// many patterns of one dialect.
static constexpr size_t mostObstacles = 8, mostPatterns = 12;

/// "2 new, 5 known". Symptoms, and a finding that is still being reduced, are
/// not counted.
template <typename Findings>
static std::string statusCounts(const Findings &findings) {
  std::map<Status, int> counts;
  for (const RunFinding &met : findings)
    if (!met.file.empty() && met.finding.symptomOf.empty())
      ++counts[met.finding.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (auto [status, count] : counts)
    parts.push_back(formatv("{0} {1}", count, nameOf(status)));
  return parts.empty() ? "none" : llvm::join(parts, ", ");
}

/// "600 cases in 2 s (300/s), 97.5% judged; findings: 2 new, 5 known"
template <typename Findings>
static std::string progressLine(const FuzzStats &stats,
                                const Findings &findings) {
  int64_t cases = stats.verdicts.total();
  double rate = double(cases) / std::max(stats.seconds, 1e-3);
  return formatv("{0} in {1:f0} s ({2}/s), {3:P1} judged; findings: {4}",
                 counted(cases, "case"), stats.seconds,
                 formatv(rate < 10 ? "{0:f1}" : "{0:f0}", rate).str(),
                 stats.verdicts.judgedShare(), statusCounts(findings));
}

/// Whether the finding makes the run exit with 1 or 3.
static bool needsAttention(const RunFinding &met) {
  return failsRun(met.finding.status) ||
         met.finding.status == Status::Contradicted;
}

static std::string showCommand(const Finding &finding, StringRef workdir) {
  Command command = {"misfold", "findings", "show", finding.id()};
  if (workdir.rtrim('/') != defaultWorkdir)
    command.push_back("--workdir=" + workdir.str());
  return printable(shellCommand(command));
}

static std::string findingLine(const raw_ostream &os, const RunFinding &met) {
  return formatv("{0}  {1}, {2}", headline(os, met.finding),
                 nameOf(met.finding.status), counted(met.sighting.hits, "hit"));
}

/// Prints a finding in the manner of a compiler's diagnostic.
static void printInFull(raw_ostream &os, const RunFinding &met,
                        StringRef workdir) {
  const Finding &finding = met.finding;
  os << findingLine(os, met) << "\n";
  if (finding.isKnownOrIgnored())
    return;
  os << "  " << printable(finding.judgement.reason) << "\n";
  if (finding.status == Status::Upstream)
    os << "  note: stock MLIR fails in the same way, so this fails no run\n";
  if (finding.status == Status::Preexisting)
    os << "  note: the baseline fails in the same way, so this fails no run\n";
  if (!finding.symptomOf.empty())
    os << "  note: this is another symptom of " << finding.symptomOf << "\n";
  else if (!finding.variant.empty())
    os << "  note: a known bug has this signature, but does not need these "
          "features, so this may be another bug\n";
  if (!finding.caveat.empty())
    os << "  note: " << finding.caveat << "\n";
  if (met.isFromEarlierRun)
    os << "  note: this example is from an earlier run in this workdir\n";
  if (met.file.empty())
    os << "  note: it was not triaged, and has no test\n";
  else
    os << formatv("  {0}, shrunk from {1}:  {2}\n  {3}\n",
                  counted(finding.ops, "op"), finding.originalOps, met.file,
                  showCommand(finding, workdir));
}

//===-- During the run ----------------------------------------------------===//

FuzzProgress::FuzzProgress(bool isVerbose)
    : isVerbose(isVerbose), isLive(isInteractive(llvm::errs())) {}

raw_ostream &FuzzProgress::clear() {
  return llvm::errs() << (std::exchange(isShown, false) ? "\r\033[K" : "");
}

void FuzzProgress::onFuzzStart(const FuzzStart &start) {
  workdir = start.workdir;
  llvm::errs() << printable(
      formatv("fuzzing {0} with --seed {1} -j{2}, into {3}\n", start.compilers,
              start.seed, start.jobs, start.workdir)
          .str());
}

void FuzzProgress::onProgress(const FuzzStats &stats,
                              const FindingTracker &tracker) {
  if (stats.seconds - lastShown < (isLive ? liveInterval : logInterval))
    return;
  lastShown = stats.seconds;
  std::vector<const RunFinding *> findings = tracker.entries();
  std::string line = progressLine(stats, llvm::make_pointee_range(findings));
  // A live line is drawn with wrapping off, so that it stays one line.
  if (isLive)
    llvm::errs() << "\r\033[K\033[?7l" + line + "\033[?7h";
  else
    llvm::errs() << line + "\n";
  isShown = isLive;
}

void FuzzProgress::onFinding(const RunFinding &met) {
  if (isVerbose)
    printInFull(clear(), met, workdir);
  else if (needsAttention(met) && met.finding.symptomOf.empty())
    clear() << printable(formatv("found {0} in {1}: {2}\n",
                                 nameOf(met.finding.judgement.verdict),
                                 met.finding.judgement.culprit.str(), met.file)
                             .str());
}

void FuzzProgress::onInternalError(StringRef message) {
  clear() << "misfold: internal error: " << message << "\n";
}

void FuzzProgress::onNote(StringRef message) {
  clear();
  printNote(message);
}

//===-- The summary -------------------------------------------------------===//

/// Prints the `most` commonest reasons why cases were not judged, and returns
/// how many others there are.
static size_t printObstacles(raw_ostream &os, const FuzzStats &stats,
                             size_t most) {
  auto commonest = llvm::to_vector(llvm::make_pointer_range(stats.obstacles));
  llvm::sort(commonest, [](auto *a, auto *b) {
    return std::tie(b->second.cases, a->first) <
           std::tie(a->second.cases, b->first);
  });
  for (const auto *entry : ArrayRef(commonest).take_front(most))
    os << formatv("  {0:N} {1}, as case {2}: {3}\n", entry->second.cases,
                  nameOf(entry->first.first), entry->second.exampleIndex,
                  printable(entry->second.example));
  return commonest.size() - std::min(most, commonest.size());
}

static void printPatterns(raw_ostream &os, const FuzzStats &stats) {
  if (stats.allPatterns.empty())
    return;
  if (stats.replayed > 0)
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

static void printUnchanged(raw_ostream &os, const FuzzStats &stats) {
  os << formatv(
      "  {0:N} passed with a program that the recipe left unchanged\n",
      stats.unchanged);
}

static void printAllCounts(raw_ostream &os, const FuzzStats &stats) {
  for (const auto &[target, verdicts] : stats.targets)
    os << formatv("  {0,-8} {1}\n", target, verdicts.str());
  if (auto gpu = stats.targets.find("gpu"); gpu != stats.targets.end())
    os << formatv("  {0:N} of the gpu cases ({1:P1}) launched a kernel and "
                  "were judged; {2:N} launches on the {3} device\n",
                  stats.launched,
                  double(stats.launched) / double(gpu->second.total()),
                  stats.launches, stats.device);
  if (stats.usedMatrices != 0)
    os << formatv("  {0:N} judged cases ran a matrix instruction\n",
                  stats.usedMatrices);
  if (stats.unchanged != 0)
    printUnchanged(os, stats);
  if (size_t others = printObstacles(os, stats, mostObstacles))
    os << formatv("  and {0}; --json has them all\n",
                  counted(int64_t(others), "rarer reason"));
  printPatterns(os, stats);
}

/// Prints each target's share of judged cases, and why, if the run has tested
/// much less than its number of cases suggests.
static void printMainCounts(raw_ostream &os, const FuzzStats &stats) {
  bool isOftenUnjudged = stats.changedAndUnjudged > stats.changedAndJudged;
  for (const auto &[target, verdicts] : stats.targets) {
    os << formatv("  {0,-8} {1}, {2:P1} judged{3}\n", target,
                  counted(verdicts.total(), "case"), verdicts.judgedShare(),
                  target == gpuTarget().name()
                      ? ", on the " + stats.device + " device"
                      : "");
    isOftenUnjudged |= verdicts.judgedShare() < 0.5;
  }
  if (2 * stats.unchanged > stats.verdicts.judged())
    printUnchanged(os, stats);
  if (isOftenUnjudged) {
    os << "Many cases were not judged. The commonest reasons:\n";
    printObstacles(os, stats, 2);
  }
}

void printSummary(raw_ostream &os, const FuzzResult &result, bool isVerbose) {
  const FuzzStats &stats = result.stats;
  const std::string &workdir = result.start.workdir;
  // The worst finding comes last, where a terminal leaves it in view.
  if (isVerbose)
    for (const RunFinding &met : llvm::reverse(result.findings))
      printInFull(os << (met.finding.isKnownOrIgnored() ? "" : "\n"), met,
                  workdir);

  os << formatv("\nTested {0} with --seed {1}{2}:\n",
                printable(result.start.compilers), result.start.seed,
                result.wasInterrupted ? ", until interrupted" : "")
     << progressLine(stats, result.findings) << "\n";
  (isVerbose ? printAllCounts : printMainCounts)(os, stats);
  for (const auto &[name, counts] : stats.exercise.passes)
    if (counts.judged == 0)
      os << "  warning: " << printable(name)
         << " was not tested: " << counts.whyUntested() << "\n";
  if (stats.replayed > 0 && stats.replayed >= stats.verdicts.total())
    os << "  no case was new: the whole run went to judging the corpus again. "
          "Run for longer, or see --minimize and --no-corpus\n";
  if (isVerbose)
    return;

  const Finding *example = nullptr;
  StringRef gap = "\n";
  for (const RunFinding &met : result.findings) {
    if ((!needsAttention(met) && met.finding.status != Status::Preexisting) ||
        !met.finding.symptomOf.empty())
      continue;
    // A finding has no test, and is not stored, if its triage was abandoned.
    os << std::exchange(gap, "") << findingLine(os, met) << ", "
       << (met.file.empty() ? "not reduced" : "id " + met.finding.id()) << "\n";
    for (const RunFinding &other : result.findings)
      if (other.finding.symptomOf == met.finding.id())
        os << symptomLine(other.finding, other.sighting.hits);
    if (!example && !met.file.empty())
      example = &met.finding;
  }
  os << "\n";
  if (example)
    os << "To see a finding's reproducer and the rewrite at fault:\n  "
       << showCommand(*example, workdir) << "\n";
  os << "Add --verbose for all findings, verdicts and pattern coverage.\n";
}

//===-- JSON --------------------------------------------------------------===//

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

json::Value describe(const FuzzResult &result) {
  const FuzzStats &stats = result.stats;
  json::Array findings, obstacles;
  for (const RunFinding &met : result.findings)
    findings.push_back(describe(met));
  for (const auto &[kind, obstacle] : stats.obstacles)
    obstacles.push_back(json::Object{{"verdict", nameOf(kind.first)},
                                     {"reason", obstacle.example},
                                     {"cases", obstacle.cases},
                                     {"first_index", obstacle.exampleIndex},
                                     {"command", jsonText(obstacle.command)}});

  json::Object targets, rules, steps, familySeconds, targetSeconds;
  for (const auto &[target, seconds] : stats.targetSeconds)
    targetSeconds[target] = seconds;
  for (const auto &[family, seconds] : stats.familySeconds)
    familySeconds[family] = seconds;
  for (const auto &[name, counts] : stats.steps)
    steps[name] =
        json::Object{{"changed", counts.active}, {"unchanged", counts.idle}};
  for (const auto &[name, verdicts] : stats.targets)
    targets[name] = verdicts;
  for (const auto &[name, counts] : stats.rules)
    rules[name] =
        json::Object{{"kept", counts.kept}, {"rejected", counts.rejected}};

  return json::Object{
      {"seed", result.start.seed},
      {"cases", stats.verdicts.total()},
      {"seconds", stats.seconds},
      {"verdicts", stats.verdicts},
      {"targets", std::move(targets)},
      {"device", stats.device.empty() ? json::Value(nullptr) : stats.device},
      {"launches", stats.launches},
      {"launched", stats.launched},
      {"used_matrices", stats.usedMatrices},
      {"unchanged", stats.unchanged},
      {"not_judged", std::move(obstacles)},
      {"findings", std::move(findings)},
      {"patterns", stats.patterns()},
      {"dialects", dialectsToJSON(stats)},
      {"rules", std::move(rules)},
      {"steps", std::move(steps)},
      {"exercise", stats.exercise},
      {"feedback", stats.hasFeedback},
      {"features", stats.coverage.size()},
      {"replayed", stats.replayed},
      {"busy_seconds", stats.busySeconds},
      {"family_seconds", std::move(familySeconds)},
      {"target_seconds", std::move(targetSeconds)},
      {"triage_seconds", stats.triageSeconds},
      {"history", historyToJSON(stats)},
      {"harness_failures", stats.harnessFailures},
      {"peak_executor_mb", stats.peakMegabytes}};
}

} // namespace misfold
