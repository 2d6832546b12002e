//===- Subprocess.h - Running other programs ------------------------------===//

#ifndef MISFOLD_CORE_SUBPROCESS_H
#define MISFOLD_CORE_SUBPROCESS_H

#include "core/LLVM.h"

namespace misfold {

/// `arguments` as one line that a shell, or lit, splits back into them.
std::string shellCommand(ArrayRef<std::string> arguments);

/// How a program ended, and what it wrote.
struct ProgramResult {
  /// The exit status; negative if it died of a signal or ran out of time.
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs `arguments`, with no shell, on `input`. A program without a path is
/// looked up on PATH. It is an error only if the program could not be started.
Expected<ProgramResult> runProgram(ArrayRef<std::string> arguments,
                                   StringRef input, unsigned seconds);

/// A file that is removed when this goes out of scope.
class TemporaryFile {
public:
  static Expected<std::unique_ptr<TemporaryFile>> create(StringRef contents);
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile &) = delete;
  ~TemporaryFile();

  StringRef path() const { return name; }
  std::string read() const;

private:
  llvm::SmallString<64> name;
};

/// Replaces the file at `path` in one step, so that it is never half written.
Error writeFile(StringRef path, StringRef contents);

} // namespace misfold

#endif // MISFOLD_CORE_SUBPROCESS_H
