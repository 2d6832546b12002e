//===- MLProgram.h - The globals of ml_program ------------------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_MLPROGRAM_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_MLPROGRAM_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

namespace misfold {

/// The current contents of `global`; a scalar is an array of rank 0.
Array contentsOf(Machine &m, mlir::ml_program::GlobalOp global);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_MLPROGRAM_H
