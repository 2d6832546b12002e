//===- Triage.cpp - From a hit to a finding -------------------------------===//

#include "campaign/Triage.h"

#include "campaign/ChoiceShrinker.h"
#include "campaign/Regressions.h"
#include "core/Isolated.h"
#include "core/Stage.h"
#include "oracles/blame/Blame.h"
#include "oracles/lit/Confirm.h"

#include <chrono>

namespace misfold {

using Clock = std::chrono::steady_clock;

/// The time for shrinking one hit: first its choices, then its IR.
static constexpr std::chrono::seconds choiceBudget(6), totalBudget(20);

/// Lets the passes collect their patterns here, and not in each child.
static void warmUp(const Setup &setup, const Case &testCase) {
  OwningOpRef<ModuleOp> empty =
      ModuleOp::create(testCase.module.get().getLoc());
  Recipe steps = testCase.recipe;
  llvm::append_range(steps, setup.target.lowering(*empty, testCase.tuning));
  if (rewriteIsolated(setup.compiler, *empty, steps,
                      setup.allowances.timeLimit / 2))
    for (const Step &step : steps)
      (void)setup.compiler.apply(step, *empty);
}

/// Whether `testCase` fails as `hit` did. A wrong value must stay one, for the
/// stock tools cannot confirm mere undefined behaviour.
static bool failsAlike(const Setup &setup, const Case &testCase,
                       const Judgement &hit) {
  if (setup.compiler.verify(*testCase.module))
    return false;
  std::optional<Judgement> judgement =
      llvm::expectedToOptional(diagnose(setup, testCase));
  return judgement && judgement->signature() == hit.signature() &&
         (hit.onlyUndefined || !judgement->onlyUndefined);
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

static Case shrinkHit(const Setup &setup, const Plan &plan, const Draw &draw,
                      const Judgement &hit) {
  Clock::time_point start = Clock::now();
  std::chrono::seconds budget = choiceBudget;
  auto stillFails = [&](const Case &next) {
    return failsAlike(setup, next, hit);
  };
  auto shouldStop = [&] {
    return currentStage().hurry || Clock::now() - start > budget;
  };
  ShrinkGoal goal{stillFails, shouldStop};
  Case smaller = shrinkChoices(setup.compiler.context(), plan, draw, goal);
  budget = totalBudget;
  return shrink(setup.compiler, std::move(smaller), goal);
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

Expected<Finding> triage(Compiler &compiler, const Plan &plan, uint64_t index,
                         const Judgement &hit) {
  Draw draw;
  Case testCase = plan.generate(compiler.context(), index, draw).testCase;
  Allowances allowances = plan.allowances;
  allowances.profile = allowances.profile.join(draw.target->profile());
  Setup found{compiler, *draw.target, allowances};
  warmUp(found, testCase);
  const Target *simplest = simplestToFail(found, *draw.target, testCase, hit);
  bool recurs = simplest;
  Setup setup{compiler, recurs ? *simplest : *draw.target, allowances};

  Finding finding{.judgement = hit,
                  .target = setup.target.name().str(),
                  .device = setup.target.device().str(),
                  .originalOps = countOps(*testCase.module)};
  if (recurs) {
    Case smaller = shrinkHit(setup, plan, draw, hit);
    // A slow case may have shrunk to one that is only just over the limit.
    Expected<Judgement> judgement = diagnosePatiently(setup, smaller);
    if (!judgement)
      return judgement.takeError();
    if (judgement->signature() == hit.signature()) {
      testCase = std::move(smaller);
      finding.judgement = *judgement;
    }
  }
  finding.ops = countOps(*testCase.module);

  Setup native{compiler, setup.target.runsCode() ? setup.target : cpuTarget(),
               plan.allowances};
  Case runnable = testCase.withMain(finding.judgement.inputSet);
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
  if (finding.caveat.empty() && (!recurs || currentStage().hurry))
    finding.caveat = "not fully shrunk";

  LitTest &test = confirmation->test;
  test.summary = nameOf(hit.verdict) + std::string("  ") +
                 finding.judgement.culprit.str() + "\n" +
                 finding.judgement.reason;
  test.header.target = finding.target;
  if (finding.device == nameOf(DeviceKind::Cuda))
    test.header.device = finding.device;
  test.header.signature = hit.signature();
  finding.test = test.str();

  // The text is all that is kept, and known bugs are found by replaying it.
  std::optional<Judgement> replayed = llvm::expectedToOptional(replay(
      compiler, CaseFile::fromText("test", finding.test), plan.allowances));
  const std::string &signature = finding.testSignature =
      replayed ? replayed->signature() : "";
  if (finding.caveat.empty() && signature != hit.signature())
    finding.caveat = "called from a @main, as in its test, it gives " +
                     (signature.empty() ? "no finding" : signature);
  return finding;
}

} // namespace misfold
