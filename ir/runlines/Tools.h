//===- Tools.h - The programs that RUN lines start ------------------------===//

#ifndef MISFOLD_IR_RUNLINES_TOOLS_H
#define MISFOLD_IR_RUNLINES_TOOLS_H

#include "ir/runlines/Shell.h"
#include "ir/runlines/Substitutions.h"
#include "support/process/Subprocess.h"

namespace misfold::lit {

enum class ToolKind : uint8_t {
  /// `mlir-opt` or a look-alike.
  Opt,
  /// `cat`, `tee`, `cp`, `mv`, `rm`, `cd`: they move data and do not change it.
  FileCommand,
  /// FileCheck, `diff`, `mkdir`: they compile nothing and write no IR.
  Harmless,
  /// `sed`, `split-file`: they compile nothing, but write a changed text.
  Filter,
  /// `mlir-runner`, `llc`: they take over where the passes have ended.
  Backend,
  Unknown,
};

/// A command without wrappers such as `env`, `timeout` and `not`.
struct Invocation {
  /// The program as written; empty if there is none.
  Word program;
  /// The same without a folder, a version, `.exe` or the `%{}` around it.
  std::string name;
  ToolKind kind = ToolKind::Harmless;
  ArrayRef<Word> arguments;
  bool isMeantToFail = false;
};

Invocation readInvocation(ArrayRef<Word> words, StringRef ownTool);

/// The arguments of an opt tool.
struct OptArguments {
  Command passes;
  /// The words that are no flags. `mlir-opt` accepts at most one.
  std::vector<Word> inputs;
  std::optional<Word> output;
  bool allowsUnregistered = false;
  std::string splitMarker;
  /// Why `passes` may be wrong or incomplete; empty if they are not.
  std::string obstacle;
};

OptArguments readOptArguments(ArrayRef<Word> words, const TestPaths &paths);

/// Describes the part of `word` whose value is not in the test, such as "the
/// unknown substitution '%flags'". Empty if there is no such part.
std::string describeUnknown(const Word &word, const TestPaths &paths);

/// `text` in quotes, cut to a size that suits a message.
std::string quoted(StringRef text);

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_TOOLS_H
