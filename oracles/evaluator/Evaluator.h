//===- Evaluator.h - The naive evaluator ----------------------------------===//
//
// The only judge of what a program means. It takes each op from its
// definition, and calls no folder, decomposition or lowering.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
#define MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H

#include "core/Judgement.h"
#include "values/Profile.h"

namespace misfold {

/// What every correct implementation of `entry` gives under `profile`: exact
/// elements, or bounds. A failure is Undefined, Unsupported or Inconclusive.
Outcome evaluateExpected(ModuleOp module, StringRef entry,
                         const Tensors &arguments, const Profile &profile);

/// What one plain implementation gives, as if the function had been run.
Outcome evaluateConcrete(ModuleOp module, StringRef entry,
                         const Tensors &arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
