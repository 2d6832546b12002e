//===- Restore.h - Gathering what other jobs have stored ------------------===//

#ifndef MISFOLD_TOOLS_NIGHTLY_RESTORE_H
#define MISFOLD_TOOLS_NIGHTLY_RESTORE_H

#include "tools/Commands.h"
#include "tools/nightly/Night.h"

namespace misfold {

/// Merges into `workdir` all that the job is to start from.
Error restore(NightlyReport &report, const NightlyOptions &options,
              StringRef workdir);

/// Stores that a batch is over, so that its name cannot be used again.
Error closeBatch(StringRef batch, StringRef workdir);

/// The job that merges has only the store to learn of a shard's trouble from.
Error saveFailures(const NightlyReport &report, const Shard &shard,
                   StringRef workdir);

} // namespace misfold

#endif // MISFOLD_TOOLS_NIGHTLY_RESTORE_H
