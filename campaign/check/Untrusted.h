//===- Untrusted.h - What a file may not make misfold do ------------------===//
//
// A file that is checked names passes, and may bring a schedule. Some of those
// write files or start programs, and are taken only from the command line.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H
#define MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H

#include "compiler/Compiler.h"

namespace misfold {

/// Checks passes that a file names, as parseRecipe() takes them, and the
/// schedules that they load.
Error checkPassesOfFile(mlir::MLIRContext &context, StringRef passes);

/// Checks the transform ops of `module`.
Error checkSchedules(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H
