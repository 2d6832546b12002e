//===- RunLines.h - Extract pass pipelines from a lit test's RUN lines ----===//
//
// The RUN lines are only parsed. No command is executed, and no plugin is
// loaded.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_RUNLINES_RUNLINES_H
#define MISFOLD_IR_RUNLINES_RUNLINES_H

#include "ir/MLIR.h"

namespace misfold {

/// A pipeline that a lit test runs on its own file, or the reason why the
/// pipeline of some RUN line cannot be determined.
struct RunLine {
  /// The line number of the first opt command in the chain, or of the command
  /// that cannot be followed.
  int line = 0;
  /// The passes of a chain of opt commands, in order, from the command that
  /// reads the test file to a consumer such as FileCheck. They are written as
  /// flags, for parseRecipe().
  std::string passes;
  bool allowsUnregistered = false;
  /// Why the line cannot be followed, or empty if it can. If this is set,
  /// `passes` is empty.
  std::string obstacle;
  /// Whether the passes come from misfold's command line instead of a RUN line.
  bool isGiven = false;
  /// The value of `--split-input-file=MARKER` on the command that reads the
  /// file, if it has one.
  std::string splitMarker;
};

/// Returns, in line order, each chain of opt commands that reads the test file
/// and is expected to succeed, and each line that may compile the file in a way
/// that cannot be followed. `path` is the value of `%s`. Programs named `*-opt`
/// or `*_opt` count as opt tools, and so does the program `ownTool`.
std::vector<RunLine> readRunLines(StringRef path, StringRef text,
                                  StringRef ownTool = "");

/// The textual pipeline that `mlir-opt --run-reproducer` would run on `text`,
/// from its `mlir_reproducer` resource or a `// configuration:` first line.
std::optional<std::string> reproducerPipeline(StringRef text);

} // namespace misfold

#endif // MISFOLD_IR_RUNLINES_RUNLINES_H
