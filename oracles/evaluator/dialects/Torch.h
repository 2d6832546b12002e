//===- Torch.h - The operands of torch's ops ------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H

#include "oracles/evaluator/dialects/Foreign.h"

namespace misfold {

bool isNone(Value value);

/// The values that `list` has been constructed from.
ValueRange elementsOf(Machine &m, Value list);

/// A dimension below `rank`. A negative one counts from the end.
size_t dimensionOf(Machine &m, int64_t dimension, size_t rank);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TORCH_H
