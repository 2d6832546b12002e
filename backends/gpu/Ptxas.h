//===- Ptxas.h - Validate PTX with NVIDIA's assembler ---------------------===//

#ifndef MISFOLD_BACKENDS_GPU_PTXAS_H
#define MISFOLD_BACKENDS_GPU_PTXAS_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The PTX of each `gpu.binary` in `lowered`.
std::vector<std::string> ptxOf(ModuleOp lowered);

/// Runs the assembler at the path `ptxas` on `modules`, and returns nullopt if
/// it accepts them all. A rejection is an InvalidIR failure, unless ptxas is
/// too old for the PTX or the PTX exceeds a GPU's resources, which is
/// Unsupported. An error means that ptxas could not be run.
Expected<std::optional<Failure>> assemble(StringRef ptxas,
                                          ArrayRef<std::string> modules);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_PTXAS_H
