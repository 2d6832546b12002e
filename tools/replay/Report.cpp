//===- Report.cpp - What a replay tells its user --------------------------===//

#include "tools/replay/Report.h"

#include <filesystem>
#include <fstream>
#include <iomanip>

using nlohmann::json;

namespace misfold::replay {

static constexpr size_t maxListed = 10;

/// Indexed by Result::Agreement.
static constexpr const char *agreementNames[] = {
    "not_compared", "identical", "alike", "unobservable", "disagree"};

static std::string text(const json &object, const char *key) {
  return object.value(key, "");
}

std::string Report::writeTest(uint64_t index, const std::string &test) const {
  std::filesystem::create_directories(workdir + "/findings");
  std::string path = workdir + "/findings/replay-" +
                     std::to_string(bundle.seed) + "-" + std::to_string(index) +
                     ".mlir";
  if (!(std::ofstream(path) << test << std::flush))
    throw std::runtime_error("cannot write " + path);
  return path;
}

void Report::tally(const Record &result, int64_t launchCount, bool wasRun) {
  const char *verdict = nameOf(result.verdict);
  ++verdicts[size_t(result.verdict)];
  results.push_back({{"index", result.index},
                     {"verdict", verdict},
                     {"reason", result.reason},
                     {"signature", result.signature},
                     {"device", wasRun ? json(nameOf(device.kind)) : json()},
                     {"launches", launchCount}});
  if (result.verdict == Verdict::Pass)
    return;

  json *counter = nullptr;
  if (isFinding(result.verdict)) {
    auto recorded = bundle.findings.find(result.signature);
    auto [entry, isFirst] = findings.try_emplace(result.signature);
    if (isFirst) {
      entry->second =
          recorded != bundle.findings.end()
              ? recorded->second
              : json{{"signature", result.signature},
                     {"verdict", verdict},
                     {"reason", result.reason},
                     {"target", "gpu"},
                     {"pass",
                      result.signature.substr(result.signature.find(' ') + 1)},
                     {"status", "new"}};
      entry->second.update({{"hits", 0}, {"first_index", result.index}});
    }
    counter = &entry->second["hits"];
  } else {
    // What follows the colon is a detail of the one case.
    std::string key =
        verdict + result.reason.substr(0, result.reason.find(": "));
    json first = {{"verdict", verdict},
                  {"reason", result.reason},
                  {"cases", 0},
                  {"first_index", result.index}};
    counter = &obstacles.try_emplace(key, first).first->second["cases"];
  }
  *counter = counter->get<int64_t>() + 1;
}

void Report::addUnsaved(const Record &record) {
  ++notRun;
  if (record.verdict == Verdict::Pass)
    return tally(
        {record.index, false, Verdict::Unsupported, "it was not saved"}, 0,
        false);
  tally(record, 0, false);
}

void Report::add(const Record &record, const Result &result) {
  const Comparison &now = result.comparison;
  launches += now.launches;
  judgedOnDevice += isJudged(now.verdict);
  launched += isJudged(now.verdict) && now.launches > 0;
  ++agreements[result.agreement];
  if (result.agreement == Result::Disagrees)
    disagreements.push_back({{"index", record.index},
                             {"reason", result.disagreement},
                             {"file", writeTest(record.index, result.test)}});

  // Blame may have found a wrong result behind what shows here as a crash.
  if (result.isRecorded)
    return tally(record, now.launches, true);
  if (now.verdict != record.verdict || isFinding(now.verdict))
    differences.push_back(
        {{"index", record.index},
         {"recorded", nameOf(record.verdict)},
         {"verdict", nameOf(now.verdict)},
         {"reason", now.reason.empty() ? record.reason : now.reason}});
  if (!isFinding(now.verdict))
    return tally({record.index, true, now.verdict, now.reason}, now.launches,
                 true);

  std::string culprit = std::string("replay on ") + nameOf(device.kind);
  std::string signature = nameOf(now.verdict) + (" " + culprit) +
                          (now.op.empty() ? "" : " on " + now.op);
  tally({record.index, true, now.verdict, now.reason, signature}, now.launches,
        true);
  if (json &finding = findings[signature]; !finding.contains("file"))
    finding.update({{"pass", culprit},
                    {"op", now.op},
                    {"device", nameOf(device.kind)},
                    {"launches", now.launches},
                    {"file", writeTest(record.index, result.test)},
                    {"status", "flaky"}});
  if (!result.isFlaky)
    findings[signature]["status"] = "new";
}

static bool failsRun(const json &finding) {
  return finding["status"] == "new" || finding["status"] == "regressed" ||
         finding["status"] == "latent";
}

bool Report::hasFailingFinding() const {
  return std::ranges::any_of(
      findings, [](const auto &entry) { return failsRun(entry.second); });
}

static void printFinding(std::ostream &os, const json &finding) {
  std::string culprit = text(finding, "pass");

  for (auto [key, joint] :
       {std::pair("pattern", " / "), std::pair("op", " on ")})
    if (!text(finding, key).empty())
      culprit += joint + text(finding, key);
  bool isKnown = finding["status"] == "known";
  os << (isKnown ? "" : "\n") << std::left << std::setw(12)
     << text(finding, "verdict") << "  " << std::setw(48) << culprit << "  "
     << text(finding, "status") << ", " << finding["hits"]
     << (finding["hits"] == 1 ? " hit\n" : " hits\n");
  if (!isKnown)
    os << "  " << text(finding, "reason") << "\n  as case "
       << finding["first_index"]
       << (text(finding, "file").empty() ? ""
           : finding.contains("id")      ? "; the run's test for it was  "
                                         : ":  ")
       << text(finding, "file") << "\n";
}

void Report::print(std::ostream &os, double seconds) const {
  // What matters most comes last, where a terminal leaves it in view.
  for (bool fails : {false, true})
    for (const auto &[signature, finding] : findings)
      if (failsRun(finding) == fails)
        printFinding(os, finding);

  os << "\n"
     << results.size() << " cases in " << std::lround(seconds) << " s on "
     << device.description << "\n  gpu     ";
  const char *separator = "";
  for (size_t i = 0; i < verdicts.size(); ++i)
    if (verdicts[i] != 0)
      os << std::exchange(separator, ",") << " " << verdicts[i] << " "
         << verdictNames[i];
  os << "\n  " << launched << " judged cases launched a kernel; " << launches
     << " launches in all\n";
  if (notRun != 0)
    os << "  " << notRun
       << " never came as far as a device, and are counted as recorded\n";
  for (const auto &[key, obstacle] : obstacles)
    os << "  " << obstacle["cases"] << " " << text(obstacle, "verdict")
       << ", as case " << obstacle["first_index"] << ": "
       << text(obstacle, "reason") << "\n";

  os << "verdicts that differ from those recorded on " << bundle.device << ": "
     << differences.size() << "\n";
  for (const json &x :
       std::span(differences).first(std::min(differences.size(), maxListed)))
    os << "  case " << x["index"] << " was " << text(x, "recorded")
       << ", and is " << text(x, "verdict") << ": " << text(x, "reason")
       << "\n";

  if (!hasCompared())
    return;
  os << "against the emulator:";
  for (size_t i = 0; i < agreements.size(); ++i)
    os << (i ? ", " : " ") << agreements[i] << " "
       << (i ? agreementNames[i] : "not compared");
  os << "\n";
  for (const json &x : std::span(disagreements)
                           .first(std::min(disagreements.size(), maxListed)))
    os << "  " << text(x, "file") << ": " << text(x, "reason") << "\n";
}

json Report::toJSON(double seconds) const {
  auto valuesOf = [](const std::map<std::string, json> &entries) {
    json list = json::array();
    for (const auto &[key, value] : entries)
      list.push_back(value);
    return list;
  };
  json counts, emulator = {{"disagreements", disagreements}};
  for (size_t i = 0; i < verdicts.size(); ++i)
    counts[verdictNames[i]] = verdicts[i];
  for (size_t i = 0; i < agreements.size(); ++i)
    emulator[agreementNames[i]] = agreements[i];
  return {{"seed", bundle.seed},
          {"cases", results.size()},
          {"seconds", seconds},
          {"verdicts", counts},
          {"device", nameOf(device.kind)},
          {"device_description", device.description},
          {"launched", launched},
          {"launches", launches},
          {"not_run", notRun},
          {"not_judged", valuesOf(obstacles)},
          {"findings", valuesOf(findings)},
          {"differences", differences},
          {"against_emulator", hasCompared() ? emulator : json()},
          {"results", results}};
}

} // namespace misfold::replay
