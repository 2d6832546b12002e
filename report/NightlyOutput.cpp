//===- NightlyOutput.cpp - What misfold nightly prints and writes ---------===//

#include "report/NightlyOutput.h"

#include "report/Benchmarks.h"
#include "report/dashboard/Dashboard.h"
#include "support/io/Files.h"
#include "support/io/Markup.h"
#include "support/io/Terminal.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

/// Indexed by NightlyCheck::Group, and by NightlyCheck::Outcome.
static constexpr const char *groupNames[] = {"steps", "targets", "findings",
                                             "kernels"};
static constexpr const char *outcomeNames[] = {"passed", "skipped", "failed",
                                               "broken"};
/// These keep summary.md under the megabyte that GitHub shows.
static constexpr size_t mostRows = 50, mostDetailBytes = 4000;

void NightlyProgress::onStep(StringRef name) {
  llvm::errs() << "\n"
               << paint(llvm::errs(), Colour::Bold, "== " + name) << "\n";
}

void NightlyProgress::onFuzzed(const FuzzResult &result) {
  printSummary(llvm::errs(), result, isVerbose);
}

void NightlyProgress::onTimed(const BenchResult &result, StringRef workdir) {
  print(llvm::errs(), result, workdir);
}

void NightlyProgress::onCompared(const CompareResult &comparison) {
  print(llvm::errs(), comparison, /*showsAll=*/false);
}

Error NightlyProgress::writeDashboard(StringRef workdir, StringRef folder) {
  return misfold::writeDashboard(workdir, folder);
}

/// The findings that fail the job: the latent ones, or the new and regressed.
static std::vector<const NightlyCheck *>
failedFindings(const NightlyReport &report, bool areLatent) {
  auto checks = report.select(NightlyCheck::Finding, NightlyCheck::Failed);
  std::erase_if(checks, [&](const NightlyCheck *check) {
    return check->isLatent != areLatent;
  });
  return checks;
}

/// "Failed: 2 new or regressed findings, 1 slowdown"
static std::string headline(const NightlyReport &report) {
  std::vector<std::string> parts;
  auto count = [&](ArrayRef<const NightlyCheck *> checks, StringRef noun) {
    if (!checks.empty())
      parts.push_back(counted(std::ssize(checks), noun));
  };
  count(report.select(NightlyCheck::Step, NightlyCheck::Broken), "broken step");
  count(report.select(NightlyCheck::Target, NightlyCheck::Broken),
        "idle required target");
  count(report.select(NightlyCheck::Finding, NightlyCheck::Broken),
        "contradicted finding");
  count(failedFindings(report, /*areLatent=*/false),
        "new or regressed finding");
  count(failedFindings(report, /*areLatent=*/true), "latent finding");
  count(report.select(NightlyCheck::Kernel, NightlyCheck::Failed), "slowdown");
  if (!parts.empty())
    return "Failed: " + llvm::join(parts, ", ");
  return formatv("Passed: {0} judged, and {1} met",
                 counted(report.fuzzing.verdicts.judged(), "case"),
                 counted(report.knownFindings, "known finding"));
}

void print(raw_ostream &os, const NightlyReport &report) {
  for (NightlyCheck::Outcome outcome :
       {NightlyCheck::Skipped, NightlyCheck::Failed, NightlyCheck::Broken})
    for (const NightlyCheck *check : report.select({}, outcome))
      if (outcome != NightlyCheck::Skipped ||
          check->group <= NightlyCheck::Target)
        os << formatv("{0}  {1}\n  {2}\n",
                      paint(os,
                            outcome == NightlyCheck::Skipped ? Colour::Yellow
                                                             : Colour::Red,
                            outcomeNames[outcome]),
                      paint(os, Colour::Bold, check->name),
                      printable(check->message));
  os << headline(report) << "\n";
}

json::Value describe(const NightlyReport &report) {
  json::Array checks;
  for (const NightlyCheck &check : report.checks)
    checks.push_back(json::Object{{"group", groupNames[check.group]},
                                  {"outcome", outcomeNames[check.outcome]},
                                  {"name", jsonText(check.name)},
                                  {"message", jsonText(check.message)},
                                  {"seconds", check.seconds}});
  return json::Object{{"headline", headline(report)},
                      {"batch", jsonText(report.fuzzing.batch)},
                      {"cases", report.fuzzing.verdicts.total()},
                      {"verdicts", report.fuzzing.verdicts},
                      {"targets", toJSON(report.fuzzing.targets)},
                      {"checks", std::move(checks)}};
}

//===-- JUnit -------------------------------------------------------------===//

