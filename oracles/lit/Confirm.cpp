//===- Confirm.cpp - Writing a finding's test, and running it -------------===//

#include "oracles/lit/Confirm.h"

#include "compiler/ForeignCompiler.h"
#include "compiler/isolation/Isolated.h"
#include "compiler/isolation/Worker.h"
#include "support/io/Files.h"

namespace misfold {

/// A miscompiled loop may never end. A test for a timeout brings its own limit.
static constexpr unsigned toolSeconds = 10, timeoutTestSeconds = 3600;
/// For a whole compiler.
static constexpr unsigned foreignSeconds = 60;
/// The exit status of coreutils' `timeout` when time has run out.
static constexpr int timedOutStatus = 124;

/// An op that cannot be translated at all gets a diagnostic.
static bool isInvalidTranslation(StringRef errors) {
  return errors.contains("could not convert to LLVM IR") &&
         !errors.contains(": error: ");
}

/// Leaves in `piped` the output of the last tool, or the errors of one that
/// fails.
static Expected<StockResult> runPipeline(const LitTest &test,
                                         const Toolchain &toolchain,
                                         std::string &piped) {
  auto file = TemporaryFile::create(test.str());
  if (!file)
    return file.takeError();
  std::vector<Command> commands = test.commandsFor(toolchain, (*file)->path());
  for (const Command &command : commands) {
    Expected<ProgramResult> result = runProgram(
        command, piped,
        {double(llvm::is_contained(command, "timeout") ? timeoutTestSeconds
                : projectOfTarget(test.header.target)  ? foreignSeconds
                                                       : toolSeconds)});
    if (!result)
      return result.takeError();
    if (result->status == 0) {
      piped = std::move(result->output);
      continue;
    }
    piped = result->errors;
    // The last tool is the one that checks; mlir-runner fails by dying, or by
    // translating to IR that LLVM's verifier rejects.
    bool died = result->status < 0 || result->status >= timedOutStatus ||
                isInvalidTranslation(result->errors);
    return &command == &commands.back() ||
                   (died && llvm::is_contained(command, toolchain.runner()))
               ? StockResult::Fails
               : StockResult::CannotRun;
  }
  return StockResult::Passes;
}

Expected<StockResult> runWithStockTools(const LitTest &test,
                                        const Toolchain &toolchain) {
  std::string output;
  return runPipeline(test, toolchain, output);
}

/// The recipe and the lowering that follows it; nothing if the recipe fails.
static std::optional<Recipe> allSteps(const Setup &setup,
                                      const Case &testCase) {
  double limit = 10 * setup.allowances.timeLimit;
  OwningOpRef<ModuleOp> rewritten =
      rewriteIsolated(setup.compiler, *testCase.module, testCase.recipe, limit);
  if (!rewritten)
    return std::nullopt;
  Recipe steps = testCase.recipe;
  for (Recipe last; rewritten;) {
    Recipe round = setup.target.lowering(*rewritten, testCase.tuning);
    if (round == std::exchange(last, round))
      break;
    llvm::append_range(steps, round);
    if (round.empty() || !round.back().isInterim)
      break;
    rewritten = rewriteIsolated(setup.compiler, *rewritten, round, limit);
  }
  numberScripts(steps);
  return steps;
}

static std::optional<LitTest> runningTest(const Setup &setup,
                                          const Case &testCase,
                                          const std::optional<Recipe> &steps) {
  Expectation expectation(testCase, setup.profile(testCase));
  if (expectation.obstacle() || !steps)
    return std::nullopt;
  return LitTest::running(setup.compiler, testCase, *steps,
                          expectation.outputs().front());
}

std::optional<LitTest> runningTest(const Setup &setup, const Case &testCase) {
  if (!setup.target.hasStockRunner())
    return LitTest::checking(setup.compiler, testCase, setup.target,
                             allSteps(setup, testCase));
  return runningTest(setup, testCase, allSteps(setup, testCase));
}

/// Runs `text`, which is what has become of `testCase`, on the target.
static StockResult runOnTarget(const Setup &setup, const Case &testCase,
                               const std::string &text) {
  Reply reply = runIsolated(10 * setup.allowances.timeLimit, [&] {
    Expectation expectation(testCase, setup.profile(testCase));
    auto lowered = llvm::expectedToOptional(
        CaseFile::fromText("lowered", text).parse(setup.compiler));
    if (!lowered || expectation.obstacle())
      return toJSON(Judgement{Verdict::Unsupported});
    return toJSON(expectation.compare(setup.target.execute(
        testCase, **lowered, expectation.inputSets(), setup.compiler)));
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return death->isCompilers() ? StockResult::Fails : StockResult::CannotRun;
  Verdict verdict = decode<Judgement>(std::get<json::Value>(reply)).verdict;
  return isFinding(verdict)                ? StockResult::Fails
         : verdict == Verdict::Unsupported ? StockResult::CannotRun
                                           : StockResult::Passes;
}

/// Has the stock `mlir-opt` take `testCase` through `steps`, and runs that on
/// the target.
static Expected<StockResult>
runStockLowering(const Setup &setup, const Case &testCase,
                 const std::optional<Recipe> &steps) {
  if (!steps)
    return StockResult::CannotRun;
  std::string text;
  Expected<StockResult> lowering =
      runPipeline(LitTest::compiling(setup.compiler, testCase, *steps),
                  setup.compiler.toolchain(), text);
  if (!lowering)
    return lowering;
  if (*lowering != StockResult::Passes)
    return StockResult::CannotRun;
  return runOnTarget(setup, testCase, text);
}

std::optional<Case> withoutCulprit(const Case &testCase,
                                   const Judgement &finding) {
  if (finding.culprit.step >= std::ssize(testCase.recipe))
    return std::nullopt;
  Case control = testCase.clone();
  control.recipe.erase(control.recipe.begin() + finding.culprit.step);
  return control;
}

static Error noteControl(Confirmation &confirmation,
                         Expected<StockResult> control) {
  if (!control)
    return control.takeError();
  confirmation.controlPasses = *control == StockResult::Passes;
  // Then it is the culprit's output that cannot be lowered.
  if (*confirmation.controlPasses &&
      confirmation.result == StockResult::CannotRun)
    confirmation.result = StockResult::Fails;
  return Error::success();
}

static Expected<Confirmation>
confirmOnTarget(const Setup &setup, const Case &testCase,
                const std::optional<Recipe> &steps, const Judgement &finding) {
  Confirmation confirmation{
      LitTest::checking(setup.compiler, testCase, setup.target, steps)};
  if (Error error = runStockLowering(setup, testCase, steps)
                        .moveInto(confirmation.result))
    return error;
  if (std::optional<Case> control = withoutCulprit(testCase, finding))
    if (Error error = noteControl(
            confirmation,
            runStockLowering(setup, *control, allSteps(setup, *control))))
      return error;
  return confirmation;
}

/// What the first tool of `test` says against it when it is given no passes.
static Expected<std::string> findParseError(LitTest test,
                                            const Toolchain &toolchain) {
  test.pipeline.resize(1);
  std::erase_if(test.pipeline.front(), [](StringRef word) {
    return word.starts_with("--") && word != "--allow-unregistered-dialect";
  });
  std::string output;
  Expected<StockResult> result = runPipeline(test, toolchain, output);
  if (!result)
    return result.takeError();
  return *result == StockResult::Passes ? ""
                                        : StringRef(output)
                                              .split("error: ")
                                              .second.split('\n')
                                              .first.str();
}

/// `control` is the test without the culprit, where there is one.
static Expected<Confirmation>
confirmByTest(const Setup &setup, LitTest test,
              const std::optional<LitTest> &control, const Judgement &finding) {
  if (finding.verdict == Verdict::Timeout)
    test.limitTime(std::ceil(10 * setup.allowances.timeLimit));
  if (finding.onlyUndefined)
    test.perturbHeap();

  // The plainest form of the test that fails is the one to keep.
  std::vector<LitTest> forms = {test};
  if (!finding.onlyUndefined)
    forms.emplace_back(test).perturbHeap();
  if (finding.verdict == Verdict::InvalidIR)
    forms.emplace_back(test).reparse();

  Confirmation confirmation{test, StockResult::Passes};
  std::string errors;
  for (const LitTest &form : forms) {
    Expected<StockResult> result =
        runPipeline(form, setup.compiler.toolchain(), errors = "");
    if (!result)
      return result.takeError();
    if (*result != StockResult::Passes) {
      confirmation = {form, *result};
      break;
    }
  }
  if (confirmation.result != StockResult::Passes)
    if (Error error = findParseError(test, setup.compiler.toolchain())
                          .moveInto(confirmation.parseError))
      return error;
  if (control)
    if (Error error = noteControl(
            confirmation,
            runWithStockTools(*control, setup.compiler.toolchain())))
      return error;
  // That is another bug, and says nothing about the values.
  if (finding.verdict == Verdict::WrongResult &&
      StringRef(errors).contains("LLVM ERROR: "))
    confirmation.result = StockResult::CannotRun;
  return confirmation;
}

/// Runs the test that the target's own compiler writes. Where it takes one of
/// misfold's devices to show the finding, it is judged once more on that.
static Expected<Confirmation> confirmForeign(const Setup &setup,
                                             const Case &testCase,
                                             const Judgement &finding) {
  Expectation expectation(testCase, setup.profile(testCase));
  ForeignTest own = setup.target.foreign()->test(
      testCase, finding,
      expectation.obstacle() ? Tensors() : expectation.outputs().front(),
      setup.compiler);
  Confirmation confirmation{
      .test = LitTest::checking(setup.compiler, testCase, setup.target),
      .upstream = own.upstream};
  LitTest &test = confirmation.test;
  test.body = own.body;
  if (own.pipeline.empty()) {
    confirmation.result = runOnTarget(setup, testCase, test.body);
    return confirmation;
  }

  test.pipeline = own.pipeline;
  if (finding.verdict == Verdict::Timeout)
    test.limitTime(foreignSeconds / 2);
  std::string errors;
  if (Error error = runPipeline(test, setup.compiler.toolchain(), errors)
                        .moveInto(confirmation.result))
    return error;
  // The project's tool reports a value that differs on the standard output.
  if (finding.verdict == Verdict::WrongResult &&
      test.pipeline.back().front() != "FileCheck" &&
      confirmation.result == StockResult::Fails && !errors.empty())
    confirmation.result = StockResult::CannotRun;
  return confirmation;
}

Expected<Confirmation> confirm(const Setup &native, const Case &testCase,
                               const Judgement &finding) {
  size_t culprit = finding.culprit.step;
  std::optional<Recipe> lowered = allSteps(native, testCase);
  if (native.target.foreign() && lowered && lowered->empty())
    return confirmForeign(native, testCase, finding);
  Recipe steps = lowered.value_or(testCase.recipe);
  if (finding.verdict == Verdict::WrongResult || culprit >= steps.size()) {
    if (!native.target.hasStockRunner() || !native.target.runsCode())
      return confirmOnTarget(native, testCase, lowered, finding);
    if (std::optional<LitTest> test = runningTest(native, testCase, lowered)) {
      std::optional<Case> control = withoutCulprit(testCase, finding);
      return confirmByTest(
          native, *test, control ? runningTest(native, *control) : std::nullopt,
          finding);
    }
  }
  return confirmByTest(
      native,
      LitTest::compiling(native.compiler, testCase,
                         ArrayRef(steps).take_front(culprit + 1)),
      LitTest::compiling(native.compiler, testCase,
                         ArrayRef(steps).take_front(culprit)),
      finding);
}

} // namespace misfold
