//===- Lowering.h - From tensors to the LLVM dialect ----------------------===//

#ifndef MISFOLD_BACKENDS_CPU_LOWERING_H
#define MISFOLD_BACKENDS_CPU_LOWERING_H

#include "ir/case/Recipe.h"

namespace misfold {

Recipe cpuLowering(ModuleOp module, const Recipe &tuning);

/// Whether `module` is free of the ops that the lowering is known to leave.
bool canBeLoweredForCpu(ModuleOp module);

/// LLVM's level and features, and options for passes of the lowering. `below`
/// is as for Target::drawTuning.
Recipe drawCpuTuning(function_ref<unsigned(unsigned)> below);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_LOWERING_H
