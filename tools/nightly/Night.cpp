//===- NightlyReport.cpp - The forms of a nightly job's report
//--------------------===//

#include "tools/nightly/Night.h"

#include "support/io/Markup.h"
#include "support/io/Terminal.h"

namespace misfold {

/// Indexed by NightlyCheck::Group, and by NightlyCheck::Outcome.
static constexpr const char *groupNames[] = {"steps", "targets", "findings",
                                             "kernels"};
static constexpr const char *outcomeNames[] = {"passed", "skipped", "failed",
                                               "broken"};
/// GitHub shows a summary of up to a megabyte.
static constexpr size_t mostRows = 50, mostDetailBytes = 4000;

static std::vector<const NightlyCheck *>
select(const NightlyReport &report, std::optional<NightlyCheck::Group> group,
       std::optional<NightlyCheck::Outcome> outcome) {
  std::vector<const NightlyCheck *> all;
  for (const NightlyCheck &check : report.checks)
    if (check.group == group.value_or(check.group) &&
        check.outcome == outcome.value_or(check.outcome))
      all.push_back(&check);
  return all;
}

Exit NightlyReport::status() const {
  return !select(*this, {}, NightlyCheck::Broken).empty() ? Exit::HarnessFailed
         : !select(*this, {}, NightlyCheck::Failed).empty() ? Exit::Finding
                                                            : Exit::Success;
}

std::string NightlyReport::headline() const {
  std::vector<std::string> parts;
  for (auto [group, outcome, noun] :
       {std::tuple(NightlyCheck::Step, NightlyCheck::Broken, "broken step"),
        {NightlyCheck::Target, NightlyCheck::Broken, "idle required target"},
        {NightlyCheck::Finding, NightlyCheck::Broken, "contradicted finding"},
        {NightlyCheck::Finding, NightlyCheck::Failed,
         "new or regressed finding"},
        {NightlyCheck::Kernel, NightlyCheck::Failed, "slowdown"}})
    if (int64_t count = std::ssize(select(*this, group, outcome)))
      parts.push_back(counted(count, noun));
  if (!parts.empty())
    return "Failed: " + llvm::join(parts, ", ");
  return formatv("Passed: {0} judged, and {1} met",
                 counted(fuzzing.verdicts.judged(), "case"),
                 counted(knownFindings, "known finding"));
}

void print(raw_ostream &os, const NightlyReport &report) {
  for (NightlyCheck::Outcome outcome :
       {NightlyCheck::Skipped, NightlyCheck::Failed, NightlyCheck::Broken})
    for (const NightlyCheck *check : select(report, {}, outcome))
      if (outcome != NightlyCheck::Skipped ||
          check->group <= NightlyCheck::Target)
        os << formatv("{0}  {1}\n  {2}\n",
                      paint(os,
                            outcome == NightlyCheck::Skipped ? Colour::Yellow
                                                             : Colour::Red,
                            outcomeNames[outcome]),
                      paint(os, Colour::Bold, check->name),
                      printable(check->message));
  os << report.headline() << "\n";
}

json::Value toJSON(const NightlyReport &report) {
  json::Array checks;
  for (const NightlyCheck &check : report.checks)
    checks.push_back(json::Object{{"group", groupNames[check.group]},
                                  {"outcome", outcomeNames[check.outcome]},
                                  {"name", jsonText(check.name)},
                                  {"message", jsonText(check.message)},
                                  {"seconds", check.seconds}});
  return json::Object{{"headline", report.headline()},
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
                 select(report, group, {}).size(),
                 select(report, group, NightlyCheck::Failed).size(),
                 select(report, group, NightlyCheck::Broken).size(),
                 select(report, group, NightlyCheck::Skipped).size());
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

std::string toJUnit(const NightlyReport &report) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  text += "\n<testsuites name=\"misfold\" " + countsOf(report, {}) + ">\n";
  for (auto [number, name] : llvm::enumerate(groupNames)) {
    auto group = NightlyCheck::Group(number);
    text += formatv("  <testsuite name=\"misfold.{0}\" {1}>\n", name,
                    countsOf(report, group));
    for (const NightlyCheck *check : select(report, group, {}))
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

std::string toMarkdown(const NightlyReport &report) {
  std::string text =
      "# misfold" +
      (report.label.empty() ? "" : " at " + markdown::text(report.label)) +
      "\n\n**" + report.headline() + ".** It started at " + report.started +
      ".\n";
  text += sectionOf("The job itself", select(report, {}, NightlyCheck::Broken));
  text +=
      sectionOf("New and regressed findings",
                select(report, NightlyCheck::Finding, NightlyCheck::Failed));
  text += sectionOf("Slowdowns",
                    select(report, NightlyCheck::Kernel, NightlyCheck::Failed));
  text += sectionOf("No longer failing", select(report, NightlyCheck::Finding,
                                                NightlyCheck::Passed));

  if (!report.fuzzing.targets.empty())
    text += "\n## Fuzzing\n\n| Target | Cases | Judged |\n|---|--:|--:|\n";
  for (const auto &[name, verdicts] : report.fuzzing.targets)
    text += formatv("| {0} | {1:N} | {2:P1} |\n", markdown::text(name),
                    verdicts.total(),
                    double(verdicts.judged()) /
                        double(std::max<int64_t>(verdicts.total(), 1)));
  if (size_t count =
          select(report, NightlyCheck::Kernel, NightlyCheck::Passed).size())
    text += "\n" + counted(int64_t(count), "kernel") +
            " compared, and not slower.\n";
  return text +
         sectionOf("Steps",
                   select(report, NightlyCheck::Step, NightlyCheck::Passed)) +
         sectionOf("Not judged, or set aside",
                   select(report, {}, NightlyCheck::Skipped));
}

} // namespace misfold
