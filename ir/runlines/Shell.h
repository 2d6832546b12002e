//===- Shell.h - Parse the shell syntax of a RUN line ---------------------===//

#ifndef MISFOLD_IR_RUNLINES_SHELL_H
#define MISFOLD_IR_RUNLINES_SHELL_H

#include "ir/MLIR.h"

namespace misfold::lit {

struct Word {
  /// The word with its quotes and escapes removed.
  std::string text;
  /// Whether the word has a `$variable`, a `$(command)` or backquotes. These
  /// stay unexpanded in `text`.
  bool hasVariable = false;
};

struct ShellCommand;
using Pipeline = std::vector<ShellCommand>;

struct ShellCommand {
  std::vector<Word> words;
  /// For a subshell in parentheses, its pipelines; `words` is then empty.
  std::vector<Pipeline> group;
  /// The targets of `<`, of `>` or `>>`, and of `2>`, respectively.
  std::optional<Word> input, output, errors;
  bool appends = false;
};

/// Parses `line` into its pipelines, in order. `&&`, `||` and `;` are treated
/// alike, since any of the pipelines may run. A process substitution
/// `<(command)` becomes an earlier pipeline that writes a made-up file.
Expected<std::vector<Pipeline>> parseShell(StringRef line);

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_SHELL_H
