//===- Script.h - The directives of a lit test ----------------------------===//

#ifndef MISFOLD_IR_RUNLINES_SCRIPT_H
#define MISFOLD_IR_RUNLINES_SCRIPT_H

#include "ir/MLIR.h"

namespace misfold::lit {

/// A RUN directive with its continuation lines.
struct ScriptLine {
  int line = 0;
  /// One shell line for each way that its `%if` conditions can turn out.
  /// Definitions are expanded. `%%` and paths such as `%s` are not, since a
  /// path may have spaces; see TestPaths.
  std::vector<std::string> variants;
  /// Why there are no variants, if the directive cannot be read.
  std::string obstacle;
};

std::vector<ScriptLine> readScript(StringRef text);

/// The size, with its quotes, of the MLIR string literal that `text` starts
/// with. Nothing if the literal does not end on its line.
std::optional<size_t> stringLiteralSize(StringRef text);

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_SCRIPT_H
