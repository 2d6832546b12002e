//===- Workdir.h - The stored findings, as the user picks them ------------===//

#ifndef MISFOLD_TOOLS_FINDINGS_WORKDIR_H
#define MISFOLD_TOOLS_FINDINGS_WORKDIR_H

#include "campaign/store/Store.h"
#include "tools/Options.h"

namespace misfold {

struct Workdir {
  std::unique_ptr<Store> store;
  /// Those that fail a run come first; then the latest to appear.
  std::vector<StoredFinding> records;

  /// Opens an existing workdir, and keeps the records that the ids name; or
  /// with no ids, those that pass the filter.
  static Expected<Workdir> open(const FindingsOptions &options,
                                bool isForWriting = false);

  /// The object of `--json`, with `findings` in it.
  Expected<json::Value> summary(json::Array findings) const;
};

json::Object describe(const StoredFinding &record, StringRef workdir);

/// A unified diff of the IR before and after the culprit; empty if either is
/// missing.
Expected<std::string> diffOf(const Judgement &judgement);

} // namespace misfold

#endif // MISFOLD_TOOLS_FINDINGS_WORKDIR_H
