//===- LitTest.h - A case as a lit test for the stock tools ---------------===//

#ifndef MISFOLD_ORACLES_LIT_LITTEST_H
#define MISFOLD_ORACLES_LIT_LITTEST_H

#include "compiler/Target.h"
#include "ir/case/CaseFile.h"
#include "ir/verdict/Judgement.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// `pipeline` as a shell command, wrapped into lines that start with `prefix`.
std::string commandLines(ArrayRef<Command> pipeline, const std::string &prefix);

/// The `mlir-runner` command that calls `entry`, with the LLVM settings in
/// `tuning`.
Command runnerCommand(const Toolchain &toolchain, const Recipe &tuning,
                      StringRef entry);

struct LitTest {
  /// The comment at the top of the test, without the `//` of each line.
  std::string summary;
  CaseHeader header;
  /// The RUN line: commands joined by pipes. Beside the tools' names they use
  /// `%s` and `%mlir_c_runner_utils`, as MLIR's own tests do, and `%plugins`
  /// for the folder of a plugin.
  std::vector<Command> pipeline;
  std::string body;

  /// A test that only checks that `steps` run without failing. The text `more`
  /// is appended to the program.
  static LitTest compiling(CompilerSet &compilers, const Case &testCase,
                           const Recipe &steps, StringRef more = "");
  /// A test that `@main` gives `expected` after `steps`, which end in the LLVM
  /// dialect.
  static LitTest running(CompilerSet &compilers, const Case &testCase,
                         const Recipe &steps, const Tensors &expected);

  /// A test that runs `misfold check` on `target`, for a case that the stock
  /// tools cannot execute. If `steps` is given (the recipe and the lowering), a
  /// comment in the test has the `mlir-opt` command for them.
  static LitTest checking(CompilerSet &compilers, const Case &testCase,
                          const Target &target,
                          const std::optional<Recipe> &steps = {});

  /// Makes glibc fill memory as it is allocated and freed, for a failure that
  /// depends on what the heap holds.
  void perturbHeap();
  /// Pipes the output through the last tool again, to catch invalid IR that the
  /// verifier accepts but the parser does not.
  void reparse() { pipeline.push_back({pipeline.back().front()}); }
  /// Makes the test fail, and not hang, when a tool does not finish.
  void limitTime(unsigned seconds);

  /// The RUN line with lit's substitutions made: the paths of the tools in
  /// `toolchain`, and `path` for `%s`.
  std::vector<Command> commandsFor(const Toolchain &toolchain,
                                   StringRef path) const;

  std::string str() const;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_LITTEST_H
