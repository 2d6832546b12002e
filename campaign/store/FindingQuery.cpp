//===- FindingQuery.cpp - Selects a workdir's stored findings -------------===//

#include "campaign/store/FindingQuery.h"

#include "campaign/CommandStatus.h"
#include "campaign/store/Workdirs.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

static bool matches(const FindingFilter &filter, const StoredFinding &record) {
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
         (!filter.since || record.firstSeen >= formatUtcTime(*filter.since));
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

Expected<FindingSet> FindingSet::open(const FindingQuery &query,
                                      bool isForWriting) {
  std::string path = storePath(query.workdir);
  if (!hasStore(query.workdir))
    return makeError("there is no " + path +
                     "; run misfold fuzz, or see --workdir");
  FindingSet found{query.workdir};
  std::vector<StoredFinding> all;
  if (Error error = (isForWriting ? Store::open(path) : Store::read(path))
                        .moveInto(found.store))
    return error;
  if (Error error = found.store->records().moveInto(all))
    return error;

  for (const std::string &id : query.ids)
    if (Error error = findById(all, id, query.workdir)
                          .moveInto(found.records.emplace_back()))
      return error;
  if (query.ids.empty())
    llvm::copy_if(
        all, std::back_inserter(found.records),
        [&](const StoredFinding &x) { return matches(query.filter, x); });
  llvm::sort(found.records, [](const StoredFinding &a, const StoredFinding &b) {
    return std::tie(a.finding.status, b.firstSeen, a.firstSeenSeconds) <
           std::tie(b.finding.status, a.firstSeen, b.firstSeenSeconds);
  });
  return found;
}

Error ignoreFinding(Store &store, Finding &finding, StringRef reason) {
  if (finding.status == Status::Known)
    return makeError(finding.id() +
                     " need not be ignored: it is already known as " +
                     finding.knownAs);
  finding.status = Status::Ignored;
  finding.note = reason;
  return harnessError(store.saveStatus(finding));
}

Error unignoreFinding(Store &store, Finding &finding) {
  if (finding.status != Status::Ignored)
    return makeError(finding.id() + " is not ignored");
  finding.status = excuseOf(finding.judgement).value_or(Status::New);
  finding.note.clear();
  return harnessError(store.saveStatus(finding));
}

std::string restoreTestFile(const Finding &finding, StringRef workdir) {
  std::string file = finding.fileIn(workdir);
  // A workdir may be read-only, and its findings can still be shown.
  if (!finding.test.empty() && !llvm::sys::fs::exists(file) &&
      !llvm::sys::fs::create_directories(testsFolder(workdir)))
    llvm::consumeError(writeFile(file, finding.test));
  return file;
}

} // namespace misfold
