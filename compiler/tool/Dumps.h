//===- Dumps.h - A compiler that prints its IR before each pass -----------===//

#ifndef MISFOLD_COMPILER_TOOL_DUMPS_H
#define MISFOLD_COMPILER_TOOL_DUMPS_H

#include "compiler/ForeignCompiler.h"

namespace misfold {

/// One run of a compiler with `--mlir-print-ir-before-all`.
class DumpedRun {
public:
  DumpedRun() = default;
  DumpedRun(const Command &command, StringRef input, double seconds);

  /// The pass in which it died or gave its first error, or else the last one;
  /// empty if none began. After an error, other functions are still compiled.
  std::string lastPass() const { return last; }

  /// What each pass has left, where that differs from what it was given.
  std::vector<Snapshot> changes() const;

  /// Its `output` is what came after the last dump began, and its `errors` are
  /// without the dumps before that.
  ProgramResult result;

private:
  /// The IR is that before the pass.
  std::vector<Snapshot> dumps;
  std::string last;
};

/// The CPU time for a whole compiler, under this process's limit for one step.
double compilerSeconds();

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_DUMPS_H
