//===- Blame.cpp - Which rewrite went wrong -------------------------------===//

#include "oracles/blame/Blame.h"

#include "compiler/isolation/Worker.h"
#include "ir/case/Codegen.h"
#include "ir/values/Compare.h"
#include "oracles/blame/Bisect.h"
#include "oracles/blame/Features.h"
#include "oracles/blame/Isolate.h"
#include "oracles/blame/Schedule.h"
#include "oracles/blame/Tracer.h"
#include "oracles/blame/Upstream.h"
#include "oracles/evaluator/Evaluator.h"
#include "oracles/evaluator/StepLimit.h"
#include "oracles/judge/Standalone.h"

#include "oracles/blame/Foreign.h"
#include "llvm/Support/SaveAndRestore.h"

namespace misfold {

static constexpr double tracingSeconds = 60;
/// With more input sets, a wrong result is blamed on the one that shows it.
static constexpr size_t maxBlamedSets = 4;

/// The steps from `first` to `last`, as one culprit.
static Culprit blameRange(const Recipe &steps, int first, int last,
                          StringRef end) {
  return {last,
          first < last ? steps[first].name + " to " + end.str() : end.str()};
}

/// Applies the next step of `compilation`, and judges the IR that it leaves.
static Judgement judgeStep(const Setup &setup, Compilation &compilation,
                           const Expectation *expectation,
                           Compiler::PatternHook hook = nullptr) {
  std::optional<Judgement> failure = compilation.advance(hook);
  Judgement judgement = failure ? *failure
                        : expectation
                            ? expectation->compare(compilation.module())
                            : Judgement();
  // A tool that fails leaves the module as it was.
  if (setup.keepsIR && (!failure || hook))
    judgement.after = printSuspect(compilation.module());
  return judgement;
}

/// A transform op leaves the IR in no state to be judged between the patterns
/// that it may apply on its way. A set of patterns is like a pass.
static bool isBlamedWhole(const Step &step) {
  return !step.script.empty() &&
         !StringRef(step.script).contains("transform.apply_patterns");
}

/// The same, while watching each rewrite inside the step.
static Judgement watchStep(const Setup &setup, Compilation &compilation,
                           const Expectation *expectation) {
  // Watching takes far longer than the step, which is known not to hang.
  llvm::SaveAndRestore limit(crashContext().timeLimit,
                             crashContext().timeLimit + tracingSeconds);
  bool isWhole = isBlamedWhole(*compilation.next());
  Tracer tracer(setup, expectation, compilation.module());
  Judgement judgement = judgeStep(setup, compilation, expectation, tracer);
  if (!isFinding(judgement.verdict))
    return judgement;

  // Later patterns are not to blame for what they make of IR that is wrong.
  if (judgement.verdict == Verdict::InvalidIR &&
      tracer.firstFault().verdict == Verdict::WrongResult)
    judgement = tracer.firstFault();
  if (Culprit inside = isWhole ? Culprit() : tracer.finish();
      !inside.pattern.empty()) {
    judgement.culprit = inside;
    judgement.features = tracer.firstFault().features;
    judgement.before = tracer.firstFault().before;
    judgement.after = tracer.firstFault().after;
  }
  return judgement;
}

/// Compiles `testCase` as far as `step`, and finds the culprit inside that one.
/// `expectation` is as for Tracer. The verdict is Pass if all goes well.
static Judgement traceStep(const Setup &setup, const Case &testCase, int step,
                           const Expectation *expectation) {
  Compilation compilation(setup, testCase);
  while (compilation.next() && compilation.position() < step)
    if (std::optional<Judgement> failure = compilation.advance())
      return *failure;

  Step guilty = *compilation.next();
  OwningOpRef<ModuleOp> before = compilation.module().clone();
  OptTool *tool = setup.compiler.toolFor(guilty);
  Judgement judgement = tool ? judgeStep(setup, compilation, expectation)
                             : watchStep(setup, compilation, expectation);
  if (!isFinding(judgement.verdict))
    return judgement;
  if (tool && !isBlamedWhole(guilty))
    judgement = bisect(setup, *tool, guilty, *before, expectation, judgement);

  Culprit &culprit = judgement.culprit;
  // With no root, the op that has become invalid or undefined narrows the
  // bucket.
  if (culprit.pattern.empty() && judgement.verdict == Verdict::InvalidIR)
    culprit.op =
        complainingOp(tool ? tool->toOurs(judgement.reason) : judgement.reason);
  if (guilty.name == "transform-interpreter" &&
      (culprit.pattern.empty() || culprit.op.empty()))
    culprit.pattern = findTransformOp(setup, guilty, *before, expectation);
  culprit = {step, guilty.pass(),
             guilty.script.empty() || !culprit.pattern.empty() ? culprit.pattern
                                                               : guilty.name,
             culprit.op};
  if (!culprit.pattern.empty() && !culprit.op.empty())
    judgement.features.merge(featuresOf(*before, culprit));
  if (setup.keepsIR && judgement.before.empty())
    judgement.before = printProgram(*before);
  return judgement;
}

/// Blames a step that is known to kill the process, as it did at `crash`.
static Judgement traceCrash(const Setup &setup, const Case &testCase,
                            const Compilation &before, const Culprit &crash) {
  // If it is a fold that kills, the stage will name it.
  crashContext().step = crash.step;
  crashContext().enter(crash.pass);
  if (crash.op.empty() && !isBlamedWhole(before.steps()[crash.step]))
    Tracer(setup, nullptr, before.module()).findFold();
  return traceStep(setup, testCase, crash.step, nullptr);
}

/// Blames a timeout of LLVM or of the kernel. `firstSuspect` is given if the
/// evaluation of the kernel does not end either.
static Judgement blameHang(const Setup &setup, const Case &testCase,
                           const Recipe &steps, std::optional<int> firstSuspect,
                           Judgement hang) {
  if (hang.culprit.pass == Codegen::stepName)
    return hang;
  if (firstSuspect)
    hang.culprit =
        blameRange(steps, *firstSuspect, int(steps.size()), "compiled-code");
  else if (needsBf16Instructions(setup, testCase))
    hang.culprit.op = "bf16 instructions";
  return hang;
}

/// Finds the first step that goes wrong. If the case has caused a `death`, what
/// caused it is not run unwatched.
static Judgement findCulprit(const Setup &setup, const Case &testCase,
                             const Death *death = nullptr) {
  const Culprit *crash =
      death && death->phase == Phase::Compile ? &death->culprit : nullptr;
  bool hangs = death && death->timedOut;
  Expectation expectation(testCase, setup.profile(testCase));
  if (Judgement itself = expectation.compare(*testCase.module);
      isFinding(itself.verdict))
    llvm::reportFatalInternalError("the evaluator breaks its own bounds: " +
                                   Twine(itself.reason));

  Compilation compilation(setup, testCase);
  // The IR was right before `firstSuspect`, and has gone wrong by `wrongStep`.
  int firstSuspect = 0, wrongStep = -1;
  bool isEndless = false;
  Judgement wrong;
  while (const Step *next = compilation.next()) {
    expectation.allow(next->rounding);
    int step = compilation.position();
    bool crashes = crash && step == crash->step;
    std::optional<Judgement> failure =
        crashes ? std::nullopt : compilation.advance();
    if ((crashes || failure) && wrongStep >= 0)
      break;
    if (crashes)
      return traceCrash(setup, testCase, compilation, *crash);
    if (failure)
      return isFinding(failure->verdict)
                 ? traceStep(setup, testCase, step, &expectation)
                 : *failure;

    if (isEndless)
      continue;
    Judgement judgement = expectation.compare(compilation.module());
    isEndless = hangs && !expectation.obstacle() &&
                StepLimit::isCauseOf(judgement.reason);
    if (isFinding(judgement.verdict)) {
      if (wrongStep < 0)
        std::tie(wrongStep, wrong) = std::pair(step, judgement);
      // A later step may remove undefined behaviour, and another be at fault.
      if (!judgement.onlyUndefined)
        break;
    } else if (judgement.verdict != Verdict::Unsupported) {
      firstSuspect = step + 1;
      wrongStep = -1;
    }
  }

  if (wrongStep == firstSuspect)
    return traceStep(setup, testCase, wrongStep, &expectation);
  const Recipe &steps = compilation.steps();
  if (wrongStep >= 0) {
    wrong.culprit =
        blameRange(steps, firstSuspect, wrongStep, steps[wrongStep].name);
    return wrong;
  }
  if (hangs)
    return blameHang(setup, testCase, steps,
                     isEndless ? std::optional(firstSuspect) : std::nullopt,
                     death->judgement());
  Judgement judgement = compilation.execute(expectation);
  // The emulator can tell a race or a bad address from what a GPU makes of it.
  if (const Target *other = setup.target.simpler();
      other && other->name() == setup.target.name())
    if (Judgement there =
            judge({setup.compiler, *other, setup.allowances}, testCase);
        isFinding(there.verdict))
      judgement = there;
  if (setup.target.foreign()) {
    judgement = blameForeign(setup,
                             {compilation.module().clone(),
                              testCase.entry,
                              testCase.inputSets,
                              {},
                              testCase.tuning},
                             expectation, judgement);
    judgement.culprit.step = compilation.position();
    return judgement;
  }
  // The sort of a device's fault, or else a wrong op, narrows the bucket.
  std::string op = judgement.culprit.op;
  // These would fill a bucket for each pass that a range may start with.
  bool isOneBucket =
      judgement.verdict == Verdict::InvalidIR && setup.target.hasStockRunner();
  if (op.empty() && judgement.verdict == Verdict::WrongResult) {
    isOneBucket = needsBf16Instructions(setup, testCase);
    op = isOneBucket ? "bf16 instructions" : isolateWrongOp(setup, testCase);
  }
  if (isOneBucket)
    firstSuspect = compilation.position();
  judgement.culprit =
      blameRange(steps, firstSuspect, compilation.position(), "compiled-code");
  judgement.culprit.op = op;
  return judgement;
}

/// Adds what the case itself says of a finding.
static Judgement completed(Judgement judgement, const Case &testCase) {
  judgement.culprit.isInLowering =
      judgement.culprit.step >= std::ssize(testCase.recipe);
  // Where blame has not come to the IR that a pattern saw, the program serves.
  if (isFinding(judgement.verdict) && judgement.features.empty())
    judgement.features = featuresOf(*testCase.module, judgement.culprit);
  return judgement;
}

Judgement blame(const Setup &setup, const Case &testCase, Judgement judgement) {
  // Each set is evaluated again after each rewrite.
  if (int set = judgement.inputSet; testCase.inputSets.size() > maxBlamedSets &&
                                    judgement.verdict == Verdict::WrongResult) {
    Case narrowed = testCase.clone();
    narrowed.inputSets = {testCase.inputSets[set]};
    judgement = blame(setup, narrowed, std::move(judgement));
    judgement.inputSet = set;
    return judgement;
  }
  // Where the compiler reads freed memory, a second run may go otherwise.
  judgement.culprit = crashContext().culprit();
  Judgement blamed = findCulprit(setup, testCase);
  // The value that is wrong says more than the step's undefined behaviour.
  if (setup.target.project() && blamed.onlyUndefined &&
      judgement.verdict == Verdict::WrongResult && !judgement.onlyUndefined) {
    judgement.culprit = blamed.culprit;
    judgement.culprit.op.clear();
    return completed(judgement, testCase);
  }
  blamed.launches = judgement.launches;
  blamed.symptom = judgement.symptom;
  return completed(isFinding(blamed.verdict) ? blamed : judgement, testCase);
}

Judgement judgeAndBlame(const Setup &setup, const Case &testCase) {
  Judgement judgement = judge(setup, testCase);
  return isFinding(judgement.verdict) ? blame(setup, testCase, judgement)
                                      : judgement;
}

/// A step that leaves invalid IR may have damaged the memory that blame then
/// works in. Any other death in misfold's own code is an error.
static Expected<Judgement> excuse(const Setup &setup, const Case &testCase,
                                  const Death &death) {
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
  if (!death.isCompilers())
    return excuse(setup, testCase, death);
  if (death.phase == Phase::Compile && death.timedOut)
    return death.judgement();

  // A crash may be only the consequence of an earlier wrong rewrite.
  Reply second = runIsolated(
      limit, [&] { return toJSON(findCulprit(setup, testCase, &death)); });
  if (const auto *again = std::get_if<Death>(&second))
    return (again->isCompilers() && !again->timedOut && !death.timedOut ? *again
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
    judgement->isUpstream = failsUpstreamToo(setup, testCase, *judgement);
  return judgement;
}

/// What the recipe gets wrong in `testCase` itself, where it has gone wrong as
/// `inMain` in the program that standalone() made of it.
static Expected<Judgement> withoutMain(const Setup &setup, const Case &testCase,
                                       const Judgement &inMain) {
  const Target *simplest = &setup.target;
  while (simplest->simpler())
    simplest = simplest->simpler();
  // The evaluator may not be able to follow the steps after the culprit's.
  Case upToCulprit = testCase.clone();
  upToCulprit.recipe.resize(inMain.culprit.step + 1);
  Expected<Judgement> own =
      diagnose({setup.compiler,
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
  if (!setup.target.runsCode() || setup.target.foreign() ||
      testCase.inputSets.empty() || isCallable(testCase)) {
    Expected<Judgement> judgement = diagnoseCallable(setup, testCase);
    if (!judgement)
      return judgement;
    return completed(*judgement, testCase);
  }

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
                 : completed(*judgement, testCase);
    // The logs of the `@main` are exact, and tell nothing by themselves.
    Outcome wanted =
        evaluateExpected(*testCase.module, testCase.entry,
                         testCase.inputSets[set], setup.profile(testCase));
    if (judgement->verdict == Verdict::Pass &&
        !measureInformation(wanted.outputs).isEnough())
      *judgement = {Verdict::Inconclusive, tooLittleInformation};
    if (decisive.verdict != Verdict::Pass)
      decisive = *judgement;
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
