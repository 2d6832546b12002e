//===- Lowering.h - The CPU pipeline from tensors to the LLVM dialect -----===//

#ifndef MISFOLD_BACKENDS_CPU_LOWERING_H
#define MISFOLD_BACKENDS_CPU_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

/// The steps that lower `module` to the LLVM dialect. A pass that `tuning`
/// names gets its options from there.
Recipe cpuLowering(ModuleOp module, const Recipe &tuning);

/// False if `module` has an op that the stock passes are known not to lower.
bool canBeLoweredForCpu(ModuleOp module);

/// Draws a random tuning: LLVM's optimisation level, CPU features to disable,
/// and options for the lowering passes. `below(n)` draws a number from 0 to n -
/// 1.
Recipe drawCpuTuning(function_ref<unsigned(unsigned)> below);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_LOWERING_H
