//===- Confirm.cpp - Confirming a finding by running its lit test ---------===//

#include "oracles/lit/Confirm.h"
#include "ir/case/Scalable.h"

#include "compiler/isolation/Isolated.h"
#include "compiler/isolation/Worker.h"
#include "support/io/Files.h"

namespace misfold {

/// Time limits for a tool, since a miscompiled loop may never end. The test of
/// a timeout runs its tools under `timeout`, which must be the first to expire.
static constexpr unsigned toolSeconds = 10, timeoutTestSeconds = 3600;
/// The time limit for a project's tools, such as `iree-compile`.
static constexpr unsigned projectSeconds = 60;
/// The exit status of coreutils' `timeout` when time has run out.
static constexpr int timedOutStatus = 124;

/// Whether `mlir-runner` produced LLVM IR that is invalid. An op that it cannot
/// translate gives the same message, but with an error diagnostic as well.
static bool isInvalidTranslation(StringRef errors) {
  return errors.contains("could not convert to LLVM IR") &&
         !errors.contains(": error: ");
}

/// Runs the RUN line of `test`. Leaves in `piped` the output of the last tool,
/// or the standard error of the tool that failed.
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
                : projectOfTarget(test.header.target)  ? projectSeconds
                                                       : toolSeconds)});
    if (!result)
      return result.takeError();
    if (result->status == 0) {
      piped = std::move(result->output);
      continue;
    }
    piped = result->errors;
    // The test fails if its last tool does, or if mlir-runner dies or produces
    // invalid LLVM IR. Any other failure means that the check was never
    // reached.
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
  OwningOpRef<ModuleOp> rewritten = rewriteIsolated(
      setup.compilers, *testCase.module, testCase.recipe, limit);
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
    rewritten = rewriteIsolated(setup.compilers, *rewritten, round, limit);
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
  std::vector<Tensors> expected = expectation.outputs();
  if (setup.profile().overflow)
    expected = expectation.outputsWithoutOverflow(
        *rewriteIsolated(setup.compilers, *testCase.module, testCase.recipe,
                         10 * setup.allowances.timeLimit));
  return LitTest::running(setup.compilers, testCase, *steps, expected.front());
}

std::optional<LitTest> runningTest(const Setup &setup, const Case &testCase) {
  if (!setup.target.hasStockRunner())
    return LitTest::checking(setup.compilers, testCase, setup.target,
                             allSteps(setup, testCase));
  return runningTest(setup, testCase, allSteps(setup, testCase));
}

