//===- Lowering.h - The GPU pipeline from tensors to PTX ------------------===//

#ifndef MISFOLD_BACKENDS_GPU_LOWERING_H
#define MISFOLD_BACKENDS_GPU_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

/// The steps that take `module` to host code in the LLVM dialect, and a
/// `gpu.binary` of PTX for each kernel.
Recipe gpuLowering(ModuleOp module, const Recipe &tuning);

/// Whether lowering `module` will produce at least one kernel: the module is on
/// tensors, and a returned value depends on an op that becomes a parallel loop.
/// Views, copies and scalar ops stay on the host.
bool lowersToKernel(ModuleOp module);

/// Draws a random tuning: tile sizes, a loop mapping policy, a chip, an
/// optimisation level, and sometimes optional passes. `below(n)` draws a number
/// from 0 to n - 1.
Recipe drawGpuTuning(function_ref<unsigned(unsigned)> below);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_LOWERING_H
