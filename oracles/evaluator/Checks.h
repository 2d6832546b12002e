//===- Checks.h - The expectations in IREE's tests ------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_CHECKS_H
#define MISFOLD_ORACLES_EVALUATOR_CHECKS_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// One run of a `check.expect_*` op.
struct Check {
  Operation *op;
  /// Why it is not met; empty if it is.
  std::string failure;
};

bool isCheck(Operation *op);

/// Those that `entry` reaches, on the values of evaluateConcrete().
std::vector<Check> evaluateChecks(ModuleOp module, StringRef entry,
                                  const Tensors &arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_CHECKS_H