/// Executes `text`, the compiled IR of `testCase`, on the target, and compares
/// the outputs with the evaluator's.
static StockResult runOnTarget(const Setup &setup, const Case &testCase,
                               const std::string &text) {
  Reply reply = runIsolated(10 * setup.allowances.timeLimit, [&] {
    Expectation expectation(testCase, setup.profile(testCase));
    auto lowered = llvm::expectedToOptional(
        setup.compilers.parse(CaseFile::fromText("lowered", text)));
    if (!lowered || expectation.obstacle())
      return toJSON(Judgement{Verdict::Unsupported});
    return toJSON(execute(setup, testCase, *setup.compilers.load(**lowered),
                          expectation));
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return death->isCompilersFault() ? StockResult::Fails
                                     : StockResult::CannotRun;
  Verdict verdict = decode<Judgement>(std::get<json::Value>(reply)).verdict;
  return isFinding(verdict)                ? StockResult::Fails
         : verdict == Verdict::Unsupported ? StockResult::CannotRun
                                           : StockResult::Passes;
}

/// Runs `steps` on `testCase` with `mlir-opt`, and executes the output on the
/// target.
static Expected<StockResult>
runStockLowering(const Setup &setup, const Case &testCase,
                 const std::optional<Recipe> &steps) {
  if (!steps)
    return StockResult::CannotRun;
  std::string text;
  Expected<StockResult> lowering =
      runPipeline(LitTest::compiling(setup.compilers, testCase, *steps),
                  setup.compilers.toolchain(), text);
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
  // The test runs without the culprit, so it is the culprit's output that
  // cannot be lowered. That confirms the finding.
  if (*confirmation.controlPasses &&
      confirmation.result == StockResult::CannotRun)
    confirmation.result = StockResult::Fails;
  return Error::success();
}

static Expected<Confirmation>
confirmOnTarget(const Setup &setup, const Case &testCase,
                const std::optional<Recipe> &steps, const Judgement &finding) {
  Confirmation confirmation{
      LitTest::checking(setup.compilers, testCase, setup.target, steps)};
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

/// Runs the first tool of `test` without passes, and returns its error if any.
static Expected<std::string> findParseError(LitTest test,
                                            const Toolchain &toolchain) {
  test.pipeline.resize(1);
  std::erase_if(test.pipeline.front(), [](StringRef word) {
    return word.starts_with("--") && word != "--allow-unregistered-dialect" &&
           !word.starts_with("--load-dialect-plugin=");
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

/// Checks that `test` reproduces `finding`. `control` is the same test without
/// the pass that was blamed, if that can be left out. It shows whether that
/// pass causes the failure.
static Expected<Confirmation>
confirmByTest(const Setup &setup, LitTest test,
              const std::optional<LitTest> &control, const Judgement &finding) {
  if (finding.verdict == Verdict::Timeout)
    test.limitTime(std::ceil(10 * setup.allowances.timeLimit));
  if (finding.onlyUndefined)
    test.perturbHeap();

  // Try the plain test first, then stricter forms, and keep the first that does
  // not pass.
  std::vector<LitTest> forms = {test};
  if (!finding.onlyUndefined)
    forms.emplace_back(test).perturbHeap();
  if (finding.verdict == Verdict::InvalidIR)
    forms.emplace_back(test).reparse();

  Confirmation confirmation{test, StockResult::Passes};
  std::string errors;
  for (const LitTest &form : forms) {
    Expected<StockResult> result =
        runPipeline(form, setup.compilers.toolchain(), errors = "");
    if (!result)
      return result.takeError();
    if (*result != StockResult::Passes) {
      confirmation = {form, *result};
      break;
    }
  }
  if (confirmation.result != StockResult::Passes)
    if (Error error = findParseError(test, setup.compilers.toolchain())
                          .moveInto(confirmation.parseError))
      return error;
  if (control)
    if (Error error = noteControl(
            confirmation,
            runWithStockTools(*control, setup.compilers.toolchain())))
      return error;
  // A fatal error in LLVM is a different bug, and does not confirm a wrong
  // result.
  if (finding.verdict == Verdict::WrongResult &&
      StringRef(errors).contains("LLVM ERROR: "))
    confirmation.result = StockResult::CannotRun;
  return confirmation;
}

/// Confirms `finding` with the test that Target::writeTest() gives. If that has
/// no RUN line, because only misfold can execute the code, the target runs the
/// case again instead.
static Expected<Confirmation> confirmByProject(const Setup &setup,
                                               const Case &testCase,
                                               const Judgement &finding) {
  Expectation expectation(testCase, setup.profile(testCase));
  ProjectTest own = setup.target.writeTest(
      testCase, finding,
      expectation.obstacle() ? Tensors() : expectation.outputs().front(),
      setup.compilers.toolchain());
  Confirmation confirmation{
      .test = LitTest::checking(setup.compilers, testCase, setup.target),
      .upstream = own.upstream};
  LitTest &test = confirmation.test;
  test.body = own.body;
  if (own.pipeline.empty()) {
    confirmation.result = runOnTarget(setup, testCase, test.body);
    return confirmation;
  }

  test.pipeline = own.pipeline;
  if (finding.verdict == Verdict::Timeout)
    test.limitTime(projectSeconds / 2);
  std::string errors;
  if (Error error = runPipeline(test, setup.compilers.toolchain(), errors)
                        .moveInto(confirmation.result))
    return error;
  // The project's tool reports a mismatch on its standard output. Text on its
  // standard error means that it failed for another reason.
  if (finding.verdict == Verdict::WrongResult &&
      test.pipeline.back().front() != "FileCheck" &&
      confirmation.result == StockResult::Fails && !errors.empty())
    confirmation.result = StockResult::CannotRun;
  return confirmation;
}

/// Whether the recipe takes or leaves scalable vectors.
static bool involvesScalableVectors(const Setup &setup, const Case &testCase) {
  OwningOpRef<ModuleOp> rewritten =
      rewriteIsolated(setup.compilers, *testCase.module, testCase.recipe,
                      10 * setup.allowances.timeLimit);
  return hasScalableVectors(*testCase.module) ||
         (rewritten && hasScalableVectors(*rewritten));
}

Expected<Confirmation> confirm(const Setup &native, const Case &testCase,
                               const Judgement &finding) {
  // `mlir-runner` fails on scalable vectors whatever the passes do. So evaluate
  // what the stock `mlir-opt` leaves.
  if (const Target *evaluating = native.target.simpler();
      evaluating && evaluating->onlyEvaluates() &&
      finding.verdict == Verdict::WrongResult &&
      involvesScalableVectors(native, testCase))
    return confirm({native.compilers, *evaluating, native.allowances}, testCase,
                   finding);

  size_t culprit = finding.culprit.step;
  // A recipe that hangs has no lowering, and that takes long to find out.
  bool hangs =
      finding.verdict == Verdict::Timeout && culprit < testCase.recipe.size();
  std::optional<Recipe> lowered =
      hangs ? std::nullopt : allSteps(native, testCase);
  if (native.target.writesTests() && lowered && lowered->empty())
    return confirmByProject(native, testCase, finding);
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
      LitTest::compiling(native.compilers, testCase,
                         ArrayRef(steps).take_front(culprit + 1)),
      LitTest::compiling(native.compilers, testCase,
                         ArrayRef(steps).take_front(culprit)),
      finding);
}

} // namespace misfold
