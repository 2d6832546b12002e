//===- FindingTracker.h - The findings of a run ---------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H
#define MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H

#include "campaign/store/Store.h"
#include "campaign/triage/KnownBugs.h"
#include "compiler/Target.h"

namespace misfold {

/// A finding that this run has hit. A hit is one failing case.
struct RunFinding {
  Finding finding;
  Sighting sighting;
  /// Its lit test: in the workdir, or among the regressions if it is known.
  /// Empty until it has been triaged.
  std::string file;
  /// The test was made by an earlier run, perhaps with other passes.
  bool isFromEarlierRun = false;
};

/// The finding as `--json` and a bundle's manifest list it.
json::Object describe(const RunFinding &met);

/// Decides which hits are worth shrinking, and keeps the workdir up to date.
class FindingTracker {
public:
  static Expected<FindingTracker> open(StringRef workdir);

  KnownBugs known;

  const std::string &directory() const { return workdir; }

  /// Whether this run has met the bucket of `hit`, or knows it.
  bool isFamiliar(const Judgement &hit) const {
    return known.find(hit.bucket()) || seen.contains(hit.bucket());
  }

  /// The findings of earlier runs that no regression test has explained.
  std::vector<Judgement> unexplained() const;

  /// Counts a hit, and returns whether to triage it. If the finding already has
  /// a test, looking for a better one is optional, and done only if the run
  /// `hasTime`.
  Expected<bool> count(const Judgement &hit, const Target &target,
                       double seconds, bool hasTime);
  /// Records the outcome of triaging `hit`, and keeps `finding` if it is the
  /// best so far. Returns the RunFinding if the user should be told of it, and
  /// otherwise null.
  Expected<const RunFinding *> endTriage(const Judgement &hit,
                                         const std::optional<Finding> &finding);

  /// Whether to shrink a counted hit whose signature is already known or has a
  /// test, in case it is a different bug. For each feature that the known bugs
  /// lack, the 1st, 2nd, 4th, ... hit with that feature is due, in each
  /// KnownBugs::groupOf().
  bool isWorthVariantCheck(const Judgement &hit);
  /// Stores the variant that such a hit has shrunk to. Returns null unless it
  /// is confirmed and new to this run.
  Expected<const RunFinding *> addVariant(const Finding &finding,
                                          double seconds);

  Error save(RunRecord run);

  /// Those that fail the run come first; then in order of appearance.
  std::vector<const RunFinding *> entries() const;

private:
  struct Progress {
    RunFinding entry;
    int triages = 0;
    bool isBeingTriaged = false;
    /// The stored test has passed since it was written, or was upstream's, so
    /// it does not reproduce the current failure and must be replaced.
    bool isStale = false;
  };
  struct VariantSchedule {
    int64_t hits = 0, next = 1;
  };

  Error refresh(const std::string &key);
  Error adopt(RunFinding &entry, Finding finding);
  Error recognise(RunFinding &entry, const KnownBug &bug);

  std::string workdir;
  std::string runUuid = makeUuid();
  std::unique_ptr<Store> store;
  /// Both by Finding::key().
  std::map<std::string, Finding> stored;
  std::map<std::string, Progress> seen;
  /// By group and feature.
  std::map<std::pair<std::string, std::string>, VariantSchedule>
      variantSchedules;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H
