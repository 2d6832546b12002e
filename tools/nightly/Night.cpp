//===- Night.cpp - The forms of a nightly job's report --------------------===//

#include "tools/nightly/Night.h"

#include "support/io/Markup.h"
#include "support/io/Terminal.h"

namespace misfold {

/// Indexed by Item::Group, and by Item::Outcome.
static constexpr const char *groupNames[] = {"steps", "targets", "findings",
                                             "kernels"};
static constexpr const char *outcomeNames[] = {"passed", "skipped", "failed",
                                               "broken"};
/// GitHub shows a summary of up to a megabyte.
static constexpr size_t mostRows = 50, mostDetailBytes = 4000;

static std::vector<const Item *> select(const Night &night,
                                        std::optional<Item::Group> group,
                                        std::optional<Item::Outcome> outcome) {
  std::vector<const Item *> all;
  for (const Item &check : night.checks)
    if (check.group == group.value_or(check.group) &&
        check.outcome == outcome.value_or(check.outcome))
      all.push_back(&check);
  return all;
}

Exit Night::status() const {
  return !select(*this, {}, Item::Broken).empty()   ? Exit::HarnessFailed
         : !select(*this, {}, Item::Failed).empty() ? Exit::Finding
                                                    : Exit::Success;
}

std::string Night::headline() const {
  std::vector<std::string> parts;
  for (auto [group, outcome, noun] :
       {std::tuple(Item::Step, Item::Broken, "broken step"),
        {Item::Target, Item::Broken, "idle required target"},
        {Item::Finding, Item::Broken, "contradicted finding"},
        {Item::Finding, Item::Failed, "new or regressed finding"},
        {Item::Kernel, Item::Failed, "slowdown"}})
    if (int64_t count = std::ssize(select(*this, group, outcome)))
      parts.push_back(counted(count, noun));
  if (!parts.empty())
    return "Failed: " + llvm::join(parts, ", ");
  return formatv("Passed: {0} judged, and {1} met",
                 counted(fuzzing.verdicts.judged(), "case"),
                 counted(knownFindings, "known finding"));
}

void print(raw_ostream &os, const Night &night) {
  for (Item::Outcome outcome : {Item::Skipped, Item::Failed, Item::Broken})
    for (const Item *check : select(night, {}, outcome))
      if (outcome != Item::Skipped || check->group <= Item::Target)
        os << formatv(
            "{0}  {1}\n  {2}\n",
            paint(os, outcome == Item::Skipped ? Colour::Yellow : Colour::Red,
                  outcomeNames[outcome]),
            paint(os, Colour::Bold, check->name), printable(check->message));
  os << night.headline() << "\n";
}

json::Value toJSON(const Night &night) {
  json::Array checks;
  for (const Item &check : night.checks)
    checks.push_back(json::Object{{"group", groupNames[check.group]},
                                  {"outcome", outcomeNames[check.outcome]},
                                  {"name", jsonText(check.name)},
                                  {"message", jsonText(check.message)},
                                  {"seconds", check.seconds}});
  return json::Object{{"headline", night.headline()},
                      {"batch", jsonText(night.fuzzing.batch)},
                      {"cases", night.fuzzing.verdicts.total()},
                      {"verdicts", night.fuzzing.verdicts},
                      {"targets", toJSON(night.fuzzing.targets)},
                      {"checks", std::move(checks)}};
}

//===-- JUnit -------------------------------------------------------------===//

static std::string countsOf(const Night &night,
                            std::optional<Item::Group> group) {
  return formatv(R"(tests="{0}" failures="{1}" errors="{2}" skipped="{3}")",
                 select(night, group, {}).size(),
                 select(night, group, Item::Failed).size(),
                 select(night, group, Item::Broken).size(),
                 select(night, group, Item::Skipped).size());
}

static std::string testCaseOf(const Item &check) {
  static constexpr const char *tags[] = {"", "skipped", "failure", "error"};
  std::string inner =
      check.outcome == Item::Passed
          ? "<system-out>" + xmlText(check.message) + "</system-out>"
          : formatv(R"(<{0} message="{1}">{2}</{0}>)", tags[check.outcome],
                    xmlText(check.message), xmlText(check.details))
                .str();
  return formatv(
      R"(<testcase classname="misfold.{0}" name="{1}" time="{2:F1}">{3}</testcase>)",
      groupNames[check.group], xmlText(check.name), check.seconds, inner);
}

std::string toJUnit(const Night &night) {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>)";
  text += "\n<testsuites name=\"misfold\" " + countsOf(night, {}) + ">\n";
  for (auto [number, name] : llvm::enumerate(groupNames)) {
    auto group = Item::Group(number);
    text += formatv("  <testsuite name=\"misfold.{0}\" {1}>\n", name,
                    countsOf(night, group));
    for (const Item *check : select(night, group, {}))
      text += "    " + testCaseOf(*check) + "\n";
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

//===-- Markdown ----------------------------------------------------------===//

static std::string sectionOf(StringRef title, ArrayRef<const Item *> checks) {
  if (checks.empty())
    return "";
  std::string text = "\n## " + title.str() + "\n\n";
  for (const Item *check : checks.take_front(mostRows)) {
    text += formatv("- {0}: {1}\n", markdown::code(check->name),
                    markdown::text(check->message));
    if (check->outcome != Item::Failed || check->details.empty())
      continue;
    std::string block =
        markdown::block(check->group == Item::Kernel ? "diff" : "mlir",
                        StringRef(check->details).take_front(mostDetailBytes));
    text += "\n";
    for (StringRef line : llvm::split(block, '\n'))
      text += (line.empty() ? "" : "  ") + line.str() + "\n";
  }
  if (checks.size() > mostRows)
    text += formatv("- and {0} more\n", checks.size() - mostRows);
  return text;
}

std::string toMarkdown(const Night &night) {
  std::string text =
      "# misfold" +
      (night.label.empty() ? "" : " at " + markdown::text(night.label)) +
      "\n\n**" + night.headline() + ".** It started at " + night.started +
      ".\n";
  text += sectionOf("The job itself", select(night, {}, Item::Broken));
  text += sectionOf("New and regressed findings",
                    select(night, Item::Finding, Item::Failed));
  text += sectionOf("Slowdowns", select(night, Item::Kernel, Item::Failed));
  text += sectionOf("No longer failing",
                    select(night, Item::Finding, Item::Passed));

  if (!night.fuzzing.targets.empty())
    text += "\n## Fuzzing\n\n| Target | Cases | Judged |\n|---|--:|--:|\n";
  for (const auto &[name, verdicts] : night.fuzzing.targets)
    text += formatv("| {0} | {1:N} | {2:P1} |\n", markdown::text(name),
                    verdicts.total(),
                    double(verdicts.judged()) /
                        double(std::max<int64_t>(verdicts.total(), 1)));
  if (size_t count = select(night, Item::Kernel, Item::Passed).size())
    text += "\n" + counted(int64_t(count), "kernel") +
            " compared, and not slower.\n";
  return text + sectionOf("Steps", select(night, Item::Step, Item::Passed)) +
         sectionOf("Not judged, or set aside",
                   select(night, {}, Item::Skipped));
}

} // namespace misfold
