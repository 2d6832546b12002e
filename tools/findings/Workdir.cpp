//===- Workdir.cpp - The stored findings, as the user picks them ----------===//

#include "tools/findings/Workdir.h"

#include "campaign/Report.h"
#include "core/Files.h"
#include "core/Subprocess.h"

#include "llvm/ADT/SetOperations.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

/// As the store writes times.
static std::string secondsAgo(double seconds) {
  std::time_t then = std::time(nullptr) - std::time_t(seconds);
  char text[32];
  return {text,
          std::strftime(text, sizeof(text), "%FT%TZ", std::gmtime(&then))};
}

static bool passes(const FindingsOptions::Filter &filter,
                   const Record &record) {
  const Finding &finding = record.finding;
  auto allows = [](ArrayRef<std::string> names, StringRef name) {
    return names.empty() || llvm::is_contained(names, name);
  };
  return allows(filter.statuses, nameOf(finding.status)) &&
         allows(filter.verdicts, nameOf(finding.judgement.verdict)) &&
         allows(filter.targets, finding.target) &&
         StringRef(finding.judgement.culprit.str() + " " + finding.variant)
             .contains_insensitive(filter.text) &&
         (!filter.isLastRun || record.isInLastRun) &&
         (!filter.seconds || record.firstSeen >= secondsAgo(*filter.seconds));
}

static Expected<Record> findById(ArrayRef<Record> records, StringRef prefix,
                                 StringRef workdir) {
  std::vector<std::string> ids;
  const Record *found = nullptr;
  for (const Record &record : records)
    if (StringRef(record.finding.id()).starts_with_insensitive(prefix))
      ids.push_back((found = &record)->finding.id());
  if (!found || prefix.empty())
    return makeError("no finding in " + workdir + " has the id '" + prefix +
                     "'; see misfold findings list");
  if (ids.size() > 1)
    return makeError("the id '" + prefix +
                     "' is ambiguous: " + llvm::join(ids, ", "));
  return *found;
}

Expected<Workdir> Workdir::open(const FindingsOptions &options) {
  std::string path = storePath(options.workdir);
  if (!llvm::sys::fs::exists(path))
    return makeError("there is no " + path +
                     "; run misfold fuzz, or see --workdir");
  Workdir workdir;
  std::vector<Record> all;
  if (Error error = Store::open(path).moveInto(workdir.store))
    return error;
  if (Error error = workdir.store->records().moveInto(all))
    return error;

  for (const std::string &id : options.ids)
    if (Error error = findById(all, id, options.workdir)
                          .moveInto(workdir.records.emplace_back()))
      return error;
  if (options.ids.empty())
    llvm::copy_if(all, std::back_inserter(workdir.records),
                  [&](const Record &x) { return passes(options.filter, x); });
  llvm::sort(workdir.records, [](const Record &a, const Record &b) {
    return std::tie(a.finding.status, b.firstSeen, a.firstSeenSeconds) <
           std::tie(b.finding.status, a.firstSeen, b.firstSeenSeconds);
  });
  return workdir;
}

Expected<json::Value> Workdir::summary(json::Array findings) const {
  Expected<std::vector<RunRecord>> runs = store->runs();
  if (!runs)
    return runs.takeError();
  Tally total;
  for (const RunRecord &run : *runs) {
    auto verdicts = json::parse<std::map<std::string, int64_t>>(run.verdicts);
    if (!verdicts)
      return verdicts.takeError();
    auto patterns =
        json::parse<std::map<std::string, std::vector<std::string>>>(
            run.patterns);
    if (!patterns)
      return patterns.takeError();
    total.seconds += run.seconds;
    for (auto [name, count] :
         llvm::zip_equal(verdictNames, total.verdicts.counts))
      count += (*verdicts)[name];
    llvm::set_union(total.firedPatterns, (*patterns)["fired"]);
    llvm::set_union(total.allPatterns["any"], (*patterns)["never_fired"]);
  }
  return json::Object{{"runs", runs->size()},
                      {"cases", total.verdicts.total()},
                      {"seconds", total.seconds},
                      {"verdicts", total.verdicts},
                      {"findings", std::move(findings)},
                      {"patterns", patternsToJSON(total)}};
}

json::Object describe(const Record &record, StringRef workdir) {
  const Finding &finding = record.finding;
  json::Object object =
      entryToJSON({finding,
                   {finding.key(), record.hits, record.firstSeenSeconds},
                   finding.fileIn(workdir)});
  object["first_seen"] = record.firstSeen;
  object["last_seen"] = record.lastSeen;
  object["compiler"] = jsonText(finding.compiler);
  object["known_as"] = jsonText(finding.knownAs);
  object["note"] = jsonText(finding.note);
  return object;
}

Expected<std::string> diffOf(const Judgement &judgement) {
  if (judgement.before.empty() || judgement.after.empty())
    return "";
  return unifiedDiff(judgement.before, judgement.after, /*context=*/8);
}

} // namespace misfold
