//===- Triage.h - From a hit to a finding ---------------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_H
#define MISFOLD_CAMPAIGN_TRIAGE_H

#include "campaign/Finding.h"
#include "campaign/Plan.h"

namespace misfold {

/// Runs case `index` again, shrinks it while it keeps the signature of
/// `hit`, and confirms its lit test with the stock tools. Shrinking ends early
/// when this process's stage is told to hurry.
Expected<Finding> triage(Compiler &compiler, const Plan &plan, uint64_t index,
                         const Judgement &hit);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_H
