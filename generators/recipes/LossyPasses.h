//===- LossyPasses.h - Passes that are meant to lose precision ------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
#define MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H

#include "ir/case/Recipe.h"

namespace misfold {

/// What `step` may lose, if it is a stock pass whose purpose is to approximate,
/// narrow or reassociate. Random recipes draw these only where they lose
/// nothing.
Profile lossOf(const Step &step);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
