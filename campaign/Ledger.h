//===- Ledger.h - The findings of a run, by signature ---------------------===//

#ifndef MISFOLD_CAMPAIGN_LEDGER_H
#define MISFOLD_CAMPAIGN_LEDGER_H

#include "campaign/Store.h"
#include "campaign/Tally.h"
#include "core/Target.h"

namespace misfold {

/// A finding that this run has met.
struct Entry {
  Finding finding;
  Sighting sighting;
  /// Its lit test: in the workdir, or among the regressions if it is known.
  /// Empty until it has been triaged.
  std::string file;
  /// The test was made by an earlier run, perhaps with other passes.
  bool isFromEarlierRun = false;
};

/// Decides which hits are worth shrinking, and keeps the workdir up to date.
class Ledger {
public:
  static Expected<Ledger> open(StringRef workdir);

  /// An open regression test gives this signature.
  void addKnown(const std::string &signature, const std::string &file) {
    known.emplace(signature, file);
  }
  /// A regression test says that this signature has been fixed.
  void addFixed(const std::string &signature) { fixed.insert(signature); }

  /// Whether this run has met the signature, or knows it.
  bool isFamiliar(const std::string &signature) const {
    return known.contains(signature) || seen.contains(signature);
  }

  /// Counts a hit, and says whether to triage it.
  Expected<bool> count(const Judgement &hit, const Target &target,
                       double seconds);
  /// Ends the triage of a hit, and keeps its finding if that is the best so
  /// far. Returns the entry if there is something new to say of it.
  Expected<const Entry *> endTriage(const Judgement &hit,
                                    const std::optional<Finding> &finding);

  Error save(uint64_t seed, const Tally &tally);

  /// Those that fail the run come first; then in order of appearance.
  std::vector<const Entry *> entries() const;

private:
  struct Progress {
    Entry entry;
    int triages = 0;
    bool isBeingTriaged = false;
  };

  Error adopt(Entry &entry, const Finding &finding);

  std::string workdir;
  std::string runUuid = makeUuid();
  std::unique_ptr<Store> store;
  std::map<std::string, Finding> stored;
  std::map<std::string, std::string> known;
  std::set<std::string> fixed;
  std::map<std::string, Progress> seen;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_LEDGER_H
