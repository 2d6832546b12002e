//===- Tosa.cpp - The tosa steps ------------------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable tosaSteps() { return {}; }

} // namespace misfold
