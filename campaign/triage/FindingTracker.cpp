//===- FindingTracker.cpp - The findings of a run -------------------------===//

#include "campaign/triage/FindingTracker.h"

#include "campaign/triage/Symptoms.h"
#include "support/io/Files.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace misfold {

/// How many hits of one finding are triaged in search of a confirmed test.
static constexpr int maxTriages = 3;

json::Object describe(const RunFinding &met) {
  const Finding &finding = met.finding;
  const Judgement &judgement = finding.judgement;
  return json::Object{
      {"id", finding.id()},
      {"signature", judgement.signature().str()},
      {"variant", finding.variant},
      {"features", json::Array(llvm::map_range(judgement.features, jsonText))},
      {"verdict", nameOf(judgement.verdict)},
      {"reason", judgement.reason},
      {"target", finding.target},
      {"device", finding.device},
      {"launches", judgement.launches},
      {"pass", judgement.culprit.pass},
      {"pattern", judgement.culprit.pattern},
      {"op", judgement.culprit.op},
      {"status", nameOf(finding.status)},
      {"symptom_of", finding.symptomOf},
      {"caveat", finding.caveat},
      {"ops", finding.test.empty() ? json::Value(nullptr) : finding.ops},
      {"file", jsonText(met.file)},
      {"hits", met.sighting.hits},
      {"first_seen_seconds", met.sighting.firstSeenSeconds}};
}

Expected<FindingTracker> FindingTracker::open(StringRef workdir) {
  FindingTracker tracker;
  tracker.workdir = workdir;
  if (Error error = Store::inWorkdir(workdir).moveInto(tracker.store))
    return error;
  Expected<std::vector<StoredFinding>> records = tracker.store->records();
  if (!records)
    return records.takeError();
  for (const StoredFinding &record : *records)
    tracker.stored.emplace(record.finding.key(), record.finding);
  return tracker;
}

std::vector<Judgement> FindingTracker::unexplained() const {
  std::vector<Judgement> all;
  for (const Finding &finding : llvm::make_second_range(stored))
    if (finding.knownAs.empty())
      all.push_back(finding.judgement);
  return all;
}

/// Reloads a finding from the store, since another run may share the workdir.
Error FindingTracker::refresh(const std::string &key) {
  Expected<std::optional<Finding>> finding = store->find(key);
  if (finding && *finding)
    stored.insert_or_assign(key, **finding);
  return finding.takeError();
}

/// The status of a failure that matches a regression test.
static Status filedStatusOf(const Judgement &hit) {
  return hit.isUpstream ? Status::Upstream : Status::Known;
}

/// Sets the status of a triaged `finding`, puts it in `entry`, stores it and
/// writes its test.
Error FindingTracker::adopt(RunFinding &entry, Finding finding) {
  if (finding.status == Status::Known || finding.status == Status::Upstream ||
      finding.status == Status::Preexisting ||
      finding.status == Status::Regressed)
    finding.status = finding.wasFixed ? Status::Regressed : Status::New;
  if (finding.status == Status::Fixed ||
      (finding.status == Status::New && finding.variant.empty() &&
       known.isFixed(finding.judgement.signature())))
    finding.status = Status::Regressed;
  if (finding.status != Status::Ignored)
    finding.status = excuseOf(finding.judgement).value_or(finding.status);
  if (auto old = stored.find(finding.key()); old != stored.end())
    finding.formerKey = old->second.formerKey;
  finding.knownAs.clear();
  entry.finding = finding;
  entry.file = finding.fileIn(workdir);
  if (Error error = store->saveFinding(finding))
    return error;
  return writeFile(entry.file, finding.test);
}

/// Marks `entry` as the known `bug`. A test that an earlier run stored for it
/// is kept.
Error FindingTracker::recognise(RunFinding &entry, const KnownBug &bug) {
  Finding &finding = entry.finding;
  finding.status = filedStatusOf(finding.judgement);
  finding.knownAs = entry.file = bug.file;
  finding.reproducer = bug.test;
  auto old = stored.find(finding.key());
  if (old != stored.end())
    finding.formerKey = old->second.formerKey;
  if (old == stored.end() || old->second.test.empty())
    return store->saveFinding(finding);
  old->second.status = finding.status;
  old->second.knownAs = bug.file;
  return store->saveFinding(old->second);
}

