//===- ShrinkHit.cpp - Shrinks a case while it keeps its signature --------===//

#include "campaign/triage/ShrinkHit.h"

#include "campaign/triage/KnownBugs.h"
#include "compiler/isolation/Isolated.h"
#include "compiler/isolation/Worker.h"
#include "generators/recipes/LossyPasses.h"
#include "generators/recipes/Recipes.h"
#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Validity.h"
#include "oracles/blame/Diagnose.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/StepLimit.h"

#include <chrono>

namespace misfold {

using Clock = std::chrono::steady_clock;

/// The share of the time that goes to TriageOptions::prepare.
static constexpr double preparingShare = 0.3;
/// The lowest time limit for a shrinking candidate. One step on a small program
/// takes this many seconds only if it hangs.
static constexpr double leastTimeLimit = 0.1;

/// Whether a candidate's wrong result is of the same sort as `hit`. A wrong
/// value must stay a wrong value, since the stock tools cannot confirm mere
/// undefined behaviour. And if no pattern is blamed, many bugs share the
/// signature, so wrong elements must not turn into a missing or misshapen
/// output either. Nor may the failure come to need an overflow, which the user
/// may be willing to allow.
static bool isSameSort(const Judgement &judgement, const Judgement &hit) {
  if (judgement.cause == Cause::Overflow && hit.cause != Cause::Overflow)
    return false;
  return hit.onlyUndefined ||
         (!judgement.onlyUndefined &&
          (!hit.culprit.pattern.empty() ||
           judgement.elements.empty() == hit.elements.empty()));
}

std::optional<Judgement> failsAlike(const Setup &setup, const Case &testCase,
                                    const Judgement &hit, NearMisses *misses) {
  // Reject a candidate that has lost the options of `math-expand-ops`: the pass
  // then approximates on purpose.
  auto isLossier = [](const Step &step) {
    return precisionLossOf(step).expandedMath && !step.rounding.expandedMath;
  };
  if (llvm::any_of(testCase.recipe, isLossier) ||
      findInvalidIR(*testCase.module))
    return std::nullopt;
  std::optional<Judgement> judgement =
      llvm::expectedToOptional(diagnose(setup, testCase));
  if (judgement && misses && judgement->verdict == hit.verdict) {
    misses->inFold |= judgement->culprit.pattern == foldRewrite;
    misses->upstream |=
        judgement->isUpstream && judgement->signature() == hit.signature();
  }
  if (judgement && misses && judgement->bucket() != hit.bucket() &&
      judgement->signature().rewriteName() == hit.signature().rewriteName())
    misses->neighbours.push_back(*judgement);
  if (!judgement || judgement->bucket() != hit.bucket() ||
      !isSameSort(*judgement, hit))
    return std::nullopt;
  return judgement;
}

/// The verdict on `testCase`, without blame; Unsupported if judging it dies.
static Judgement judgeUnblamed(const Setup &setup, const Case &testCase) {
  if (findInvalidIR(*testCase.module))
    return {Verdict::Unsupported};
  Reply reply = runIsolated(setup.allowances.timeLimit,
                            [&] { return toJSON(judge(setup, testCase)); });
  const auto *value = std::get_if<json::Value>(&reply);
  return value ? decode<Judgement>(*value) : Judgement{Verdict::Unsupported};
}

bool isBlamedAfterShrinking(const Setup &setup, const Judgement &hit) {
  return hit.verdict == Verdict::WrongResult && hit.culprit.isInLowering &&
         setup.target.isSlow() && setup.target.takesInputs();
}

Recipe settle(const Setup &setup, const Case &testCase) {
  return settleIsolated(setup.compilers, testCase, setup.allowances.timeLimit);
}

/// For a failure inside another project's compiler: the IR that the compiler
/// was given, with the recipe and the lowering already applied. Returns
/// `testCase` unchanged if that IR does not fail in the same way.
static Case asHandedOver(const Setup &setup, Case testCase,
                         const Judgement &hit) {
  if (!setup.target.writesTests() || !hit.culprit.isInLowering ||
      (testCase.recipe.empty() && !setup.target.onlyReads()))
    return testCase;
  Case plain = testCase.clone();
  for (bool isLowering : {false, true})
    if (plain.module)
      plain.module = rewriteIsolated(
          setup.compilers, *plain.module,
          isLowering ? setup.target.lowering(*plain.module, plain.tuning)
                     : settle(setup, testCase),
          setup.allowances.timeLimit);
  plain.recipe.clear();
  if (setup.target.onlyReads()) {
    plain.tuning.clear();
    plain.inputSets.clear();
  }
  return std::move(plain.module && plain.function() &&
                           failsAlike(setup, plain, hit)
                       ? plain
                       : testCase);
}

/// An evaluator step limit for candidates, far above what `testCase` takes. It
/// stops candidates in which shrinking has made an endless loop.
static int64_t stepsToAllow(const Case &testCase) {
  int64_t steps = 0;
  for (const Tensors &inputs : testCase.inputSets)
    steps = std::max(
        steps,
        evaluateExpected(*testCase.module, testCase.entry, inputs, {}).steps);
  return 100'000 + 20 * steps;
}

/// The time limit for candidates. It is short, since a candidate that hangs
/// uses all of it. The final case is checked with the full limit.
static double timeToAllow(const Setup &setup, const Case &testCase,
                          const Judgement &hit) {
  double seconds = setup.allowances.timeLimit / 8;
  // Measuring is pointless for a timeout, and for another project's compiler,
  // whose time limit hardly depends on this one.
  if (hit.verdict != Verdict::Timeout && !setup.target.isSlow()) {
    // Judging and blaming the whole case takes longer than any one step on a
    // smaller case.
    Clock::time_point start = Clock::now();
    (void)failsAlike(setup, testCase, hit);
    seconds = 2 * std::chrono::duration<double>(Clock::now() - start).count();
  }
  return std::min(setup.allowances.timeLimit,
                  std::max(seconds, leastTimeLimit));
}

Shrunk shrinkHit(const Setup &setup, const Case &testCase, const Judgement &hit,
                 const TriageOptions &options) {
  Clock::time_point start = Clock::now();
  std::chrono::duration<double> budget(preparingShare * options.seconds);
  StepLimit limit(stepsToAllow(testCase));
  Shrunk shrunk;
  Setup hasty = setup;
  hasty.allowances.timeLimit = timeToAllow(setup, testCase, hit);
  std::optional<Judgement> unblamed;
  if (!options.known && isBlamedAfterShrinking(setup, hit))
    unblamed = judgeUnblamed(setup, testCase);
  auto judgeCandidate = [&](const Case &next) -> std::optional<Judgement> {
    if (!unblamed || unblamed->verdict != hit.verdict)
      return failsAlike(hasty, next, hit, &shrunk.misses);
    Judgement judgement = judgeUnblamed(hasty, next);
    if (judgement.verdict != hit.verdict ||
        judgement.culprit.op != unblamed->culprit.op ||
        !isSameSort(judgement, hit))
      return std::nullopt;
    return judgement;
  };
  auto stillFails = [&](const Case &next) {
    std::optional<Judgement> judgement = judgeCandidate(next);
    if (judgement && options.known)
      shrunk.isKnown |=
          newFeatures(judgement->features, *options.known).empty();
    if (judgement) {
      shrunk.history.push_back(next.clone());
      shrunk.misses.neighbours.clear();
    }
    if (judgement && options.onProgress)
      options.onProgress(next);
    return judgement.has_value();
  };
  auto shouldStop = [&] {
    shrunk.isCutShort =
        crashContext().shouldStopEarly || Clock::now() - start > budget;
    return shrunk.isCutShort || shrunk.isKnown;
  };
  ShrinkCallbacks goal{stillFails, shouldStop};
  Case smaller = options.prepare ? options.prepare(goal) : testCase.clone();
  smaller = asHandedOver(setup, std::move(smaller), hit);
  budget = std::chrono::duration<double>(options.seconds);
  Recipe settled = settle(setup, smaller);
  smaller.recipe.resize(settled.size());
  for (auto [step, chosen] : llvm::zip_equal(smaller.recipe, settled))
    step = forShrinking(step, chosen);
  // A user's passes come without preconditions. Add them if the case still
  // fails with them, so that shrinking cannot produce IR that a pass does not
  // support.
  if (Case guarded = smaller.clone(); !options.prepare) {
    guarded.recipe = withPreconditions(guarded.recipe);
    if (failsAlike(hasty, guarded, hit))
      smaller = std::move(guarded);
  }
  Case smallest = shrink(setup.compilers, std::move(smaller), goal);
  shrunk.history.push_back(std::move(smallest));
  return shrunk;
}

} // namespace misfold
