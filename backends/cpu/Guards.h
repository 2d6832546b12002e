//===- Guards.h - Run compiled code with memory checks --------------------===//

#ifndef MISFOLD_BACKENDS_CPU_GUARDS_H
#define MISFOLD_BACKENDS_CPU_GUARDS_H

#include "backends/cpu/Jit.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// Replacements for malloc, aligned_alloc, calloc and free that allocate from a
/// GuardedHeap. Link compiled code against them before calling runGuarded().
const Imports &guardedImports();

/// MLIR lowers an aligned `memref.alloc` to a `malloc` with extra padding, and
/// an overrun into that padding would go undetected. Replaces each such
/// `malloc` in `lowered` with an `aligned_alloc` of the exact size.
void removePadding(ModuleOp lowered);

/// Runs `code`, which must be linked with guardedImports(), on `inputs`. An
/// out-of-bounds access, a use after free or a bad free gives an Undefined
/// failure. A result element that depends on the contents of freshly allocated
/// memory is returned as Uninitialised.
Outcome runGuarded(MachineCode &code, const Signature &signature,
                   const Tensors &inputs);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_GUARDS_H
