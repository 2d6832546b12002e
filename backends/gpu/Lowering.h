//===- Lowering.h - From tensors to PTX -----------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_LOWERING_H
#define MISFOLD_BACKENDS_GPU_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

/// The steps that take `module` to host code in the LLVM dialect, and a
/// `gpu.binary` of PTX for each kernel.
Recipe gpuLowering(ModuleOp module, const Recipe &tuning);

/// Whether `module`, which is on tensors, computes a result by a parallel loop.
/// Views, copies and scalars stay on the host.
bool hasKernelToBe(ModuleOp module);

/// Tile sizes, a mapping policy, a chip, an optimisation level, and perhaps
/// optional passes. `below` is as for Target::drawTuning.
Recipe drawGpuTuning(function_ref<unsigned(unsigned)> below);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_LOWERING_H
