//===- EmptySlices.h - Inputs for sparse tensors --------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_EMPTYSLICES_H
#define MISFOLD_GENERATORS_INPUTS_EMPTYSLICES_H

#include "generators/engine/Choices.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// Most inputs have few zeros, and so never reach a sparse kernel's code for an
/// empty row, or tell a position from a coordinate. Returns `inputs` with zeros
/// in whole slices along each dimension, and in some other elements, of the
/// integer tensors. Argument `i` keeps its value if `isFixed(i)`.
Tensors withEmptySlices(Tensors inputs, Random &random,
                        function_ref<bool(size_t)> isFixed);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_EMPTYSLICES_H
