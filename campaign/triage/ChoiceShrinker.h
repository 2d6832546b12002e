//===- ChoiceShrinker.h - Shrinks a case by editing its choices -----------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H
#define MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H

#include "campaign/fuzz/Plan.h"
#include "oracles/shrink/Shrink.h"

namespace misfold {

/// Removes records from the case's choices and lowers their bytes, as long as
/// the regenerated case still fails and is no larger. The generator keeps
/// sizes, ranks and types consistent, so this can shrink them all over the
/// program at once.
Case shrinkChoices(mlir::MLIRContext &context, const Plan &plan,
                   const CaseSpec &spec, const ShrinkCallbacks &goal);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H
