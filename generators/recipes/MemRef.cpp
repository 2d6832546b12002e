//===- MemRef.cpp - The memref steps --------------------------------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

StepTable memrefSteps() { return {}; }

} // namespace misfold
