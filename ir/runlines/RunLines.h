//===- RunLines.h - The passes in a lit test's RUN lines ------------------===//
//
// The lines are only read. Nothing in them is run, and no plugin is loaded.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_RUNLINES_RUNLINES_H
#define MISFOLD_IR_RUNLINES_RUNLINES_H

#include "ir/MLIR.h"

namespace misfold {

struct RunLine {
  /// Where it starts in the file: the line of the first opt command, or of the
  /// command that cannot be followed.
  int line = 0;
  /// The passes of all the opt commands between the file and one consumer, in
  /// order. They are flags, as parseRecipe() takes them.
  std::string passes;
  bool allowsUnregistered = false;
  /// Why the line cannot be followed; empty if it can. A line with an obstacle
  /// has no `passes`.
  std::string obstacle;
  /// The passes are from the command line, and not from the file.
  bool isGiven = false;
  /// The value of `--split-input-file=MARKER` on the command that reads the
  /// file, if it has one.
  std::string splitMarker;
};

/// Each chain of opt commands that reads the file and is meant to succeed, and
/// each line that may compile the file in a way that cannot be followed, in
/// order of their lines. `path` is what `%s` stands for. `ownTool` is the file
/// name of a program that counts as an opt tool whatever it is called.
std::vector<RunLine> readRunLines(StringRef path, StringRef text,
                                  StringRef ownTool = "");

/// The textual pipeline that `mlir-opt --run-reproducer` would run on `text`,
/// from its `mlir_reproducer` resource or a `// configuration:` first line.
std::optional<std::string> reproducerPipeline(StringRef text);

} // namespace misfold

#endif // MISFOLD_IR_RUNLINES_RUNLINES_H
