//===- Git.h - Running git ------------------------------------------------===//

#ifndef MISFOLD_SUPPORT_PROCESS_GIT_H
#define MISFOLD_SUPPORT_PROCESS_GIT_H

#include "support/process/Subprocess.h"

namespace misfold {

/// Runs git with `arguments` in the current folder, and returns its output
/// without the last line break. An exit status other than 0 is an error.
Expected<std::string> runGit(Command arguments);

/// The hash of the commit that `revision` names.
Expected<std::string> resolveCommit(StringRef revision);

} // namespace misfold

#endif // MISFOLD_SUPPORT_PROCESS_GIT_H
