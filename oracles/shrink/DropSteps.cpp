//===- DropSteps.cpp - Drop recipe steps and their options ----------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

void dropSteps(Reduction &r) {
  for (Recipe *steps : {&r.testCase.recipe, &r.testCase.tuning}) {
    Recipe kept;
    for (const Step &step : *steps)
      if (!r.take())
        kept.push_back(step);
    *steps = std::move(kept);
  }
}

void dropOptions(Reduction &r) {
  for (Step &step : r.testCase.recipe)
    if (!step.options.empty() && r.take())
      step.options.clear();
}

} // namespace misfold
