//===- Store.h - The workdir's SQLite file --------------------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_STORE_H
#define MISFOLD_CAMPAIGN_STORE_STORE_H

#include "campaign/store/RunRecord.h"
#include "campaign/triage/Finding.h"
#include "oracles/perf/Timing.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace misfold {

/// How often one run hit one finding.
struct Sighting {
  /// Finding::key()
  std::string finding;
  int64_t hits = 0;
  double firstSeenSeconds = 0;
};

/// A finding, and its sightings summed up.
struct StoredFinding {
  Finding finding;
  int64_t hits = 0;
  /// The start times of the first and the last run that hit the finding. Here
  /// and below, a batch counts as one run.
  std::string firstSeen, lastSeen;
  /// How many seconds into the first run it was hit.
  double firstSeenSeconds = 0;
  /// It was hit by the latest `fuzz` run or the latest `bench` run.
  bool isInLastRun = false;
  /// When saveStatus() last set its status; or empty.
  std::string statusSet;
  /// The `--label` of the first run that hit the finding.
  std::string firstLabel;
};

/// The version of the format that this misfold writes.
extern const int storeFormat;

std::string storePath(StringRef workdir);

/// The database of runs, findings, sightings and timings. Executors never open
/// it.
class Store {
public:
  /// Creates the file or brings its schema up to date.
  static Expected<std::unique_ptr<Store>> open(StringRef path);
  /// Like open(), for the store of `workdir`. Creates the workdir too.
  static Expected<std::unique_ptr<Store>> inWorkdir(StringRef workdir);
  /// Loads an existing file into memory. The file may be read-only or in an
  /// older format, and is not changed.
  static Expected<std::unique_ptr<Store>> read(StringRef path);
  explicit Store(StringRef path);
  ~Store();

  /// Adds or replaces the run and its sightings, all or nothing.
  Error saveRun(const RunRecord &run, ArrayRef<Sighting> sightings);
  /// Adds the finding, or replaces the one with the same key. An `ignored`
  /// status is kept.
  Error saveFinding(const Finding &finding);
  /// Stores the status, note and `wasFixed` that a user or a replay has set.
  Error saveStatus(const Finding &finding);
  /// Stores `introducedBy` and `fixedBy`.
  Error saveBisection(const Finding &finding);
  Expected<std::optional<Finding>> find(const std::string &key);
  /// In order of their keys.
  Expected<std::vector<StoredFinding>> records();
  /// The runs of `fuzz`, oldest first, with the runs of each batch adjacent.
  Expected<std::vector<RunRecord>> runs();

  /// Adds the run, all or nothing. If it has no start, that is set to now.
  Error saveBenchRun(BenchRun &run, ArrayRef<Sighting> sightings);
  /// The oldest first, and with no Timing::ir.
  Expected<std::vector<BenchRun>> benchRuns();
  /// Stores Timing::accepted, for a timing of the run with this UUID.
  Error saveAcceptance(const std::string &run, const Timing &timing);
  /// Empty if there is none with that hash.
  Expected<std::string> loweredIR(const std::string &hash);

  /// Adds the contents of `other`, in one transaction. Of two findings with one
  /// key, it keeps the one that a user last ignored or un-ignored; else the one
  /// whose status changed last; and else the one with the better test.
  Error merge(Store &other);

private:
  Error guarded(function_ref<void()> action) const;
  void addSightings(const std::string &run, ArrayRef<Sighting> sightings);

  std::string path;
  std::unique_ptr<SQLite::Database> database;
};

/// A random UUID, version 4.
std::string makeUuid();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_STORE_H
