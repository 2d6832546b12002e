//===- Store.h - The workdir's SQLite file --------------------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_H
#define MISFOLD_CAMPAIGN_STORE_H

#include "campaign/Finding.h"
#include "oracles/perf/Timing.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace misfold {

struct RunRecord {
  std::string uuid;
  uint64_t seed = 0;
  double seconds = 0;
  int64_t cases = 0;
  /// As JSON: the count of each verdict, and the patterns that fired or did
  /// not.
  std::string verdicts, patterns;
  /// Set by the store, in ISO 8601.
  std::string started;
};

/// How often one run met one finding.
struct Sighting {
  /// Finding::key()
  std::string finding;
  int64_t hits = 0;
  double firstSeenSeconds = 0;
};

/// A finding, and its sightings summed up.
struct Record {
  Finding finding;
  int64_t hits = 0;
  /// When the first and the last run that met it were started.
  std::string firstSeen, lastSeen;
  /// How far into the first that was.
  double firstSeenSeconds = 0;
  /// That of `fuzz`, or that of `bench`.
  bool isInLastRun = false;
  /// When saveStatus() last changed its status; or empty.
  std::string statusSet;
};

std::string storePath(StringRef workdir);

/// Runs, findings, sightings and timings. No executor opens it.
class Store {
public:
  /// Creates the file or brings its schema up to date.
  static Expected<std::unique_ptr<Store>> open(StringRef path);
  explicit Store(StringRef path);
  ~Store();

  /// Adds or replaces the run and its sightings, all or nothing.
  Error saveRun(const RunRecord &run, ArrayRef<Sighting> sightings);
  /// Adds or replaces the finding with this one's key. One that is ignored
  /// stays so.
  Error saveFinding(const Finding &finding);
  /// Stores what a person or a replay has said of a finding.
  Error saveStatus(const Finding &finding);
  /// In order of their keys.
  Expected<std::vector<Record>> records();
  /// Those of `fuzz`, the oldest first.
  Expected<std::vector<RunRecord>> runs();

  /// Adds the run, all or nothing. If it has no start, that is set to now.
  Error saveBenchRun(BenchRun &run, ArrayRef<Sighting> sightings);
  /// The oldest first, and with no Timing::ir.
  Expected<std::vector<BenchRun>> benchRuns();
  /// Empty if there is none with that hash.
  Expected<std::string> loweredIR(const std::string &hash);

private:
  Error guarded(function_ref<void()> action) const;
  void addSightings(const std::string &run, ArrayRef<Sighting> sightings);

  std::string path;
  std::unique_ptr<SQLite::Database> database;
};

/// A random UUID, version 4.
std::string makeUuid();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_H
