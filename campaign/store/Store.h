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

/// How often one run met one finding.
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
  /// When the first and the last run that met it were started. Here and below,
  /// a batch counts as one run.
  std::string firstSeen, lastSeen;
  /// How far into the first that was.
  double firstSeenSeconds = 0;
  /// That of `fuzz`, or that of `bench`.
  bool isInLastRun = false;
  /// When saveStatus() last set its status; or empty.
  std::string statusSet;
};

/// The version of the format that this misfold writes.
extern const int storeFormat;

std::string storePath(StringRef workdir);

/// Runs, findings, sightings and timings. No executor opens it.
class Store {
public:
  /// Creates the file or brings its schema up to date.
  static Expected<std::unique_ptr<Store>> open(StringRef path);
  /// The same for that of `workdir`, which is created too.
  static Expected<std::unique_ptr<Store>> inWorkdir(StringRef workdir);
  /// A copy in memory of an existing file, which may be read-only or older.
  static Expected<std::unique_ptr<Store>> read(StringRef path);
  explicit Store(StringRef path);
  ~Store();

  /// Adds or replaces the run and its sightings, all or nothing.
  Error saveRun(const RunRecord &run, ArrayRef<Sighting> sightings);
  /// Adds or replaces the finding with this one's key. One that is ignored
  /// stays so.
  Error saveFinding(const Finding &finding);
  /// Stores what a person or a replay has said of a finding.
  Error saveStatus(const Finding &finding);
  Expected<std::optional<Finding>> find(const std::string &key);
  /// In order of their keys.
  Expected<std::vector<StoredFinding>> records();
  /// Those of `fuzz`, the oldest first, with those of a batch together.
  Expected<std::vector<RunRecord>> runs();

  /// Adds the run, all or nothing. If it has no start, that is set to now.
  Error saveBenchRun(BenchRun &run, ArrayRef<Sighting> sightings);
  /// The oldest first, and with no Timing::ir.
  Expected<std::vector<BenchRun>> benchRuns();
  /// Empty if there is none with that hash.
  Expected<std::string> loweredIR(const std::string &hash);

  /// Adds what `other` has, all or nothing. Of two findings with one key, it
  /// keeps that which a person has last ignored or taken back; else that whose
  /// status has last changed; and else that with the better test.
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
