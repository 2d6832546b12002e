//===- LitTest.h - A case as a lit test for the stock tools ---------------===//

#ifndef MISFOLD_ORACLES_LIT_LITTEST_H
#define MISFOLD_ORACLES_LIT_LITTEST_H

#include "compiler/Target.h"
#include "ir/case/CaseFile.h"
#include "ir/verdict/Judgement.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// `pipeline` for a shell, in lines that start with `prefix`.
std::string commandLines(ArrayRef<Command> pipeline, const std::string &prefix);

/// The command of a RUN line that calls `entry`, compiled as `tuning` says.
Command runnerCommand(const Toolchain &toolchain, const Recipe &tuning,
                      StringRef entry);

struct LitTest {
  /// What the test is about, in lines without their `//`.
  std::string summary;
  CaseHeader header;
  /// The RUN line: commands joined by pipes. Beside the tools' names they use
  /// `%s` and `%mlir_c_runner_utils`, as MLIR's own tests do, and `%plugins`
  /// for the folder of a plugin.
  std::vector<Command> pipeline;
  std::string body;

  /// A test that the tools of `compiler` get through `steps`, with `more` after
  /// the program.
  static LitTest compiling(Compiler &compiler, const Case &testCase,
                           const Recipe &steps, StringRef more = "");
  /// A test that `@main` gives `expected` after `steps`, which end in the LLVM
  /// dialect.
  static LitTest running(Compiler &compiler, const Case &testCase,
                         const Recipe &steps, const Tensors &expected);

  /// A test that `misfold check` passes `testCase` on `target`, for one that
  /// the stock tools cannot run. If `steps` has the recipe and the lowering, a
  /// comment gives their `mlir-opt` command.
  static LitTest checking(Compiler &compiler, const Case &testCase,
                          const Target &target,
                          const std::optional<Recipe> &steps = {});

  /// Makes glibc fill memory as it is allocated and freed, for a failure that
  /// depends on what the heap holds.
  void perturbHeap();
  /// Parses the output again, for invalid IR that the verifier lets by.
  void reparse() { pipeline.push_back({pipeline.back().front()}); }
  /// Makes the test fail, and not hang, when a tool does not finish.
  void limitTime(unsigned seconds);

  /// The RUN line with the paths of `toolchain`, for the test's file at `path`.
  std::vector<Command> commandsFor(const Toolchain &toolchain,
                                   StringRef path) const;

  std::string str() const;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_LITTEST_H
