//===- Arithmetic.cpp - The arithmetic steps ------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable arithmeticSteps() { return {}; }

} // namespace misfold
