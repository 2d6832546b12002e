//===- HighIndices.h - Indices that span a large table ----------*- C++ -*-===//

#ifndef MISFOLD_GENERATORS_INPUTS_HIGHINDICES_H
#define MISFOLD_GENERATORS_INPUTS_HIGHINDICES_H

#include "generators/engine/Choices.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// Most inputs have small integers, which would never reach the rows of a large
/// table that a narrow index gets wrong. Returns `inputs` with integer tensors
/// that span the longest dimension of the largest one, as far as `isValid`
/// accepts. Nothing if there is no such table, or it accepts none. Argument `i`
/// keeps its value if `isFixed(i)`.
std::optional<Tensors>
withHighIndices(const Tensors &inputs, Random &random,
                function_ref<bool(size_t)> isFixed,
                function_ref<bool(const Tensors &)> isValid);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_HIGHINDICES_H