Expected<bool> FindingTracker::count(const Judgement &hit, const Target &target,
                                     double seconds, bool hasTime) {
  // A bug that was new against an earlier baseline stays the same finding once
  // the baseline has it too.
  if (auto first = stored.find(hit.signature().str());
      hit.isInBaseline && first != stored.end() &&
      !first->second.baseline.empty() && failsRun(first->second.status) &&
      first->second.isSettled())
    return count(first->second.judgement, target, seconds, /*hasTime=*/false);
  std::string bucket = hit.bucket();
  auto [place, isFirst] = seen.try_emplace(bucket);
  Progress &progress = place->second;
  RunFinding &entry = progress.entry;
  if (isFirst) {
    entry = {{hit, excuseOf(hit).value_or(Status::New), target.name().str(),
              target.device().str()},
             {bucket, 0, seconds}};
    if (Error error = refresh(bucket))
      return error;
    auto old = stored.find(bucket);
    const KnownBug *bug = known.find(bucket, hit.features);
    if (!bug && old != stored.end() && failsRun(old->second.status))
      bug = known.explain(old->second);
    if (bug) {
      if (Error error = recognise(entry, *bug))
        return error;
    } else if (old != stored.end() && !old->second.test.empty()) {
      entry.isFromEarlierRun = true;
      progress.isStale =
          old->second.status == Status::Fixed ||
          (old->second.status == Status::Upstream && !hit.isUpstream) ||
          (old->second.status == Status::Preexisting && !hit.isInBaseline);
      if (Error error = adopt(entry, old->second))
        return error;
    } else if (hit.isUpstream && old == stored.end()) {
      // There may never be time to give it a test.
      if (Error error = store->saveFinding(entry.finding))
        return error;
    }
  }
  ++entry.sighting.hits;

  // A hit with wrong values gets extra tries, since it can turn a latent
  // finding into a confirmed one.
  int allowed = maxTriages * (hit.onlyUndefined ? 1 : 2);
  // A failure that needs an overflow must not hide one that does not.
  bool isStronger = entry.finding.judgement.cause == Cause::Overflow &&
                    hit.cause != Cause::Overflow && !hit.isUpstream;
  if (entry.finding.isKnownOrIgnored() || (hit.isUpstream && !hasTime) ||
      (entry.finding.isSettled() && !progress.isStale && !isStronger) ||
      progress.isBeingTriaged || progress.triages >= allowed)
    return false;
  // Without spare time, triage only if the finding has no usable test, is
  // contradicted or flaky, or is latent while this hit has wrong values.
  Status status = entry.finding.status;
  if (!hasTime && !progress.isStale && !isStronger &&
      !entry.finding.test.empty() && status != Status::Contradicted &&
      status != Status::Flaky &&
      (hit.onlyUndefined || status != Status::Latent))
    return false;
  ++progress.triages;
  return progress.isBeingTriaged = true;
}

Expected<const RunFinding *>
FindingTracker::endTriage(const Judgement &hit,
                          const std::optional<Finding> &finding) {
  Progress &progress = seen.at(hit.bucket());
  progress.isBeingTriaged = false;
  RunFinding &entry = progress.entry;
  if (!finding)
    return nullptr;
  if (const KnownBug *bug = known.explain(*finding);
      bug && entry.file.empty()) {
    if (Error error = recognise(entry, *bug))
      return error;
    // Later hits with other features may still be another bug.
    known.addOpen(hit.bucket(),
                  {bug->file, bug->test, finding->judgement.features});
    return nullptr;
  }
  auto rank = [](const Finding &x) {
    bool isConfirmed = x.status == Status::Regressed ||
                       x.status == Status::New ||
                       x.status == excuseOf(x.judgement);
    return std::tuple(x.test.empty(), isConfirmed ? Status::New : x.status,
                      x.judgement.cause == Cause::Overflow, !x.isSettled(),
                      x.ops);
  };
  if (rank(*finding) >= rank(entry.finding) &&
      !(progress.isStale && failsRun(finding->status)))
    return nullptr;

  Finding better = *finding;
  if (Error error = refresh(better.key()))
    return error;
  if (auto other = stored.find(better.key());
      !std::exchange(progress.isStale, false) && other != stored.end() &&
      rank(other->second) < rank(better))
    better = other->second;
  Status former = entry.finding.status;
  bool isNews = entry.file.empty() ||
                failsRun(better.status) != failsRun(former) ||
                (former == Status::Latent && better.status != former);
  better.wasFixed = entry.finding.wasFixed;
  entry.isFromEarlierRun = false;
  if (Error error = adopt(entry, better))
    return error;
  return isNews ? &entry : nullptr;
}

