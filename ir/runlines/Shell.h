//===- Shell.h - The shell syntax of a RUN line ---------------------------===//

#ifndef MISFOLD_IR_RUNLINES_SHELL_H
#define MISFOLD_IR_RUNLINES_SHELL_H

#include "ir/MLIR.h"

namespace misfold::lit {

struct Word {
  /// Without its quotes and escapes.
  std::string text;
  /// It has a `$variable`, a `$(command)` or backquotes, kept as written.
  bool hasVariable = false;
};

struct ShellCommand;
using Pipeline = std::vector<ShellCommand>;

struct ShellCommand {
  std::vector<Word> words;
  /// The pipelines of a command in parentheses, which has no words.
  std::vector<Pipeline> group;
  /// The files of `<`, of `>` or `>>`, and of `2>`.
  std::optional<Word> input, output, errors;
  bool appends = false;
};

/// The pipelines of `line`, in order. Any of them may run, so `&&`, `||` and
/// `;` are not told apart. `<(command)` becomes an earlier pipeline that writes
/// a file.
Expected<std::vector<Pipeline>> parseShell(StringRef line);

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_SHELL_H
