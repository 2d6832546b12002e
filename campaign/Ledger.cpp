//===- Ledger.cpp - The findings of a run, by signature -------------------===//

#include "campaign/Ledger.h"

#include "core/Subprocess.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

/// A latent or flaky finding gets this many tries at a test that fails.
static constexpr int maxTriages = 3;

Expected<Ledger> Ledger::open(StringRef workdir) {
  Ledger ledger;
  ledger.workdir = workdir.size() > 1 ? workdir.rtrim('/') : workdir;
  if (auto code =
          llvm::sys::fs::create_directories(ledger.workdir + "/findings"))
    return makeError("cannot create the workdir " + workdir + ": " +
                     code.message());
  if (Error error =
          Store::open(ledger.workdir + "/misfold.db").moveInto(ledger.store))
    return error;
  Expected<std::vector<Finding>> findings = ledger.store->findings();
  if (!findings)
    return findings.takeError();
  for (const Finding &finding : *findings)
    ledger.stored.emplace(finding.judgement.signature(), finding);
  return ledger;
}

/// Makes a triaged `finding` the entry's own, and writes its test.
Error Ledger::adopt(Entry &entry, const Finding &finding) {
  entry.finding = finding;
  if (finding.status == Status::New && fixed.contains(entry.sighting.signature))
    entry.finding.status = Status::Regressed;
  entry.file = workdir + "/findings/" + finding.fileName();
  return writeFile(entry.file, finding.test);
}

Expected<bool> Ledger::count(const Judgement &hit, const Target &target,
                             double seconds) {
  std::string signature = hit.signature();
  auto [place, isFirst] = seen.try_emplace(signature);
  Progress &progress = place->second;
  Entry &entry = progress.entry;
  if (isFirst) {
    entry = {{hit, Status::New, target.name().str(), target.device().str()},
             {signature, 0, seconds}};
    if (auto file = known.find(signature); file != known.end()) {
      entry.finding.status = Status::Known;
      entry.file = file->second;
    } else if (auto old = stored.find(signature); old != stored.end()) {
      entry.isFromEarlierRun = true;
      if (Error error = adopt(entry, old->second))
        return error;
    }
  }
  ++entry.sighting.hits;

  // A wrong value is always worth a try where there has only been a latent one.
  int allowed = maxTriages * (hit.onlyUndefined ? 1 : 2);
  if (entry.finding.status == Status::Known || entry.finding.isSettled() ||
      progress.isBeingTriaged || progress.triages >= allowed)
    return false;
  ++progress.triages;
  return progress.isBeingTriaged = true;
}

Expected<const Entry *>
Ledger::endTriage(const Judgement &hit, const std::optional<Finding> &finding) {
  Progress &progress = seen.at(hit.signature());
  progress.isBeingTriaged = false;
  Entry &entry = progress.entry;
  if (finding && entry.file.empty() && known.contains(finding->testSignature)) {
    entry.finding.status = Status::Known;
    entry.file = known.at(finding->testSignature);
    return nullptr;
  }
  auto rank = [](const Finding &x) {
    return std::tuple(x.test.empty(), !failsRun(x.status), !x.isSettled(),
                      x.ops);
  };
  if (!finding || rank(*finding) >= rank(entry.finding))
    return nullptr;

  bool isNews = entry.file.empty() ||
                failsRun(finding->status) != failsRun(entry.finding.status);
  if (Error error = store->saveFinding(*finding))
    return error;
  entry.isFromEarlierRun = false;
  if (Error error = adopt(entry, *finding))
    return error;
  return isNews ? &entry : nullptr;
}

Error Ledger::save(uint64_t seed, const Tally &tally) {
  std::vector<Sighting> sightings;
  for (const Entry *entry : entries())
    sightings.push_back(entry->sighting);
  return store->saveRun({runUuid, seed, tally.seconds, tally.verdicts.total(),
                         formatv("{0}", toJSON(tally.verdicts))},
                        sightings);
}

std::vector<const Entry *> Ledger::entries() const {
  std::vector<const Entry *> all;
  all.reserve(seen.size());
  for (const Progress &progress : llvm::make_second_range(seen))
    all.push_back(&progress.entry);
  std::ranges::sort(all, {}, [](const Entry *entry) {
    return std::pair(entry->finding.status, entry->sighting.firstSeenSeconds);
  });
  return all;
}

} // namespace misfold
