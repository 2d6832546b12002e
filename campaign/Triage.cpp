//===- Triage.cpp - From a hit to a finding -------------------------------===//

#include "campaign/Triage.h"

#include "campaign/ChoiceShrinker.h"
#include "campaign/KnownBugs.h"
#include "campaign/Regressions.h"
#include "core/Isolated.h"
#include "core/RoundTrip.h"
#include "core/Stage.h"
#include "generators/recipes/Recipes.h"
#include "oracles/blame/Blame.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/StepLimit.h"
#include "oracles/judge/Standalone.h"
#include "oracles/lit/Confirm.h"

#include <chrono>

namespace misfold {

using Clock = std::chrono::steady_clock;

/// The share of the time that goes to TriageOptions::prepare.
static constexpr double preparingShare = 0.3;
/// No small program takes so many seconds in one step, unless that hangs.
static constexpr double leastTimeLimit = 0.1;
/// On a slow compiler, shrinking seldom ends in time. This is small enough.
static constexpr int fewOps = 8;

/// Lets the passes collect their patterns here, and not in each child.
static void warmUp(const Setup &setup, const Case &testCase, Recipe steps) {
  if (setup.compiler.toolchain().isExternal())
    return;
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(testCase.module.get().getLoc());
  std::erase_if(steps, [](auto &step) { return !step.script.empty(); });
  llvm::append_range(steps, setup.target.lowering(*empty, testCase.tuning));
  if (rewriteIsolated(setup.compiler, *empty, steps,
                      setup.allowances.timeLimit / 2))
    for (const Step &step : steps)
      (void)setup.compiler.apply(step, *empty);
}

/// How `testCase` fails, if it does as `hit` did. A wrong value must stay one,
/// for the stock tools cannot confirm mere undefined behaviour.
static std::optional<Judgement> failsAlike(const Setup &setup,
                                           const Case &testCase,
                                           const Judgement &hit,
                                           bool *failsInFold = nullptr) {
  if (setup.compiler.verify(*testCase.module))
    return std::nullopt;
  std::optional<Judgement> judgement =
      llvm::expectedToOptional(diagnose(setup, testCase));
  if (judgement && failsInFold && judgement->verdict == hit.verdict &&
      judgement->culprit.pattern == "fold")
    *failsInFold = true;
  if (!judgement || judgement->signature() != hit.signature() ||
      (judgement->onlyUndefined && !hit.onlyUndefined))
    return std::nullopt;
  return judgement;
}

/// The simplest of `target` and those below it on which `testCase` fails as
/// `hit` did. A bug in the recipe shows without code generation, and one in the
/// PTX without a GPU, which is much quicker.
static const Target *simplestToFail(const Setup &setup, const Target &target,
                                    const Case &testCase,
                                    const Judgement &hit) {
  if (const Target *simpler = target.simpler())
    if (const Target *found = simplestToFail(setup, *simpler, testCase, hit))
      return found;
  return failsAlike({setup.compiler, target, setup.allowances}, testCase, hit)
             ? &target
             : nullptr;
}

namespace {
struct Shrunk {
  Case testCase;
  bool isCutShort = false;
  /// It has come down to features that are all known.
  bool isKnown = false;
  /// One of the candidates has failed in a fold.
  bool failsInFold = false;
};
} // namespace

static Recipe settle(const Setup &setup, const Case &testCase) {
  return settleIsolated(setup.compiler, testCase, setup.allowances.timeLimit);
}

/// For a finding inside another project's compiler: `testCase` as that is given
/// it, with no steps left to run.
static Case asHandedOver(const Setup &setup, Case testCase,
                         const Judgement &hit) {
  if (!setup.target.foreign() || !hit.culprit.isInLowering ||
      (testCase.recipe.empty() && !setup.onlyReads()))
    return testCase;
  Case plain = testCase.clone();
  for (bool isLowering : {false, true})
    if (plain.module)
      plain.module = rewriteIsolated(
          setup.compiler, *plain.module,
          isLowering ? setup.target.lowering(*plain.module, plain.tuning)
                     : settle(setup, testCase),
          setup.allowances.timeLimit);
  plain.recipe.clear();
  if (setup.onlyReads()) {
    plain.tuning.clear();
    plain.inputSets.clear();
  }
  return std::move(plain.module && plain.function() &&
                           failsAlike(setup, plain, hit)
                       ? plain
                       : testCase);
}

/// Far more steps than any candidate that ends should take, with its recipe.
static int64_t stepsToAllow(const Case &testCase) {
  int64_t steps = 0;
  for (const Tensors &inputs : testCase.inputSets)
    evaluateObserved(*testCase.module, testCase.entry, inputs,
                     [&](const Machine &machine, Operation *) {
                       steps = std::max(steps, machine.now());
                     });
  return 100'000 + 20 * steps;
}

/// A candidate that hangs takes all its time, so that is kept short. What is
/// left in the end gets the whole limit.
static double timeToAllow(const Setup &setup, const Case &testCase,
                          const Judgement &hit) {
  double seconds = setup.allowances.timeLimit / 8;
  // Such a compiler's limit hardly depends on this one.
  if (hit.verdict != Verdict::Timeout && !setup.target.foreign()) {
    // The whole case, with its blame, takes longer than any step of a part.
    Clock::time_point start = Clock::now();
    (void)failsAlike(setup, testCase, hit);
    seconds = 2 * std::chrono::duration<double>(Clock::now() - start).count();
  }
  return std::min(setup.allowances.timeLimit,
                  std::max(seconds, leastTimeLimit));
}

static Shrunk shrinkHit(const Setup &setup, const Case &testCase,
                        const Judgement &hit, const TriageOptions &options) {
  Clock::time_point start = Clock::now();
  std::chrono::duration<double> budget(preparingShare * options.seconds);
  StepLimit limit(stepsToAllow(testCase));
  Shrunk shrunk;
  Setup hasty = setup;
  hasty.allowances.timeLimit = timeToAllow(setup, testCase, hit);
  auto stillFails = [&](const Case &next) {
    std::optional<Judgement> judgement =
        failsAlike(hasty, next, hit, &shrunk.failsInFold);
    if (judgement && options.known)
      shrunk.isKnown |=
          newFeatures(judgement->features, *options.known).empty();
    if (judgement && options.onProgress)
      options.onProgress(next);
    return judgement.has_value();
  };
  auto shouldStop = [&] {
    shrunk.isCutShort = currentStage().hurry || Clock::now() - start > budget;
    return shrunk.isCutShort || shrunk.isKnown;
  };
  ShrinkGoal goal{stillFails, shouldStop};
  Case smaller = options.prepare ? options.prepare(goal) : testCase.clone();
  smaller = asHandedOver(setup, std::move(smaller), hit);
  budget = std::chrono::duration<double>(options.seconds);
  Recipe settled = settle(setup, smaller);
  smaller.recipe.resize(settled.size());
  for (auto [step, chosen] : llvm::zip_equal(smaller.recipe, settled))
    if (!isFitted(chosen))
      step = chosen;
  shrunk.testCase = shrink(setup.compiler, std::move(smaller), goal);
  shrunk.testCase.recipe = settle(setup, shrunk.testCase);
  return shrunk;
}

static bool passes(const Setup &setup, const Case &testCase) {
  auto result = llvm::expectedToOptional(diagnose(setup, testCase));
  return result && result->verdict == Verdict::Pass;
}

/// False where the lowering gets the case wrong even without the culprit's
/// step.
static bool controlShouldPass(const Setup &native, const Case &testCase,
                              const Judgement &judgement) {
  if (judgement.verdict != Verdict::WrongResult)
    return true;
  std::optional<Case> control = withoutCulprit(testCase, judgement);
  return control && passes(native, *control);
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
  if (confirmation.result == StockResult::CannotRun)
    qualify(judgement.onlyUndefined ? Status::Latent : Status::New,
            "the stock tools cannot lower this test, so only the evaluator "
            "says so");
  else if (confirmation.result == StockResult::Passes &&
           judgement.onlyUndefined)
    qualify(Status::Latent,
            "the code that the stock tools compile gives the right values");
  else if (confirmation.result == StockResult::Passes)
    qualify(Status::Flaky, "the stock tools do not fail on this test");
  else if (confirmation.controlPasses == false &&
           controlShouldPass(native, testCase, judgement))
    qualify(Status::Flaky, "this test fails without the culprit too");
}

/// Whether the flags that loosen the profile would clear a wrong result.
static bool isOnlyRounding(Setup setup, const Case &testCase,
                           const Judgement &judgement) {
  setup.allowances.profile = setup.allowances.profile.join(
      {.mathUlps = 64, .excessPrecision = true, .flushDenormals = true});
  return judgement.verdict == Verdict::WrongResult && passes(setup, testCase);
}

/// The target whose tools are to confirm a finding on `target`. No stock
/// lowering takes another project's ops.
static const Target &nativeFor(const Target &target, const Case &testCase) {
  return target.runsCode() || target.foreign() ||
                 projectOfText(printProgram(*testCase.module))
             ? target
             : cpuTarget();
}

/// Gives `finding` its test, and all else that is kept as text.
static void write(Finding &finding, LitTest test, const Compiler &compiler,
                  const Case &runnable) {
  const Judgement &judgement = finding.judgement;
  test.summary = nameOf(judgement.verdict) + std::string("  ") +
                 judgement.culprit.str() + "\n" + judgement.reason;
  test.header.target = finding.target;
  if (finding.device == nameOf(DeviceKind::Cuda))
    test.header.device = finding.device;
  test.header.signature = judgement.signature();
  if (!finding.variant.empty())
    test.header.features = llvm::join(judgement.features, " ");
  finding.test = test.str();
  finding.reproducer =
      test.header.str() + "\n" +
      printProgram(*runnable.module, scriptModule(runnable.recipe),
                   llvm::any_of(runnable.recipe, isRoundTrip));
  finding.command =
      commandLines(test.commandsFor(compiler.toolchain(), "%s"), "");
  finding.compiler = titleOf(compiler, findTarget(finding.target)->target);
  finding.compilerFlags = compiler.toolchain().flags();
}

Expected<std::optional<Finding>> triage(const Setup &found, Case testCase,
                                        const Judgement &hit,
                                        const TriageOptions &options) {
  Compiler &compiler = found.compiler;
  Allowances allowances{found.profile(), found.allowances.timeLimit};
  warmUp(found, testCase, settle(found, testCase));
  const Target *simplest = simplestToFail({compiler, found.target, allowances},
                                          found.target, testCase, hit);
  bool recurs = simplest, isCutShort = !recurs, mayBeFold = false;
  Setup setup{compiler, recurs ? *simplest : found.target, allowances};

  Finding finding{.judgement = hit,
                  .target = setup.target.name().str(),
                  .device = setup.target.device().str(),
                  .originalOps = countOps(*testCase.module)};
  if (recurs) {
    Shrunk shrunk = shrinkHit(setup, testCase, hit, options);
    if (shrunk.isKnown)
      return std::nullopt;
    isCutShort = shrunk.isCutShort;
    mayBeFold = shrunk.failsInFold && compiler.toolchain().isExternal() &&
                hit.culprit.pattern != "fold";
    // A slow case may have shrunk to one that is only just over the limit.
    Expected<Judgement> judgement = diagnosePatiently(
        {compiler, setup.target, allowances, /*keepsIR=*/true},
        shrunk.testCase);
    if (!judgement)
      return judgement.takeError();
    if (judgement->signature() == hit.signature()) {
      testCase = std::move(shrunk.testCase);
      finding.judgement = *judgement;
    }
  }
  testCase.recipe = settle(setup, testCase);
  finding.ops = countOps(*testCase.module);
  if (options.known) {
    finding.variant = llvm::join(
        newFeatures(finding.judgement.features, *options.known), ", ");
    if (finding.variant.empty())
      return std::nullopt;
  }

  Setup native{compiler, nativeFor(setup.target, testCase), found.allowances};
  Case runnable = testable(setup.target, testCase, finding.judgement.inputSet);
  Expected<Confirmation> confirmation =
      confirm(native, runnable, finding.judgement);
  if (!confirmation)
    return confirmation.takeError();
  assess(finding, *confirmation, native, runnable);
  if (!recurs && confirmation->result != StockResult::Fails) {
    finding.status = Status::Flaky;
    finding.caveat = "it did not recur in a fresh process";
  }
  if (isOnlyRounding(setup, testCase, finding.judgement))
    finding.caveat = "only rounding differs; if your passes may change it, see "
                     "--allow-excess-precision, --allow-flush and --math-ulps";
  // What is left of a variant must be what it needs.
  if (finding.caveat.empty() && isCutShort &&
      (!recurs || currentStage().hurry || options.known ||
       (setup.target.foreign() && finding.ops > fewOps)))
    finding.caveat = "not fully shrunk";
  if (finding.caveat.empty() && mayBeFold)
    finding.caveat =
        "a smaller case fails in a fold, which may be at fault here too: in a "
        "tool, a fold cannot be told from the pattern before it";
  write(finding, confirmation->test, compiler, runnable);
  finding.upstreamTest = confirmation->upstream;

  // The text is all that is kept, and known bugs are found by replaying it.
  std::optional<Judgement> replayed = llvm::expectedToOptional(
      replay(compiler, CaseFile::fromText("test", finding.reproducer),
             found.allowances));
  const std::string &signature = finding.testSignature =
      replayed ? replayed->signature() : "";
  if (finding.caveat.empty() && signature != hit.signature())
    finding.caveat = "called from a @main, as in its test, it gives " +
                     (signature.empty() ? "no finding" : signature);
  return finding;
}

std::pair<std::string, std::string> recognise(const Setup &setup,
                                              const Case &testCase,
                                              const Judgement &hit,
                                              ArrayRef<CaseFile> regressions) {
  std::string signature = hit.signature();
  KnownBugs known;
  for (const CaseFile &file : regressions) {
    // An external tool's folds have no op in their signature.
    if (isFixed(file) || (!file.header.signature.empty() &&
                          !file.header.signature.starts_with(signature)))
      continue;
    if (auto replayed = llvm::expectedToOptional(
            replay(setup.compiler, file, setup.allowances)))
      known.addOpen(replayed->signature(), bugOf(file, *replayed));
  }
  const KnownBug *bug = known.find(signature, hit.features);
  if (!bug)
    return {};
  Features features = known.featuresOf(signature);
  if (newFeatures(hit.features, features).empty())
    return {bug->file, ""};
  if (auto finding = llvm::expectedToOptional(
          triage(setup, testCase.clone(), hit, {.known = features}));
      finding && *finding)
    return {bug->file, (*finding)->variant};
  return {bug->file, ""};
}

Expected<std::optional<Finding>> triage(Compiler &compiler, const Plan &plan,
                                        const Ticket &ticket,
                                        const Judgement &hit,
                                        const std::optional<Features> &known,
                                        double seconds) {
  Draw draw;
  Case testCase = plan.generate(compiler.context(), ticket, draw).testCase;
  auto prepare = [&](const ShrinkGoal &goal) {
    return shrinkChoices(compiler.context(), plan, draw, goal);
  };
  return triage({compiler, *draw.target, plan.allowances}, std::move(testCase),
                hit,
                {seconds * draw.target->slowness(), prepare, nullptr, known});
}

} // namespace misfold
