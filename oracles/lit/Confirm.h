//===- Confirm.h - Confirming a finding by running its lit test -----------===//

#ifndef MISFOLD_ORACLES_LIT_CONFIRM_H
#define MISFOLD_ORACLES_LIT_CONFIRM_H

#include "oracles/judge/Judge.h"
#include "oracles/lit/LitTest.h"

namespace misfold {

enum class StockResult : uint8_t {
  Passes,
  /// A tool died or hung, the IR was invalid, or FileCheck found a mismatch.
  Fails,
  /// The test did not get as far as its check: its lowering failed, say.
  CannotRun,
};

/// Runs the test's RUN line with the tools of `toolchain`, and with no shell.
Expected<StockResult> runWithStockTools(const LitTest &test,
                                        const Toolchain &toolchain = {});

/// A test that runs the recipe and the target's lowering, executes the result,
/// and checks it against the evaluator's values. It passes if the compiler is
/// right. Nothing if the case cannot be evaluated, or if the recipe fails.
std::optional<LitTest> runningTest(const Setup &setup, const Case &testCase);

/// `testCase` without the culprit's step. Nothing if the culprit is in the
/// lowering, whose steps are all needed.
std::optional<Case> withoutCulprit(const Case &testCase,
                                   const Judgement &finding);

struct Confirmation {
  LitTest test;
  /// The result of running the test without misfold.
  StockResult result = StockResult::CannotRun;
  /// Whether the same test passes without the culprit's step. Nothing if that
  /// step cannot be left out.
  std::optional<bool> controlPasses;
  /// The error of the test's first tool, if it cannot parse the test.
  std::string parseError;
  /// The finding in the format of the project's own test suite, if it has one.
  std::string upstream;
};

/// Writes the test for `finding`, and runs it with the stock tools, both with
/// and without the culprit's step. `testCase` must come from testable(). If
/// neither `mlir-runner` nor a project's tools can execute code for the target
/// of `native`, `mlir-opt` does the lowering and the target executes its
/// output.
Expected<Confirmation> confirm(const Setup &native, const Case &testCase,
                               const Judgement &finding);

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_CONFIRM_H
