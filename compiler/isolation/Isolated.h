//===- Isolated.h - Rewriting IR without risk to this process -------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_ISOLATED_H
#define MISFOLD_COMPILER_ISOLATION_ISOLATED_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"

namespace misfold {

/// What `steps` make of `module` in a child process, read back from its text.
/// Null if a step fails, crashes or takes over `timeLimit` seconds.
OwningOpRef<ModuleOp> rewriteIsolated(Compiler &compiler, ModuleOp module,
                                      ArrayRef<Step> steps, double timeLimit);

/// The recipe of `testCase` with its open steps settled, each on what those
/// before it have made of the program in a child process. It ends with the
/// first step that fails, crashes or takes over `timeLimit` seconds.
Recipe settleIsolated(Compiler &compiler, const Case &testCase,
                      double timeLimit);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_ISOLATED_H
