//===- CheckFiles.h - A whole run of misfold check ------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_CHECKFILES_H
#define MISFOLD_CAMPAIGN_CHECK_CHECKFILES_H

#include "campaign/JudgeOptions.h"
#include "campaign/check/CheckResult.h"
#include "campaign/store/RunRecord.h"
#include "campaign/triage/Regressions.h"

namespace misfold {

struct CheckOptions {
  /// Files and folders.
  std::vector<std::string> files;
  Selection selection;
  JudgeOptions judge;
  KnownOptions known;
  std::optional<unsigned> jobs;
  bool allowsUnjudged = false;
};

struct CheckSummary {
  std::vector<CheckResult> results;
  /// One result for each piece of code that the passes may change and that no
  /// target judged.
  std::vector<CheckResult> unjudged;
  std::map<std::string, VerdictCounts> countsByTarget;
  /// There is a finding that is not upstream's.
  bool hasFinding = false;
  bool hasBadInput = false;
  CommandStatus status;
};

/// Receives each result as it comes, in file order. `hasSeveralRuns` is set if
/// the file is checked with more than one list of passes.
using OnCheckResult =
    function_ref<void(const CheckResult &, bool hasSeveralRuns)>;

/// A file that cannot be read is reported with printError(), and does not stop
/// the others.
Expected<CheckSummary> checkFiles(const CheckOptions &options,
                                  OnCheckResult onResult);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_CHECKFILES_H
