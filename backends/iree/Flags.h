//===- Flags.h - The flags of iree-compile --------------------------------===//

#ifndef MISFOLD_BACKENDS_IREE_FLAGS_H
#define MISFOLD_BACKENDS_IREE_FLAGS_H

#include "ir/case/Recipe.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Whether `step` is one of the flags that a tuning may have. A file is not to
/// pass any other, since some name programs to run.
bool isIreeSetting(const Step &step);

Recipe drawIreeTuning(bool isForCpu, function_ref<unsigned(unsigned)> below);

/// All the flags for `module`, with the user's `own` last.
Command ireeFlags(bool isForCpu, ModuleOp module, const Recipe &tuning,
                  ArrayRef<std::string> own);

} // namespace misfold

#endif // MISFOLD_BACKENDS_IREE_FLAGS_H
