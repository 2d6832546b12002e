//===- Untrusted.h - Refuses unsafe passes from a user's file -------------===//
//
// A checked file names its own passes, and may contain a transform schedule.
// Some passes write files or start programs, so misfold accepts those only from
// the command line.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H
#define MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H

#include "compiler/CompilerSet.h"

namespace misfold {

/// Checks passes that a file names, as parseRecipe() takes them, and the
/// schedules that they load.
Error checkPassesOfFile(mlir::MLIRContext &context, StringRef passes);

/// Checks the transform ops of `module`.
Error checkSchedules(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_UNTRUSTED_H
