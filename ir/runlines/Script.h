//===- Script.h - Parse the RUN and DEFINE directives of a lit test -------===//

#ifndef MISFOLD_IR_RUNLINES_SCRIPT_H
#define MISFOLD_IR_RUNLINES_SCRIPT_H

#include "ir/MLIR.h"

namespace misfold::lit {

/// A RUN directive with its continuation lines.
struct ScriptLine {
  int line = 0;
  /// One shell command line for each outcome of the `%if` conditions. DEFINEs
  /// are already expanded. `%%` and paths such as `%s` are not, because a path
  /// may contain spaces; TestPaths expands them after the line is split into
  /// words.
  std::vector<std::string> variants;
  /// If the directive cannot be parsed, the reason. `variants` is then empty.
  std::string obstacle;
};

std::vector<ScriptLine> readScript(StringRef text);

/// The length, including quotes, of the MLIR string literal at the start of
/// `text`, or nullopt if the literal is not closed on its line.
std::optional<size_t> stringLiteralSize(StringRef text);

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_SCRIPT_H
