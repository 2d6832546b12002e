//===- Recipes.h - Random recipe steps ------------------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_RECIPES_H
#define MISFOLD_GENERATORS_RECIPES_RECIPES_H

#include "core/Recipe.h"
#include "generators/Choices.h"

namespace misfold {

/// A step that must keep the meaning of any valid program.
Step drawStep(Choices &draw);

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_RECIPES_H
