//===- Review.h - Turns results into a job's checks -----------------------===//

#ifndef MISFOLD_CAMPAIGN_NIGHTLY_REVIEW_H
#define MISFOLD_CAMPAIGN_NIGHTLY_REVIEW_H

#include "campaign/bench/Compare.h"
#include "campaign/fuzz/Fuzz.h"
#include "campaign/nightly/NightlyReport.h"
#include "campaign/triage/Replay.h"

namespace misfold {

/// Adds to `report` what the store in `workdir` has for the report's batch: the
/// sum of its runs, their failures, each target, and the findings. Unless this
/// job `isShard`, it also says how many shards have saved work.
Error review(NightlyReport &report, StringRef workdir,
             ArrayRef<std::string> required, bool isShard);

/// A check for each finding that has stopped failing.
std::vector<NightlyCheck> reviewReplay(const FindingSet &findings,
                                       const CompilerReplay &replayed);

/// Warnings about a run whose passing cases have tested little.
std::vector<NightlyCheck> reviewFuzzing(StringRef step, const FuzzStats &stats);

/// A check for each kernel.
std::vector<NightlyCheck> reviewComparison(const CompareResult &comparison);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_NIGHTLY_REVIEW_H
