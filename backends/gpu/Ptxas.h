//===- Ptxas.h - Having NVIDIA's assembler check PTX ----------------------===//

#ifndef MISFOLD_BACKENDS_GPU_PTXAS_H
#define MISFOLD_BACKENDS_GPU_PTXAS_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The PTX of each `gpu.binary` in `lowered`.
std::vector<std::string> ptxOf(ModuleOp lowered);

/// InvalidIR if the `ptxas` at that path rejects one of `modules`. Unsupported
/// if it is only too old for them, or they are too large for a GPU. An error
/// means that it could not be run.
Expected<std::optional<Failure>> assemble(StringRef ptxas,
                                          ArrayRef<std::string> modules);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_PTXAS_H
