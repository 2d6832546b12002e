//===- Guards.h - Running compiled code under watch -----------------------===//

#ifndef MISFOLD_BACKENDS_CPU_GUARDS_H
#define MISFOLD_BACKENDS_CPU_GUARDS_H

#include "backends/cpu/Jit.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The functions that compiled code is to call in place of the C library's.
const Imports &guardedImports();

/// An aligned buffer is lowered to a `malloc` with padding, in which an overrun
/// would go unseen. This makes each such call one to `aligned_alloc`.
void removePadding(ModuleOp lowered);

/// Calls `code`, which was linked with guardedImports(). A misuse of memory is
/// an Undefined failure, and an element that depends on what new memory holds
/// comes back uninitialised.
Outcome runGuarded(MachineCode &code, const Signature &signature,
                   const Tensors &inputs);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_GUARDS_H
