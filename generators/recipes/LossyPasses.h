//===- LossyPasses.h - Passes that are meant to lose precision ------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
#define MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H

#include "ir/case/Recipe.h"

namespace misfold {

/// The precision that `step` is allowed to lose, if it is a stock pass whose
/// purpose is to approximate, narrow or reassociate. Random recipes use these
/// passes only with options and IR for which they lose nothing.
Profile precisionLossOf(const Step &step);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
