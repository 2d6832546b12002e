//===- ChoiceShrinker.h - Shrinking a case through its choices ------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H
#define MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H

#include "campaign/fuzz/Plan.h"
#include "oracles/shrink/Shrink.h"

namespace misfold {

/// Drops records and lowers bytes while the case still fails and gets no
/// larger. Sizes, ranks and types shrink consistently this way, since the
/// generator keeps them so.
Case shrinkChoices(mlir::MLIRContext &context, const Plan &plan,
                   const CaseSpec &draw, const ShrinkGoal &goal);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_CHOICESHRINKER_H
