//===- Definitions.h - Ops that are defined in terms of other ops ---------===//
//
// Most ops of StableHLO and PyTorch are loops over arithmetic. For such an op,
// misfold builds a function of linalg and arith ops from the op's
// specification, and evaluates that. So the op gets the evaluator's error
// bounds, its fast path and the solver for inputs. No code of a compiler takes
// part.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINITIONS_H
#define MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINITIONS_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

/// What one op computes, given its types and attributes.
struct Definition {
  /// Takes `inputs`, and returns the op's results. Null if there is a failure.
  OwningOpRef<mlir::func::FuncOp> function;
  /// The values around the op that it reads.
  SmallVector<Value> inputs;
  /// Undefined if the op is malformed, and otherwise Unsupported.
  std::optional<Failure> failure;
};

/// The names of the ops that define() takes.
std::vector<StringRef> definedOps();
bool isDefinedOp(Operation *op);
Definition define(Operation *op);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINITIONS_H
