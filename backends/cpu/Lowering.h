//===- Lowering.h - From tensors to the LLVM dialect ----------------------===//

#ifndef MISFOLD_BACKENDS_CPU_LOWERING_H
#define MISFOLD_BACKENDS_CPU_LOWERING_H

#include "core/Recipe.h"

namespace misfold {

/// The plainest steps that take `module` to the LLVM dialect.
Recipe cpuLowering(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_LOWERING_H
