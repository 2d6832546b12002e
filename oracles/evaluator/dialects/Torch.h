//===- Torch.h - Reads the operands of torch ops --------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H

#include "oracles/evaluator/dialects/Foreign.h"

namespace misfold {

bool isNone(Value value);

/// The operands of the `torch.prim.ListConstruct` that defines `list`.
ValueRange elementsOf(Machine &m, Value list);

/// Normalises `dimension` to [0, rank); a negative one counts from the end. One
/// that is out of range is undefined behaviour.
size_t dimensionOf(Machine &m, int64_t dimension, size_t rank);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H
