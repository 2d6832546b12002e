//===- Affine.h - Affine expressions --------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_AFFINE_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_AFFINE_H

#include "oracles/evaluator/Machine.h"

#include "mlir/IR/AffineMap.h"

namespace misfold {

/// Evaluates `map`. `operands` holds its dimensions, followed by its symbols.
SmallVector<int64_t> applyMap(Machine &m, mlir::AffineMap map,
                              Indices operands);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_AFFINE_H
