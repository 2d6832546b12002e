//===- ForeignCompiler.h - A compiler with a driver of its own ------------===//
//
// IREE and Triton take a whole program through all their passes in one process,
// so these are no steps of a lowering. This is what blame and lit tests need to
// see inside.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_FOREIGNCOMPILER_H
#define MISFOLD_COMPILER_FOREIGNCOMPILER_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// The IR after a pass; empty where it cannot be had.
struct Snapshot {
  std::string pass, ir;
};

/// What it has made of a program.
struct Compiled {
  std::string code;
  std::optional<Failure> failure;
  /// That in which it crashes, hangs or breaks the IR; empty if in none.
  std::string failingPass;
};

/// Blame and tests ask again for what has just been compiled.
class LastCompiled {
public:
  const Compiled &get(const std::string &request,
                      function_ref<Compiled()> compile) {
    if (std::exchange(lastRequest, request) != request)
      last = compile();
    return last;
  }

private:
  std::string lastRequest;
  Compiled last;
};

/// A finding as tests for the project's own tools.
struct ForeignTest {
  /// The RUN line of a lit test. It is empty if only misfold can run the case.
  std::vector<Command> pipeline;
  std::string body;
  /// The same in the form of the project's own test suite.
  std::string upstream;
};

/// The cases that are handed to it have been through their recipes.
class ForeignCompiler {
public:
  virtual ~ForeignCompiler() = default;

  /// For one that only reads programs and runs none, its verdict on `module`.
  virtual bool onlyReads() const { return false; }
  virtual Judgement read(ModuleOp /*module*/) const { return {}; }

  /// Compiles `module`, and runs nothing.
  virtual Compiled compile(ModuleOp /*module*/, const Recipe & /*tuning*/,
                           const Compiler &) const {
    return {};
  }

  /// The IR after each pass that changes it. The last has none, and stands for
  /// the passes that the evaluator cannot follow.
  virtual std::vector<Snapshot> snapshots(const Case & /*testCase*/,
                                          const Compiler &) const {
    return {};
  }

  /// The tests of `finding`. `testCase` has at most one input set, which must
  /// give `expected`.
  virtual ForeignTest test(const Case &testCase, const Judgement &finding,
                           const Tensors &expected, const Compiler &) const = 0;

  /// How the name of a file with ForeignTest::upstream ends.
  virtual StringRef testSuffix() const = 0;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_FOREIGNCOMPILER_H
