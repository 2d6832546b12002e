//===- Store.h - The workdir's SQLite file --------------------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_H
#define MISFOLD_CAMPAIGN_STORE_H

#include "campaign/Finding.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace misfold {

struct RunRecord {
  std::string uuid;
  uint64_t seed = 0;
  double seconds = 0;
  int64_t cases = 0;
  /// The count of each verdict, as JSON.
  std::string verdicts;
};

/// How often one run met one finding.
struct Sighting {
  std::string signature;
  int64_t hits = 0;
  double firstSeenSeconds = 0;
};

/// Runs, findings and sightings. Only the supervisor opens it.
class Store {
public:
  /// Creates the file or brings its schema up to date.
  static Expected<std::unique_ptr<Store>> open(StringRef path);
  explicit Store(StringRef path);
  ~Store();

  /// Adds or replaces the run and its sightings, all or nothing.
  Error saveRun(const RunRecord &run, ArrayRef<Sighting> sightings);
  /// Adds or replaces the finding with this one's signature.
  Error saveFinding(const Finding &finding);
  Expected<std::vector<Finding>> findings();

private:
  Error guarded(function_ref<void()> action) const;

  std::string path;
  std::unique_ptr<SQLite::Database> database;
};

/// A random UUID, version 4.
std::string makeUuid();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_H
