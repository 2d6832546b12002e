//===- Workdir.cpp - The stored findings, as the user picks them ----------===//

#include "tools/findings/Workdir.h"

#include "campaign/Report.h"
#include "campaign/store/Workdirs.h"
#include "support/io/Files.h"
#include "support/process/Subprocess.h"

namespace misfold {

static bool passes(const FindingsOptions::Filter &filter,
                   const StoredFinding &record) {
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
         (!filter.isNotLastRun || !record.isInLastRun) &&
         (!filter.since || record.firstSeen >= formatMoment(*filter.since));
}

static Expected<StoredFinding> findById(ArrayRef<StoredFinding> records,
                                        StringRef prefix, StringRef workdir) {
  std::vector<std::string> ids;
  const StoredFinding *found = nullptr;
  for (const StoredFinding &record : records)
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

Expected<Workdir> Workdir::open(const FindingsOptions &options,
                                bool isForWriting) {
  std::string path = storePath(options.workdir);
  if (!hasStore(options.workdir))
    return makeError("there is no " + path +
                     "; run misfold fuzz, or see --workdir");
  Workdir workdir;
  std::vector<StoredFinding> all;
  if (Error error = (isForWriting ? Store::open(path) : Store::read(path))
                        .moveInto(workdir.store))
    return error;
  if (Error error = workdir.store->records().moveInto(all))
    return error;

  for (const std::string &id : options.ids)
    if (Error error = findById(all, id, options.workdir)
                          .moveInto(workdir.records.emplace_back()))
      return error;
  if (options.ids.empty())
    llvm::copy_if(
        all, std::back_inserter(workdir.records),
        [&](const StoredFinding &x) { return passes(options.filter, x); });
  llvm::sort(
      workdir.records, [](const StoredFinding &a, const StoredFinding &b) {
        return std::tie(a.finding.status, b.firstSeen, a.firstSeenSeconds) <
               std::tie(b.finding.status, a.firstSeen, b.firstSeenSeconds);
      });
  return workdir;
}

Expected<json::Value> Workdir::summary(json::Array findings) const {
  Expected<std::vector<RunRecord>> runs = store->runs();
  if (!runs)
    return runs.takeError();
  RunRecord total;
  for (const RunRecord &run : *runs)
    total.add(run);
  return json::Object{{"runs", runs->size()},
                      {"cases", total.verdicts.total()},
                      {"seconds", total.seconds},
                      {"verdicts", total.verdicts},
                      {"findings", std::move(findings)},
                      {"patterns", total.patterns}};
}

json::Object describe(const StoredFinding &record, StringRef workdir) {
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
