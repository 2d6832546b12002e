//===- Git.cpp - Running git ----------------------------------------------===//

#include "support/process/Git.h"

namespace misfold {

/// Checking out another commit of a large repository takes minutes.
static constexpr double gitSeconds = 1800;

Expected<std::string> runGit(Command arguments) {
  arguments.insert(arguments.begin(), "git");
  Expected<ProgramResult> result =
      runProgram(arguments, "", {gitSeconds, /*megabytes=*/0});
  if (!result)
    return result.takeError();
  if (result->status != 0)
    return makeError(shellCommand(arguments) + ": " +
                     StringRef(result->errors).trim());
  return StringRef(result->output).rtrim('\n').str();
}

Expected<std::string> resolveCommit(StringRef revision) {
  if (Error error = runGit({"rev-parse", "--git-dir"}).takeError())
    return error;
  if (auto hash = llvm::expectedToOptional(
          runGit({"rev-parse", "--verify", "--end-of-options",
                  revision.str() + "^{commit}"})))
    return *hash;
  return makeError("the repository has no commit '" + revision + "'");
}

} // namespace misfold
