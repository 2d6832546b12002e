//===- WriteUp.cpp - Writes and confirms a failing case's test ------------===//

#include "campaign/triage/WriteUp.h"

#include "campaign/fuzz/Plan.h"
#include "compiler/isolation/Isolated.h"
#include "compiler/linked/RoundTrip.h"
#include "compiler/meanings/UsersOps.h"
#include "oracles/blame/Diagnose.h"
#include "oracles/judge/Standalone.h"
#include "oracles/judge/UsersLowering.h"

namespace misfold {

static bool passes(const Setup &setup, const Case &testCase) {
  auto result = llvm::expectedToOptional(diagnose(setup, testCase));
  return result && result->verdict == Verdict::Pass;
}

/// The control is the case without the culprit's step. Returns false if misfold
/// finds the control wrong too, so that the stock tools cannot be expected to
/// pass it.
static bool controlShouldPass(const Setup &native, const Case &testCase,
                              const Judgement &judgement) {
  if (judgement.verdict != Verdict::WrongResult)
    return true;
  std::optional<Case> control = withoutCulprit(testCase, judgement);
  return control && passes(native, *control);
}

/// Whether the tool has died in a session of its agent. Such a crash is no
/// error of misfold's even if the tool survives the test, where its heap is
/// different.
static bool isCrashInAgent(const CompilerSet &compilers,
                           const Judgement &judgement) {
  return judgement.verdict == Verdict::Crash &&
         !judgement.culprit.isInLowering &&
         compilers.forRecipes().describe().hasAgent;
}

/// Sets the status and the caveat from what the stock tools did with
/// `testCase`.
static void assess(Finding &finding, const Confirmation &confirmation,
                   const Setup &native, const Case &testCase) {
  const Judgement &judgement = finding.judgement;
  auto qualify = [&](Status status, StringRef caveat) {
    finding.status = status;
    finding.caveat = caveat;
  };
  if (!confirmation.parseError.empty())
    qualify(Status::Contradicted,
            "the test that misfold has written does not parse: " +
                confirmation.parseError);
  else if (confirmation.result == StockResult::CannotRun)
    qualify(judgement.onlyUndefined ? Status::Latent : Status::New,
            "the stock tools cannot lower this test, so only the evaluator "
            "says so");
  else if (confirmation.result == StockResult::Passes &&
           judgement.onlyUndefined)
    qualify(Status::Latent,
            "the code that the stock tools compile gives the right values");
  else if (confirmation.result == StockResult::Passes &&
           isCrashInAgent(native.compilers, judgement))
    qualify(Status::Flaky,
            "the tool crashes only while its agent runs it, so the crash "
            "probably depends on what the heap holds; try a sanitizer");
  else if (confirmation.result == StockResult::Passes)
    qualify(Status::Contradicted, "the stock tools do not fail on this test");
  else if (confirmation.controlPasses == false &&
           controlShouldPass(native, testCase, judgement))
    qualify(Status::Contradicted, "this test fails without the culprit too");
}

/// Whether a wrong result disappears with looser float tolerances.
static bool isOnlyRounding(Setup setup, const Case &testCase,
                           const Judgement &judgement) {
  setup.allowances.profile = setup.allowances.profile.join(
      {.mathUlps = 64, .excessPrecision = true, .flushDenormals = true});
  return judgement.verdict == Verdict::WrongResult && passes(setup, testCase);
}

/// The target whose stock tools confirm a finding on `target`. That is `cpu`
/// for a target that runs no code, unless the program has another project's
/// ops, which no stock lowering accepts.
static const Target &nativeFor(const Target &target, const Case &testCase) {
  return !target.onlyEvaluates() ||
                 projectOfText(printProgram(*testCase.module))
             ? target
             : cpuTarget();
}

/// The passes that a test needs after the recipe, so that the stock tools can
/// lower the user's ops. Even if the recipe leaves none, it may once its bug is
/// fixed. These are the reference passes; or if the ops have only definitions,
/// those of the tool's own passes that lower them.
static Recipe usersLoweringFor(const Setup &setup, const Case &testCase) {
  CompilerSet &compilers = setup.compilers;
  const Toolchain &toolchain = compilers.toolchain();
  if (toolchain.referencePasses.empty() && toolchain.definitions.empty())
    return {};
  // With no candidates, the search succeeds only if there is nothing to lower.
  auto hasUsersOps = [&](ModuleOp module) {
    return module && !findLowering(compilers, module, {});
  };
  OwningOpRef<ModuleOp> rewritten =
      rewriteIsolated(compilers, *testCase.module, testCase.recipe,
                      10 * setup.allowances.timeLimit);
  ModuleOp module = hasUsersOps(*rewritten) ? *rewritten : *testCase.module;
  if (!hasUsersOps(module))
    return {};
  if (!toolchain.referencePasses.empty())
    return compilers.referencePasses();
  Recipe candidates;
  for (const std::string &name : compilers.forRecipes().usersPasses())
    candidates.push_back({name});
  return llvm::cantFail(compilers.nest(
      findLowering(compilers, module, candidates).value_or(Recipe())));
}

void WriteUp::addTexts(const CompilerSet &compilers) {
  const Judgement &judgement = finding.judgement;
  test.summary = nameOf(judgement.verdict) + std::string("  ") +
                 judgement.culprit.str() + "\n" + judgement.reason;
  test.header.target = finding.target;
  if (finding.device == nameOf(DeviceKind::Cuda))
    test.header.device = finding.device;
  test.header.signature = judgement.signature().str();
  if (!finding.variant.empty())
    test.header.features = llvm::join(judgement.features, " ");
  finding.test = test.str();
  finding.reproducer =
      test.header.str() + "\n" +
      printProgram(*runnable.module, scriptModule(runnable.recipe),
                   llvm::any_of(runnable.recipe, isRoundTrip));
  finding.command =
      commandLines(test.commandsFor(compilers.toolchain(), "%s"), "");
  finding.compiler = titleOf(compilers, findTarget(finding.target)->target);
  finding.compilerFlags = compilers.toolchain().flags();
  finding.baseline = compilers.toolchain().baseline;
  if (UsersOps *meanings = compilers.meanings())
    finding.meanings = meanings->baselineMeaningsIn(*runnable.module);
}

Expected<WriteUp> writeUp(const Setup &setup, const Allowances &given,
                          const Case &testCase, const Judgement &judgement) {
  Setup native{setup.compilers, nativeFor(setup.target, testCase), given};
  Case runnable = testable(setup.target, testCase, judgement.inputSet);
  if (judgement.verdict == Verdict::WrongResult && setup.target.onlyEvaluates())
    runnable.recipe = withReferencePasses(runnable.recipe, native.target,
                                          usersLoweringFor(setup, runnable));
  Expected<Confirmation> confirmation = confirm(native, runnable, judgement);
  if (!confirmation)
    return confirmation.takeError();
  Finding finding{.judgement = judgement,
                  .target = setup.target.name().str(),
                  .device = setup.target.device().str(),
                  .ops = countOps(*testCase.module),
                  .upstreamTest = confirmation->upstream};
  assess(finding, *confirmation, native, runnable);
  // The test of a bug must fail, and the stock tools pass this one.
  if (finding.status == Status::Latent && setup.compilers.isStock() &&
      !setup.target.project())
    confirmation->test =
        LitTest::checking(setup.compilers, runnable, setup.target);
  bool onlyRounds = isOnlyRounding(setup, testCase, judgement);
  if (onlyRounds && finding.status != Status::Contradicted)
    finding.caveat = "only rounding differs; if your passes may change it, see "
                     "--allow-excess-precision, --allow-flush and --math-ulps";
  return WriteUp{finding, confirmation->test, std::move(runnable),
                 confirmation->result == StockResult::Fails, onlyRounds};
}

} // namespace misfold
