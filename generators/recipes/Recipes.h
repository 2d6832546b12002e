//===- Recipes.h - Random recipe steps ------------------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_RECIPES_H
#define MISFOLD_GENERATORS_RECIPES_RECIPES_H

#include "generators/Generator.h"

namespace misfold {

/// A step that must keep the meaning of any valid program.
Step drawStep(Choices &draw, const Omissions &omitted);

/// All that drawStep() may give. In Omissions, each goes by its pipeline
/// element.
Recipe allSteps();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_RECIPES_H
