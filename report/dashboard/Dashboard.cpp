//===- Dashboard.cpp - Writes the dashboard as static files ---------------===//

#include "report/dashboard/Dashboard.h"

#include "campaign/CommandStatus.h"
#include "campaign/store/Workdirs.h"
#include "report/dashboard/Assets.h"
#include "report/dashboard/Series.h"
#include "support/io/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace {
class Site {
public:
  explicit Site(StringRef folder) : folder(folder) {}

  Error write(const Twine &name, StringRef text) const {
    std::string path = (folder + "/" + name).str();
    StringRef parent = llvm::sys::path::parent_path(path);
    if (std::error_code code = llvm::sys::fs::create_directories(parent))
      return makeError("cannot create " + parent + ": " + code.message());
    return writeFile(path, text);
  }

  /// Writes data as a script, since a page opened from file:// may not fetch
  /// JSON.
  Error writeData(const std::string &name, const json::Value &value) const {
    return write(
        "data/" + name + ".js",
        formatv("provide({0}, {1});\n", json::Value(name), value).str());
  }

private:
  StringRef folder;
};
} // namespace

/// An IR hash becomes part of a file name, and may come from an untrusted
/// store. So accept only real hashes.
static bool isHash(StringRef text) {
  return text.size() == 16 && llvm::all_of(text, llvm::isHexDigit);
}

static json::Value describe(const BenchRun &run) {
  return json::Object{{"id", jsonText(run.uuid.substr(0, 8))},
                      {"title", jsonText(run.title())},
                      {"started", jsonText(run.started)},
                      {"compiler", jsonText(run.compiler)}};
}

/// Only the last run lists its passes and patterns by name. The others have
/// just the counts.
static json::Value describe(const RunRecord &run, bool isLast) {
  json::Object object{{"started", jsonText(run.started)},
                      {"seconds", run.seconds},
                      {"cases", run.verdicts.total()},
                      {"verdicts", json::Array(run.verdicts.counts)},
                      {"fired", run.patterns.fired.size()},
                      {"neverFired", run.patterns.neverFired.size()}};
  if (isLast) {
    object["neverFiredNames"] = json::Array(run.patterns.neverFired);
    object["exercise"] = run.exercise;
  }
  return object;
}

static json::Value summarise(const StoredFinding &record, size_t position) {
  const Finding &finding = record.finding;
  const Judgement &judgement = finding.judgement;
  return json::Object{{"id", finding.id()},
                      {"details", "finding-" + std::to_string(position)},
                      {"status", nameOf(finding.status)},
                      {"statusSet", jsonText(record.statusSet)},
                      {"verdict", nameOf(judgement.verdict)},
                      {"blame", jsonText(judgement.culprit.str())},
                      {"variant", jsonText(finding.variant)},
                      {"target", jsonText(finding.target)},
                      {"hits", record.hits},
                      {"firstSeen", jsonText(record.firstSeen)},
                      {"firstLabel", jsonText(record.firstLabel)},
                      {"introducedBy", jsonText(finding.introducedBy)},
                      {"symptomOf", finding.symptomOf},
                      {"fixedBy", jsonText(finding.fixedBy)},
                      {"lastSeen", jsonText(record.lastSeen)},
                      {"isInLastRun", record.isInLastRun}};
}

static json::Value detailsOf(const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  return json::Object{
      {"reason", jsonText(judgement.reason)},
      {"elements", jsonText(judgement.elements)},
      {"program", jsonText(programOf(finding))},
      {"before", jsonText(judgement.before)},
      {"after", jsonText(judgement.after)},
      {"command", jsonText(commandOf(finding, finding.fileName()))},
      {"test", jsonText(finding.test)},
      {"fileName", jsonText(finding.fileName())},
      {"caveat", jsonText(finding.caveat)},
      {"note", jsonText(finding.note)},
      {"knownAs", jsonText(llvm::sys::path::filename(finding.knownAs))},
      {"compiler", jsonText(finding.compiler)}};
}

static Error addFindings(Store &store, const Site &site, json::Object &index) {
  Expected<std::vector<StoredFinding>> records = store.records();
  if (!records)
    return records.takeError();
  json::Array findings;
  for (auto [position, record] : llvm::enumerate(*records)) {
    findings.push_back(summarise(record, position));
    if (Error error = site.writeData("finding-" + std::to_string(position),
                                     detailsOf(record.finding)))
      return error;
  }
  index["findings"] = std::move(findings);
  return Error::success();
}

static Error addFuzzRuns(Store &store, json::Object &index) {
  Expected<std::vector<RunRecord>> runs = store.runs();
  if (!runs)
    return runs.takeError();
  json::Array all;
  std::vector<RunRecord> batches = sumByBatch(*runs);
  for (const RunRecord &batch : batches)
    all.push_back(describe(batch, &batch == &batches.back()));
  // A pattern that used to fire and has stopped is worth seeing.
  std::set<std::string> usersPatterns;
  for (const RunRecord &batch : batches)
    for (const std::string &name :
         llvm::make_first_range(batch.exercise.patterns))
      usersPatterns.insert(name);
  index["usersPatterns"] = json::Array(usersPatterns);
  index["fuzzRuns"] = std::move(all);
  index["verdicts"] = json::Array(verdictNames);
  return Error::success();
}

static Error addTimings(Store &store, const Site &site, json::Object &index) {
  Expected<std::vector<BenchRun>> runs = store.benchRuns();
  if (!runs)
    return runs.takeError();
  SeriesData data = describeSeries(*runs);
  json::Array published;
  for (const std::string &hash : data.irHashes) {
    Expected<std::string> text = store.loweredIR(hash);
    if (!text)
      return text.takeError();
    if (text->empty() || !isHash(hash))
      continue;
    published.push_back(hash);
    if (Error error = site.writeData("ir-" + hash, jsonText(*text)))
      return error;
  }
  index["benchRuns"] = json::Array(llvm::map_range(
      *runs, [](const BenchRun &run) { return describe(run); }));
  index["series"] = std::move(data.series);
  index["publishedIR"] = std::move(published);
  return Error::success();
}

static Error writeSite(Store &store, StringRef folder) {
  Site site(folder);
  json::Object index;
  if (Error error = addFindings(store, site, index))
    return error;
  if (Error error = addFuzzRuns(store, index))
    return error;
  if (Error error = addTimings(store, site, index))
    return error;
  for (const Asset &asset : assets())
    if (Error error = site.write(StringRef(asset.name), asset.text))
      return error;
  return site.writeData("index", std::move(index));
}

Error writeDashboard(StringRef workdir, StringRef folder) {
  if (folder.empty())
    return makeError("--output: expected a folder");
  Expected<std::string> resolved = resolveWorkdir(workdir);
  if (!resolved)
    return resolved.takeError();
  // A workdir with nothing in it yet gets a page that says how to begin.
  std::string path = storePath(*resolved);
  bool isEmpty = !hasStore(*resolved);
  if (isEmpty && *resolved != defaultWorkdir &&
      !llvm::sys::fs::is_directory(*resolved))
    return makeError("there is no workdir " + *resolved);
  if (isEmpty)
    printNote("there is no " + path + ", so the dashboard is empty");
  auto store = isEmpty ? Store::open(":memory:") : Store::read(path);
  return store ? writeSite(**store, folder) : store.takeError();
}

} // namespace misfold
