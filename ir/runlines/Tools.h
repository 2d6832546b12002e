//===- Tools.h - Classify the programs in RUN lines and their flags -------===//

#ifndef MISFOLD_IR_RUNLINES_TOOLS_H
#define MISFOLD_IR_RUNLINES_TOOLS_H

#include "ir/runlines/Shell.h"
#include "ir/runlines/Substitutions.h"
#include "support/process/Subprocess.h"

namespace misfold::lit {

enum class ToolKind : uint8_t {
  /// `mlir-opt`, or another tool built on the same driver.
  Opt,
  /// Tools that move data without changing it: `cat`, `tee`, `cp`, `mv`, `rm`
  /// and `cd`.
  FileCommand,
  /// Tools that compile nothing and write no IR, such as FileCheck and `diff`.
  Harmless,
  /// Tools that compile nothing but output edited text, such as `sed` and
  /// `split-file`.
  Filter,
  /// Tools that consume the IR after the passes, such as `mlir-runner` and
  /// `llc`.
  Backend,
  Unknown,
};

/// A command, with wrappers such as `env`, `timeout` and `not` stripped off.
struct Invocation {
  /// The program as written; empty if there is none.
  Word program;
  /// The program's name without its folder, version suffix, `.exe` or `%{}`.
  std::string name;
  ToolKind kind = ToolKind::Harmless;
  ArrayRef<Word> arguments;
  bool isMeantToFail = false;
};

Invocation readInvocation(ArrayRef<Word> words, StringRef ownTool);

/// The arguments of an opt tool.
struct OptArguments {
  Command passes;
  /// The positional arguments. `mlir-opt` accepts at most one.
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
