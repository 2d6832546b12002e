//===- ReportOutput.cpp - A replay's report as text and as JSON -----------===//

#include "backends/gpu/replay/Report.h"

namespace misfold::replay {

/// The text lists at most this many differences, and as many disagreements.
static constexpr size_t maxListed = 10;

/// The keys in the JSON, indexed by Agreement.
static constexpr const char *agreementNames[] = {
    "not_compared", "identical", "alike", "unobservable", "disagree"};

/// Whether any case that was run has been compared with the emulator.
static bool hasCompared(const Report &report) {
  return report.count(Agreement::NotCompared) + report.notRun <
         std::ssize(report.cases);
}

static void printFinding(raw_ostream &os, const json::Object &finding) {
  auto text = [&](StringRef key) {
    return finding.getString(key).value_or("").str();
  };
  std::string culprit = text("pass");
  for (auto [key, joint] :
       {std::pair("pattern", " / "), std::pair("op", " on ")})
    if (!text(key).empty())
      culprit += joint + text(key);
  bool isKnown = text("status") == "known";
  int64_t hits = *finding.getInteger("hits");
  os << formatv("{0}{1,-12}  {2,-48}  {3}, {4} {5}\n", isKnown ? "" : "\n",
                text("verdict"), culprit, text("status"), hits,
                hits == 1 ? "hit" : "hits");
  if (isKnown)
    return;
  os << "  " << text("reason") << "\n  as case " << *finding.get("first_index");
  // Only a finding from bundle.json has an id. Its file is on the machine that
  // made the bundle.
  if (!text("file").empty())
    os << (finding.get("id") ? "; the original run wrote its test to  " : ":  ")
       << text("file");
  os << "\n";
}

static void printCounts(raw_ostream &os, const Report &report) {
  os << "\n"
     << report.cases.size() << " cases in " << std::lround(report.seconds)
     << " s on " << report.device.description << "\n  gpu     ";
  llvm::ListSeparator comma(",");
  for (auto [name, count] : llvm::zip(verdictNames, report.verdicts))
    if (count != 0)
      os << comma << " " << count << " " << name;
  os << "\n  " << report.launched << " judged cases launched a kernel; "
     << report.launches << " launches in all\n";
  if (report.notRun != 0)
    os << "  " << report.notRun
       << " have no saved code, and are counted with their recorded verdicts\n";
  for (const auto &[first, count] : llvm::make_second_range(report.notJudged))
    os << formatv("  {0} {1}, as case {2}: {3}\n", count, nameOf(first.verdict),
                  first.index, first.reason);
}

static void printAgreements(raw_ostream &os, const Report &report) {
  os << "against the emulator: " << report.count(Agreement::NotCompared)
     << " not compared";
  for (size_t i = 1; i < report.agreements.size(); ++i)
    os << ", " << report.agreements[i] << " " << agreementNames[i];
  os << "\n";
  for (const auto &each : ArrayRef(report.disagreements).take_front(maxListed))
    os << "  " << each.file << ": " << each.reason << "\n";
}

std::string toText(const Report &report) {
  std::string text;
  llvm::raw_string_ostream os(text);
  // Findings that fail the run come last, where a terminal leaves them in view.
  for (bool fails : {false, true})
    for (const auto &[signature, finding] : report.findings)
      if (failsRun(finding) == fails)
        printFinding(os, finding);
  printCounts(os, report);

  os << "verdicts that differ from those recorded on " << report.bundle.device
     << ": " << report.differences.size() << "\n";
  for (const auto &each : ArrayRef(report.differences).take_front(maxListed))
    os << formatv("  case {0} was {1}, and is {2}: {3}\n", each.index,
                  nameOf(each.recorded), nameOf(each.verdict), each.reason);
  if (hasCompared(report))
    printAgreements(os, report);
  return text;
}

static json::Value agreementsToJSON(const Report &report) {
  if (!hasCompared(report))
    return nullptr;
  json::Array disagreements;
  for (const auto &each : report.disagreements)
    disagreements.push_back(json::Object{{"index", each.index},
                                         {"reason", jsonText(each.reason)},
                                         {"file", jsonText(each.file)}});
  json::Object object{{"disagreements", std::move(disagreements)}};
  for (auto [name, count] : llvm::zip(agreementNames, report.agreements))
    object[name] = count;
  return object;
}

json::Value toJSON(const Report &report) {
  const char *device = nameOf(report.device.kind);
  json::Object verdicts;
  for (auto [name, count] : llvm::zip(verdictNames, report.verdicts))
    verdicts[name] = count;
  json::Array notJudged, findings, differences, results;
  for (const auto &[first, count] : llvm::make_second_range(report.notJudged))
    notJudged.push_back(json::Object{{"verdict", nameOf(first.verdict)},
                                     {"reason", jsonText(first.reason)},
                                     {"cases", count},
                                     {"first_index", first.index}});
  for (const auto &[signature, finding] : report.findings)
    findings.push_back(json::Object(finding));
  for (const auto &each : report.differences)
    differences.push_back(json::Object{{"index", each.index},
                                       {"recorded", nameOf(each.recorded)},
                                       {"verdict", nameOf(each.verdict)},
                                       {"reason", jsonText(each.reason)}});
  for (const auto &each : report.cases)
    results.push_back(
        json::Object{{"index", each.index},
                     {"verdict", nameOf(each.verdict)},
                     {"reason", jsonText(each.reason)},
                     {"signature", each.signature},
                     {"device", each.wasRun ? json::Value(device) : nullptr},
                     {"launches", each.launches}});
  return json::Object{
      {"seed", report.bundle.seed},
      {"cases", report.cases.size()},
      {"seconds", report.seconds},
      {"verdicts", std::move(verdicts)},
      {"device", device},
      {"device_description", jsonText(report.device.description)},
      {"launched", report.launched},
      {"launches", report.launches},
      {"not_run", report.notRun},
      {"not_judged", std::move(notJudged)},
      {"findings", std::move(findings)},
      {"differences", std::move(differences)},
      {"against_emulator", agreementsToJSON(report)},
      {"results", std::move(results)}};
}

} // namespace misfold::replay
