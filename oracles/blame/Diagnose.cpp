//===- Diagnose.cpp - Judging and blaming a case in child processes -------===//

#include "oracles/blame/Diagnose.h"

#include "ir/values/Compare.h"
#include "oracles/blame/Blame.h"
#include "oracles/blame/Upstream.h"
#include "oracles/evaluator/Evaluator.h"
#include "oracles/judge/Standalone.h"

namespace misfold {

/// The child has died in misfold's own code. That is the compiler's fault if a
/// step has left invalid IR, which may have corrupted the memory that blame
/// then worked in. Otherwise it is a bug in misfold, and an error.
static Expected<Judgement>
explainOwnDeath(const Setup &setup, const Case &testCase, const Death &death) {
  Reply reply = runIsolated(setup.allowances.timeLimit, [&] {
    Judgement judgement = judge(setup, testCase);
    judgement.culprit = crashContext().culprit();
    return toJSON(judgement);
  });
  if (const auto *value = std::get_if<json::Value>(&reply))
    if (auto judgement = decode<Judgement>(*value);
        judgement.verdict == Verdict::InvalidIR &&
        !judgement.culprit.pass.empty())
      return judgement;
  return makeError("misfold " + death.description);
}

static Expected<Judgement> judgeAndBlameIsolated(const Setup &setup,
                                                 const Case &testCase) {
  double limit = setup.allowances.timeLimit;
  Reply first = runIsolated(
      limit, [&] { return toJSON(judgeAndBlame(setup, testCase)); });
  if (const auto *reply = std::get_if<json::Value>(&first))
    return decode<Judgement>(*reply);
  const Death &death = std::get<Death>(first);
  if (!death.isCompilersFault())
    return explainOwnDeath(setup, testCase, death);
  if (death.phase == Phase::Compile && death.timedOut)
    return death.judgement();

  // A crash may be only the consequence of an earlier wrong rewrite.
  Reply second = runIsolated(
      limit, [&] { return toJSON(blameDeath(setup, testCase, death)); });
  if (const auto *again = std::get_if<Death>(&second))
    return (again->isCompilersFault() && !again->timedOut && !death.timedOut
                ? *again
                : death)
        .judgement();
  auto earlier = decode<Judgement>(std::get<json::Value>(second));
  earlier.symptom = death.judgement().symptom;
  return isFinding(earlier.verdict) ? earlier : death.judgement();
}

static Expected<Judgement> diagnoseCallable(const Setup &setup,
                                            const Case &testCase) {
  Expected<Judgement> judgement = judgeAndBlameIsolated(setup, testCase);
  if (judgement)
    compareWithControls(setup, testCase, *judgement);
  return judgement;
}

/// The recipe has gone wrong, as `inMain`, on `testCase` with a `@main` added.
/// That is a finding only if it goes wrong on the user's own function too.
static Expected<Judgement> withoutMain(const Setup &setup, const Case &testCase,
                                       const Judgement &inMain) {
  const Target *simplest = &setup.target;
  while (simplest->simpler())
    simplest = simplest->simpler();
  // The evaluator may not be able to follow the steps after the culprit's.
  Case upToCulprit = testCase.clone();
  upToCulprit.recipe.resize(inMain.culprit.step + 1);
  Expected<Judgement> own =
      diagnose({setup.compilers,
                *simplest,
                {setup.profile(testCase), setup.allowances.timeLimit},
                setup.keepsIR},
               upToCulprit);
  if (!own || isFinding(own->verdict))
    return own;
  return Judgement{
      Verdict::Unsupported,
      inMain.culprit.pass +
          " fails on the @main that misfold adds: " + inMain.reason};
}

Expected<Judgement> diagnose(const Setup &setup, const Case &testCase) {
  if (!setup.target.runsCode() || setup.target.takesInputs() ||
      testCase.inputSets.empty() || isCallable(testCase)) {
    Expected<Judgement> judgement = diagnoseCallable(setup, testCase);
    if (!judgement)
      return judgement;
    return withCaseDetails(*judgement, testCase);
  }

  // Compiled code cannot be called with memrefs and the like, so each input set
  // gets a `@main` of its own.
  Judgement decisive{Verdict::Unsupported,
                     "misfold cannot call this from compiled code"};
  for (size_t set = 0; set < testCase.inputSets.size(); ++set) {
    std::optional<Case> whole = standalone(testCase, set);
    if (!whole)
      continue;
    Expected<Judgement> judgement = diagnoseCallable(setup, *whole);
    if (!judgement)
      return judgement;
    judgement->inputSet = int(set);
    if (isFinding(judgement->verdict))
      return judgement->culprit.step < std::ssize(testCase.recipe)
                 ? withoutMain(setup, testCase, *judgement)
                 : withCaseDetails(*judgement, testCase);
    if (decisive.verdict == Verdict::Pass)
      continue;
    decisive = *judgement;
    // `@main` also returns its logs of calls, which are always exact. So ask of
    // the function's own outputs whether they were enough to show an error.
    if (decisive.verdict == Verdict::Pass &&
        !measureCheckStrength(evaluateExpected(*testCase.module, testCase.entry,
                                               testCase.inputSets[set],
                                               setup.profile(testCase))
                                  .outputs)
             .isEnough())
      decisive = {Verdict::Inconclusive, tooLittleInformation};
  }
  return decisive;
}

Expected<Judgement> diagnosePatiently(const Setup &setup,
                                      const Case &testCase) {
  Setup patient = setup;
  patient.allowances.timeLimit *= 10;
  return diagnose(patient, testCase);
}

} // namespace misfold
