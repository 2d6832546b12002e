//===- Invocation.h - Calling a lowered function --------------------------===//

#ifndef MISFOLD_BACKENDS_CPU_INVOCATION_H
#define MISFOLD_BACKENDS_CPU_INVOCATION_H

#include "core/Judgement.h"

namespace misfold {

/// The wrapper that MLIR's execution engine makes for each function. It takes
/// the address of each argument, and then that of the results.
using PackedFunction = void (*)(void **);

/// Whether invoke() can pass or return a value of `type`.
bool canPass(Type type);

/// Calls `function`, which was lowered from one of `type` with its tensors as
/// memrefs of the identity layout.
Tensors invoke(PackedFunction function, mlir::FunctionType type,
               const Tensors &arguments);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_INVOCATION_H
