//===- Loops.cpp - The loop steps -----------------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable loopSteps() { return {}; }

} // namespace misfold
