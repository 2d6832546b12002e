//===- Bundle.h - Saves a run's gpu cases for misfold-replay --------------===//
//
// A bundle is a folder of compiled gpu cases, for misfold-replay to run on a
// machine with a GPU. Executors save each case as they compile it, and the
// supervisor appends the verdicts.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H
#define MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/FindingTracker.h"

namespace misfold {

/// Creates an empty bundle in Plan::bundle, which must be a new or empty
/// folder.
Error createBundle(const Plan &plan);

/// Saves case `index` of the plan, which has been lowered for the gpu target.
Error saveToBundle(CompilerSet &compilers, const Plan &plan, uint64_t index,
                   const Case &source, ModuleOp lowered,
                   const Expectation &expectation);

Error recordInBundle(const Plan &plan, uint64_t index,
                     const Judgement &judgement, const FindingTracker &tracker);

/// Rewrites the manifest with the current findings. A manifest that has the
/// number of `cases` marks the bundle as complete.
Error updateBundle(const Plan &plan, const FindingTracker &tracker,
                   std::optional<int64_t> cases = {});

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_BUNDLE_H
