//===- Workdirs.h - Shards, and merging workdirs --------------------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_WORKDIRS_H
#define MISFOLD_CAMPAIGN_STORE_WORKDIRS_H

#include "campaign/store/Store.h"

namespace misfold {

/// One of the runs that share a campaign among machines.
struct Shard {
  /// Parses "2/4". Schedulers count from 0 or from 1, so both are accepted.
  static Expected<Shard> parse(StringRef text);
  std::string str() const { return formatv("{0}/{1}", index, count); }

  /// The shard's own seed and workdir, derived from those of the whole
  /// campaign.
  uint64_t seedFor(uint64_t seed) const;
  std::string workdirIn(StringRef workdir) const;

  unsigned index = 0, count = 1;
};

bool hasStore(StringRef workdir);

/// The `shard-*` folders in `workdir` that contain a store.
std::vector<std::string> shardsIn(StringRef workdir);

/// `workdir`, if it has a store, and its shards.
std::vector<std::string> storesIn(StringRef workdir);

/// Keeps the workdir of a shard from being removed while a run is in it.
class ShardLock {
public:
  enum Purpose : uint8_t { ToRun, ToRemove };
  /// ToRun waits for a shared lock. ToRemove tries for an exclusive lock
  /// without waiting; see isHeld().
  ShardLock(StringRef workdir, Purpose purpose);
  ShardLock(const ShardLock &) = delete;
  ~ShardLock();

  bool isHeld() const { return held; }

private:
  int file = -1;
  bool held = false;
};

/// The workdir to read: `workdir` itself, or its only shard if it has no store
/// of its own. With several shards and no store, it is an error.
Expected<std::string> resolveWorkdir(StringRef workdir);

/// Adds the runs, findings, timings and corpus of `source` to `workdir`, and
/// leaves `source` unchanged. `source` may be untrusted, so every file name is
/// computed here, and none is copied from it.
Error mergeWorkdir(StringRef source, StringRef workdir);

/// The outcome of `misfold merge`.
struct MergeResult {
  std::vector<std::string> merged;
  /// One message for each source that could not be merged.
  std::vector<std::string> errors;
  /// What the destination holds afterwards.
  size_t findings = 0, runs = 0, benchRuns = 0;
};

/// Calls mergeWorkdir() for each of `sources` and for their shards. A damaged
/// source does not stop the others.
Expected<MergeResult> mergeWorkdirs(ArrayRef<std::string> sources,
                                    StringRef workdir);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_WORKDIRS_H
