//===- KernelInputs.h - Inputs for a Triton kernel ------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H

#include "generators/inputs/MakeInputs.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

/// makeInputs(), where nothing says how large a pointer's buffer is. It is run
/// on ever smaller integers until it is defined, and its buffers are then cut
/// to what it reaches.
MadeInputs makeKernelInputs(mlir::FunctionOpInterface kernel, uint64_t seed,
                            ArrayRef<std::optional<Tensor>> given);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_KERNELINPUTS_H