bool FindingTracker::isWorthVariantCheck(const Judgement &hit) {
  if (hit.isUpstream || known.findByComplaint(hit))
    return false;
  std::string signature = hit.signature().str();
  if (!known.find(signature)) {
    auto progress = seen.find(signature);
    if (progress == seen.end())
      return false;
    const Finding &first = progress->second.entry.finding;
    // Ignoring one bug must not hide another that has its signature.
    if (first.status != Status::Ignored &&
        (!first.isSettled() || !failsRun(first.status)))
      return false;
    known.accept(signature, first.judgement.features);
  }
  std::string group = known.groupOf(hit);
  SmallVector<VariantSchedule *> all;
  for (const std::string &feature :
       newFeatures(hit.features, known.featuresOf(signature)))
    ++all.emplace_back(&variantSchedules[{group, feature}])->hits;
  auto isDue = [](const VariantSchedule *x) { return x->hits >= x->next; };
  if (llvm::none_of(all, isDue))
    return false;
  for (VariantSchedule *sampling : all)
    sampling->next = 2 * sampling->hits;
  return true;
}

Expected<const RunFinding *> FindingTracker::addVariant(const Finding &finding,
                                                        double seconds) {
  // A variant of a known bug is reported only if the stock tools confirm it.
  if (!finding.isSettled() || seen.contains(finding.key()))
    return nullptr;
  known.accept(finding.judgement.signature().str(), finding.judgement.features);
  if (known.explain(finding))
    return nullptr;
  RunFinding &entry = seen[finding.key()].entry;
  entry.sighting = {finding.key(), 1, seconds};
  if (Error error = refresh(finding.key()))
    return error;
  auto old = stored.find(finding.key());
  entry.isFromEarlierRun = old != stored.end();
  if (Error error =
          adopt(entry, entry.isFromEarlierRun ? old->second : finding))
    return error;
  return &entry;
}

Error FindingTracker::save(RunRecord run) {
  groupSymptoms(llvm::map_to_vector(entries(), [&](const RunFinding *entry) {
    return &seen.at(entry->sighting.finding).entry.finding;
  }));

  // Once a variant's test is filed as a regression, its hits count as that
  // known bug, and never update the variant. So mark the stored variant as
  // known here, and likewise the other symptoms of a bug that has been filed.
  for (auto &[key, finding] : stored) {
    const Judgement &judgement = finding.judgement;
    if (!finding.knownAs.empty() || seen.contains(key))
      continue;
    const KnownBug *bug = known.find(judgement.bucket(), judgement.features);
    if (!bug || !newFeatures(judgement.features, bug->features).empty())
      bug = failsRun(finding.status) ? known.explain(finding) : nullptr;
    if (!bug)
      continue;
    finding.status = filedStatusOf(judgement);
    finding.knownAs = bug->file;
    if (Error error = store->saveFinding(finding))
      return error;
  }

  std::vector<Sighting> sightings;
  for (const RunFinding *entry : entries())
    sightings.push_back(entry->sighting);
  run.uuid = runUuid;
  return store->saveRun(run, sightings);
}

std::vector<const RunFinding *> FindingTracker::entries() const {
  std::vector<const RunFinding *> all;
  all.reserve(seen.size());
  for (const Progress &progress : llvm::make_second_range(seen))
    all.push_back(&progress.entry);
  std::ranges::sort(all, {}, [](const RunFinding *entry) {
    return std::pair(entry->finding.status, entry->sighting.firstSeenSeconds);
  });
  return all;
}

} // namespace misfold
