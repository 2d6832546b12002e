//===- Confirm.h - Writing a finding's test, and running it ---------------===//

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

/// The test that a case passes if the compiler is right: its recipe, then the
/// lowering of `setup`'s target, then the evaluator's values. Nothing if the
/// case cannot be evaluated or the compiler does not get through the recipe.
std::optional<LitTest> runningTest(const Setup &setup, const Case &testCase);

/// `testCase` without the culprit's step. The lowering has none to spare.
std::optional<Case> withoutCulprit(const Case &testCase,
                                   const Judgement &finding);

struct Confirmation {
  LitTest test;
  /// What the stock tools make of the test.
  StockResult result = StockResult::CannotRun;
  /// Whether the same test passes without the culprit's step, if it can do
  /// without.
  std::optional<bool> controlPasses;
  /// Why the test's first tool cannot read it, if it cannot.
  std::string parseError;
  /// As in ForeignTest.
  std::string upstream;
};

/// Writes the test for a finding of `testCase`, which is testable(), and runs
/// it with the stock tools: as it stands, and without the culprit. If neither
/// `mlir-runner` nor its project's tools can stand in for the target of
/// `native`, that runs what the stock `mlir-opt` has lowered.
Expected<Confirmation> confirm(const Setup &native, const Case &testCase,
                               const Judgement &finding);

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_CONFIRM_H
