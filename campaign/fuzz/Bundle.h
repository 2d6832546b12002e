//===- Bundle.h - Saving the gpu cases of a run ---------------------------===//
//
// The executors save each case as they compile it, and the supervisor records
// the verdicts. misfold-replay reads the result.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H
#define MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/FindingTracker.h"

namespace misfold {

/// Makes the plan's bundle, in a folder that must hold nothing yet.
Error createBundle(const Plan &plan);

/// Saves case `index` of the plan, which has been lowered for the gpu target.
Error saveToBundle(Compiler &compiler, const Plan &plan, uint64_t index,
                   const Case &source, ModuleOp lowered,
                   const Expectation &expectation);

Error recordInBundle(const Plan &plan, uint64_t index,
                     const Judgement &judgement, const FindingTracker &tracker);

/// Brings the bundle's list of findings up to date. Giving the number of its
/// `cases` marks it finished.
Error updateBundle(const Plan &plan, const FindingTracker &tracker,
                   std::optional<int64_t> cases = {});

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H