static std::string countsOf(const NightlyReport &report,
                            std::optional<NightlyCheck::Group> group) {
  return formatv(R"(tests="{0}" failures="{1}" errors="{2}" skipped="{3}")",
                 report.select(group, {}).size(),
                 report.select(group, NightlyCheck::Failed).size(),
                 report.select(group, NightlyCheck::Broken).size(),
                 report.select(group, NightlyCheck::Skipped).size());
}

static std::string testCaseOf(const NightlyCheck &check) {
  static constexpr const char *tags[] = {"", "skipped", "failure", "error"};
  std::string inner =
      check.outcome == NightlyCheck::Passed
          ? "<system-out>" + xmlText(check.message) + "</system-out>"
          : formatv(R"(<{0} message="{1}">{2}</{0}>)", tags[check.outcome],
                    xmlText(check.message), xmlText(check.details))
                .str();
  return formatv(
      R"(<testcase classname="misfold.{0}" name="{1}" time="{2:F1}">{3}</testcase>)",
      groupNames[check.group], xmlText(check.name), check.seconds, inner);
}

static std::string toJUnit(const NightlyReport &report) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  text += "\n<testsuites name=\"misfold\" " + countsOf(report, {}) + ">\n";
  for (auto [number, name] : llvm::enumerate(groupNames)) {
    auto group = NightlyCheck::Group(number);
    text += formatv("  <testsuite name=\"misfold.{0}\" {1}>\n", name,
                    countsOf(report, group));
    for (const NightlyCheck *check : report.select(group, {}))
      text += "    " + testCaseOf(*check) + "\n";
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

//===-- Markdown ----------------------------------------------------------===//

static std::string sectionOf(StringRef title,
                             ArrayRef<const NightlyCheck *> checks) {
  if (checks.empty())
    return "";
  std::string text = "\n## " + title.str() + "\n\n";
  for (const NightlyCheck *check : checks.take_front(mostRows)) {
    text += formatv("- {0}: {1}\n", markdown::code(check->name),
                    markdown::text(check->message));
    if (check->outcome != NightlyCheck::Failed || check->details.empty())
      continue;
    std::string block =
        markdown::block(check->group == NightlyCheck::Kernel ? "diff" : "mlir",
                        StringRef(check->details).take_front(mostDetailBytes));
    text += "\n";
    for (StringRef line : llvm::split(block, '\n'))
      text += (line.empty() ? "" : "  ") + line.str() + "\n";
  }
  if (checks.size() > mostRows)
    text += formatv("- and {0} more\n", checks.size() - mostRows);
  return text;
}

static std::string toMarkdown(const NightlyReport &report) {
  std::string text =
      "# misfold" +
      (report.label.empty() ? "" : " at " + markdown::text(report.label)) +
      "\n\n**" + headline(report) + ".** It started at " + report.started +
      ".\n";
  text += sectionOf("Failures of the job itself",
                    report.select({}, NightlyCheck::Broken));
  text += sectionOf("New and regressed findings",
                    failedFindings(report, /*areLatent=*/false));
  text += sectionOf("Latent findings: undefined IR that still runs correctly",
                    failedFindings(report, /*areLatent=*/true));
  text += sectionOf("Slowdowns",
                    report.select(NightlyCheck::Kernel, NightlyCheck::Failed));
  text += sectionOf("No longer failing",
                    report.select(NightlyCheck::Finding, NightlyCheck::Passed));

  if (!report.fuzzing.targets.empty())
    text += "\n## Fuzzing\n\n| Target | Cases | Judged |\n|---|--:|--:|\n";
  for (const auto &[name, verdicts] : report.fuzzing.targets)
    text += formatv("| {0} | {1:N} | {2:P1} |\n", markdown::text(name),
                    verdicts.total(), verdicts.judgedShare());
  if (size_t count =
          report.select(NightlyCheck::Kernel, NightlyCheck::Passed).size())
    text += "\n" + counted(int64_t(count), "kernel") +
            " compared, and not slower.\n";
  return text +
         sectionOf("Steps",
                   report.select(NightlyCheck::Step, NightlyCheck::Passed)) +
         sectionOf("Skipped, or no reason to fail",
                   report.select({}, NightlyCheck::Skipped));
}

Error writeNightlyFiles(const NightlyReport &report, StringRef folder) {
  return llvm::joinErrors(
      writeFile(folder.str() + "/junit.xml", toJUnit(report)),
      writeFile(folder.str() + "/summary.md", toMarkdown(report)));
}

void removeNightlyFiles(StringRef folder) {
  for (const char *name : {"/junit.xml", "/summary.md"})
    std::ignore = llvm::sys::fs::remove(folder + name);
}

} // namespace misfold
