//===- Confirm.cpp - Writing a finding's test, and running it -------------===//

#include "oracles/lit/Confirm.h"

#include "core/Isolated.h"
#include "core/Subprocess.h"

namespace misfold {

/// Only a guard: a test for a timeout brings its own limit.
static constexpr unsigned toolSeconds = 600;
/// The exit status of coreutils' `timeout` when time has run out.
static constexpr int timedOutStatus = 124;

/// What lit's substitutions and PATH would make of `word`.
static std::string substitute(StringRef word, StringRef path) {
  if (word.consume_back("%mlir_c_runner_utils"))
    return word.str() + MISFOLD_RUNNER_UTILS;
  return llvm::StringSwitch<StringRef>(word)
      .Case("%s", path)
      .Case("mlir-opt", MISFOLD_MLIR_OPT)
      .Case("mlir-runner", MISFOLD_MLIR_RUNNER)
      .Case("FileCheck", MISFOLD_FILECHECK)
      .Default(word)
      .str();
}

Expected<StockResult> runWithStockTools(const LitTest &test) {
  auto file = TemporaryFile::create(test.str());
  if (!file)
    return file.takeError();
  std::string piped;
  for (const Command &command : test.pipeline) {
    auto arguments = llvm::map_to_vector(command, [&](StringRef word) {
      return substitute(word, (*file)->path());
    });
    Expected<ProgramResult> result = runProgram(arguments, piped, toolSeconds);
    if (!result)
      return result.takeError();
    if (result->status == 0) {
      piped = std::move(result->output);
      continue;
    }
    // The last tool is the one that checks; mlir-runner fails by dying.
    bool died = result->status < 0 || result->status >= timedOutStatus;
    return &command == &test.pipeline.back() ||
                   (died && llvm::is_contained(command, "mlir-runner"))
               ? StockResult::Fails
               : StockResult::CannotRun;
  }
  return StockResult::Passes;
}

/// The recipe and the lowering that follows it; nothing if the recipe fails.
static std::optional<Recipe> allSteps(const Setup &setup,
                                      const Case &testCase) {
  OwningOpRef<ModuleOp> rewritten =
      rewriteIsolated(setup.compiler, *testCase.module, testCase.recipe,
                      10 * setup.allowances.timeLimit);
  if (!rewritten)
    return std::nullopt;
  Recipe steps = testCase.recipe;
  llvm::append_range(steps, setup.target.lowering(*rewritten));
  return steps;
}

static std::optional<LitTest> runningTest(const Setup &setup,
                                          const Case &testCase,
                                          const std::optional<Recipe> &steps) {
  Expectation expectation(testCase, setup.profile());
  if (expectation.obstacle() || !steps)
    return std::nullopt;
  return LitTest::running(testCase, *steps, expectation.outputs().front());
}

std::optional<LitTest> runningTest(const Setup &setup, const Case &testCase) {
  return runningTest(setup, testCase, allSteps(setup, testCase));
}

/// The finding's test, and the one without its culprit where there is one.
static std::pair<LitTest, std::optional<LitTest>>
writeTests(const Setup &native, const Case &testCase,
           const Judgement &finding) {
  size_t culprit = finding.culprit.step;
  std::optional<Recipe> lowered = allSteps(native, testCase);
  Recipe steps = lowered.value_or(testCase.recipe);
  if (finding.verdict == Verdict::WrongResult || culprit >= steps.size()) {
    if (std::optional<LitTest> test = runningTest(native, testCase, lowered)) {
      // The lowering has no step to spare.
      if (culprit >= testCase.recipe.size())
        return {*test, std::nullopt};
      Case control = testCase.clone();
      control.recipe.erase(control.recipe.begin() + culprit);
      return {*test, runningTest(native, control)};
    }
  }
  return {LitTest::compiling(testCase, ArrayRef(steps).take_front(culprit + 1)),
          LitTest::compiling(testCase, ArrayRef(steps).take_front(culprit))};
}

Expected<Confirmation> confirm(const Setup &native, const Case &testCase,
                               const Judgement &finding) {
  auto [test, control] = writeTests(native, testCase, finding);
  if (finding.verdict == Verdict::Timeout)
    test.limitTime(std::ceil(10 * native.allowances.timeLimit));
  if (finding.onlyUndefined)
    test.perturbHeap();

  // The plainest form of the test that fails is the one to keep.
  std::vector<LitTest> forms = {test};
  if (!finding.onlyUndefined)
    forms.emplace_back(test).perturbHeap();
  if (finding.verdict == Verdict::InvalidIR)
    forms.emplace_back(test).reparse();
  Confirmation confirmation{test, StockResult::Passes};
  for (const LitTest &form : forms) {
    Expected<StockResult> result = runWithStockTools(form);
    if (!result)
      return result.takeError();
    if (*result != StockResult::Passes) {
      confirmation = {form, *result};
      break;
    }
  }

  if (control) {
    Expected<StockResult> result = runWithStockTools(*control);
    if (!result)
      return result.takeError();
    confirmation.controlPasses = *result == StockResult::Passes;
    // Then it is the culprit's output that cannot be lowered.
    if (*confirmation.controlPasses &&
        confirmation.result == StockResult::CannotRun)
      confirmation.result = StockResult::Fails;
  }
  return confirmation;
}

} // namespace misfold
