//===- Vector.cpp - The vector steps --------------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable vectorSteps() { return {}; }

} // namespace misfold
