//===- RunLines.h - The passes in a lit test's RUN lines ------------------===//
//
// The lines are only read. Nothing in them is run, and no plugin is loaded.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CORE_RUNLINES_H
#define MISFOLD_CORE_RUNLINES_H

#include "core/LLVM.h"

namespace misfold {

struct RunLine {
  /// Where it starts in the file.
  int line = 0;
  /// The flags that name passes, as parseRecipe() takes them.
  std::string passes;
  bool allowsUnregistered = false;
  bool isUnderstood = true;
  /// The passes are from the command line, and not from the file.
  bool isGiven = false;
};

/// Each pipe of `mlir-opt` commands, or look-alikes, that reads the file and is
/// meant to succeed. If there are RUN lines and none has such a pipe, the
/// first, which is not understood. `path` is what `%s` stands for.
std::vector<RunLine> readRunLines(StringRef path, StringRef text);

} // namespace misfold

#endif // MISFOLD_CORE_RUNLINES_H
