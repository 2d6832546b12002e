//===- Flags.h - The flags of iree-compile --------------------------------===//

#ifndef MISFOLD_BACKENDS_IREE_FLAGS_H
#define MISFOLD_BACKENDS_IREE_FLAGS_H

#include "ir/case/Recipe.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Whether `step` is a flag of `iree-compile` that a tuning may set. Tunings
/// come from files, so other flags are refused: some name programs to run.
bool isIreeSetting(const Step &step);

Recipe drawIreeTuning(bool isForCpu, function_ref<unsigned(unsigned)> below);

/// The flags with which to compile `module`. The user's `own` flags come last,
/// and override the others.
Command ireeFlags(bool isForCpu, ModuleOp module, const Recipe &tuning,
                  ArrayRef<std::string> own);

} // namespace misfold

#endif // MISFOLD_BACKENDS_IREE_FLAGS_H
