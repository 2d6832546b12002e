//===- Restore.h - Joins the work of nights and shards --------------------===//

#ifndef MISFOLD_CAMPAIGN_NIGHTLY_RESTORE_H
#define MISFOLD_CAMPAIGN_NIGHTLY_RESTORE_H

#include "campaign/nightly/Nightly.h"

namespace misfold {

/// The RunRecord::shard of the empty run that closeBatch() stores.
inline constexpr const char *mergeMark = "merge";

/// Merges into `workdir` what the job starts from: the `--restore` workdirs,
/// the main workdir if this job is a shard, and the shards for `--merge`.
Error restore(NightlyReport &report, const NightlyOptions &options,
              StringRef workdir);

/// Records that `batch` has been merged, so that its name cannot be used again.
Error closeBatch(const NightlyReport &report, StringRef workdir);

/// Stores a shard's broken steps. The store is the only way in which the
/// `--merge` job learns of them.
Error saveFailures(const NightlyReport &report, const Shard &shard,
                   StringRef workdir);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_NIGHTLY_RESTORE_H
