//===- FindingTracker.h - The findings of a run ---------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H
#define MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H

#include "campaign/store/Store.h"
#include "campaign/triage/KnownBugs.h"
#include "compiler/Target.h"

namespace misfold {

/// A finding that this run has met.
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

  /// Counts a hit, and says whether to triage it. A finding that has a test
  /// gets a try at a better one only if the run `hasTime`.
  Expected<bool> count(const Judgement &hit, const Target &target,
                       double seconds, bool hasTime);
  /// Ends the triage of a hit, and keeps its finding if that is the best so
  /// far. Returns the entry if there is something new to say of it.
  Expected<const RunFinding *> endTriage(const Judgement &hit,
                                         const std::optional<Finding> &finding);

  /// Whether to shrink a hit that has been counted, and whose signature is
  /// known or has a test already, in case it is another bug. That is so for the
  /// 1st, 2nd, 4th, ... with each feature that is not known, or else the next
  /// one that there is time for.
  bool isWorthVariantCheck(const Judgement &hit, bool hasTime);
  /// Keeps what such a hit has shrunk to. Returns its entry if that is new.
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
    /// Its test has passed since, and so does not show what has come back.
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
  /// By signature and feature.
  std::map<std::pair<std::string, std::string>, VariantSchedule>
      variantSchedules;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_FINDINGTRACKER_H
