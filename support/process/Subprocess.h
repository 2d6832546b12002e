//===- Subprocess.h - Running other programs ------------------------------===//

#ifndef MISFOLD_SUPPORT_PROCESS_SUBPROCESS_H
#define MISFOLD_SUPPORT_PROCESS_SUBPROCESS_H

#include "support/LLVM.h"

namespace misfold {

using Command = std::vector<std::string>;

/// `arguments` as one line that a shell, or lit, splits back into them.
std::string shellCommand(ArrayRef<std::string> arguments);

/// The words of such a line. Nothing in it is expanded.
Command splitCommand(StringRef line);

inline constexpr size_t maxOutputBytes = size_t(64) << 20;

struct RunOptions {
  /// CPU time. A program that only waits is given three times as long.
  double seconds = 60;
  /// What it may allocate; 0 for no limit.
  unsigned megabytes = 4096;
  /// Its standard output is a terminal, to which LLVM writes with no buffer.
  /// What it printed before a crash is then not lost.
  bool isUnbuffered = false;
  /// What it writes to its standard error counts as output.
  bool mergesErrors = false;
};

/// How a program ended, and what it wrote.
struct ProgramResult {
  /// The exit status; or minus the signal that it died of.
  int status = 0;
  std::string output;
  /// Only the start, if there was much.
  std::string errors;
  bool timedOut = false;

  /// The first error that it printed, without its location.
  std::string complaint() const;
};

/// Runs `arguments`, with no shell, on `input`. A program without a path is
/// looked up on PATH. It is killed if it writes over 64 MB, and whatever it has
/// started is killed when it ends. It is an error only if the program could not
/// be started.
Expected<ProgramResult> runProgram(ArrayRef<std::string> arguments,
                                   StringRef input, const RunOptions &options);

} // namespace misfold

#endif // MISFOLD_SUPPORT_PROCESS_SUBPROCESS_H
