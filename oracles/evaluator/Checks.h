//===- Checks.h - Evaluates the check.expect_* ops of tests ---------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_CHECKS_H
#define MISFOLD_ORACLES_EVALUATOR_CHECKS_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// The outcome of one execution of a `check.expect_*` op.
struct Check {
  Operation *op;
  /// Why the expectation failed; empty if it held.
  std::string failure;
};

bool isCheck(Operation *op);

/// Evaluates `entry` in concrete mode, and returns the outcome of each
/// `check.expect_*` op that runs, in order.
std::vector<Check> evaluateChecks(ModuleOp module, StringRef entry,
                                  const Tensors &arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_CHECKS_H
