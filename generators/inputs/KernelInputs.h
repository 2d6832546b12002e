//===- KernelInputs.h - Inputs for a Triton kernel ------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H

#include "generators/inputs/MakeInputs.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// The part of makeInputs() for Triton kernels, whose pointer arguments have no
/// sizes. It evaluates the kernel on large buffers and ever smaller integers
/// until there is no undefined behaviour, and then truncates each buffer to the
/// part that the kernel accessed.
InputSearchResult makeKernelInputs(mlir::FunctionOpInterface kernel,
                                   uint64_t seed,
                                   ArrayRef<std::optional<Tensor>> given);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H
