//===- LossyPasses.h - Passes that are meant to lose precision ------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
#define MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H

#include "core/Recipe.h"

namespace misfold {

/// What `step` may lose, if it is a stock pass whose purpose is to approximate
/// or to narrow. Random recipes never draw these, but users' files have them.
Profile lossOf(const Step &step);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_LOSSYPASSES_H
