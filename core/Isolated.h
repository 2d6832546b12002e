//===- Isolated.h - Rewriting IR without risk to this process -------------===//

#ifndef MISFOLD_CORE_ISOLATED_H
#define MISFOLD_CORE_ISOLATED_H

#include "core/Compiler.h"

namespace misfold {

/// What `steps` make of `module` in a child process, read back from its text.
/// Null if a step fails, crashes or takes over `timeLimit` seconds.
OwningOpRef<ModuleOp> rewriteIsolated(Compiler &compiler, ModuleOp module,
                                      ArrayRef<Step> steps, double timeLimit);

} // namespace misfold

#endif // MISFOLD_CORE_ISOLATED_H
