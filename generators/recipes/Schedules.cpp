//===- Schedules.cpp - The schedule steps ---------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable scheduleSteps() { return {}; }

} // namespace misfold
