//===- FindingQuery.h - Selects a workdir's stored findings ---------------===//

#ifndef MISFOLD_CAMPAIGN_STORE_FINDINGQUERY_H
#define MISFOLD_CAMPAIGN_STORE_FINDINGQUERY_H

#include "campaign/store/Store.h"

namespace misfold {

/// A finding must meet every condition that is set.
struct FindingFilter {
  std::vector<std::string> statuses, verdicts, targets;
  /// Part of the pass, pattern, op or variant, in any case.
  std::string text;
  /// The earliest time at which it may have first been seen.
  std::optional<std::time_t> since;
  bool isLastRun = false, isNotLastRun = false;
};

struct FindingQuery {
  std::string workdir = defaultWorkdir;
  /// Prefixes of ids. If there are any, the filter is not used.
  std::vector<std::string> ids;
  FindingFilter filter;
};

/// An open store, and the findings in it that a query has selected.
struct FindingSet {
  std::string workdir;
  std::unique_ptr<Store> store;
  /// Ordered by Status, and then the most recently discovered first.
  std::vector<StoredFinding> records;

  /// It is an error if the workdir has no store.
  static Expected<FindingSet> open(const FindingQuery &query,
                                   bool isForWriting = false);
};

/// Gives `finding` the status `ignored`, with `reason` as its note.
Error ignoreFinding(Store &store, Finding &finding, StringRef reason);
/// Undoes ignoreFinding().
Error unignoreFinding(Store &store, Finding &finding);

/// The path of the finding's test. If the file has been deleted from `workdir`,
/// it is written again from the store.
std::string restoreTestFile(const Finding &finding, StringRef workdir);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_STORE_FINDINGQUERY_H
