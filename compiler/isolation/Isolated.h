//===- Isolated.h - Running passes in a child process ---------------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_ISOLATED_H
#define MISFOLD_COMPILER_ISOLATION_ISOLATED_H

#include "compiler/CompilerSet.h"
#include "ir/case/Case.h"

namespace misfold {

/// Runs `steps` on a copy of `module` in a child process, and parses the IR
/// that the child prints. Null if a step fails, crashes or takes over
/// `timeLimit` seconds.
OwningOpRef<ModuleOp> rewriteIsolated(CompilerSet &compilers, ModuleOp module,
                                      ArrayRef<Step> steps, double timeLimit);

/// The recipe of `testCase`, with each open step replaced by the step that it
/// picks (see Step::choose). Picking needs the IR that the earlier steps leave,
/// so those run in a child process. The result ends with the first step that
/// fails, crashes or takes over `timeLimit` seconds.
Recipe settleIsolated(CompilerSet &compilers, const Case &testCase,
                      double timeLimit);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_ISOLATED_H
