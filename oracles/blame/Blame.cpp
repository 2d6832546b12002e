//===- Blame.cpp - Which rewrite went wrong -------------------------------===//

#include "oracles/blame/Blame.h"

#include "ir/case/Codegen.h"
#include "oracles/blame/FaultSearch.h"
#include "oracles/blame/Features.h"
#include "oracles/blame/InsideStep.h"
#include "oracles/blame/Isolate.h"
#include "oracles/evaluator/StepLimit.h"

namespace misfold {

static constexpr const char *bf16Instructions = "bf16 instructions";

/// Blames a timeout of LLVM or of the compiled code. `search` has seen the
/// steps of `compilation`, all of which have finished.
static Judgement blameHang(const Setup &setup, const Case &testCase,
                           const Compilation &compilation,
                           const FaultSearch &search, bool isEndless,
                           Judgement hang) {
  if (hang.culprit.pass == Codegen::stepName)
    return hang;
  if (isEndless)
    hang.culprit = {compilation.position(), search.suspectsUpTo(compiledCode)};
  else if (needsBf16Instructions(setup, testCase))
    hang.culprit.op = bf16Instructions;
  return hang;
}

/// Blames a finding that shows only when the target runs the output of
/// `compilation`. `search` has seen its steps, and found none wrong.
static Judgement blameExecution(const Setup &setup, const Case &testCase,
                                const Compilation &compilation,
                                const Expectation &expectation,
                                const FaultSearch &search) {
  const Target &target = setup.target;
  Judgement judgement = compilation.execute(expectation);
  // On a GPU, a race or a bad address is only a wrong value. The emulator,
  // which is the simpler target of the same name, can say which it is.
  if (const Target *emulated = target.simpler();
      emulated && emulated->name() == target.name())
    if (Judgement there =
            judge({setup.compilers, *emulated, setup.allowances}, testCase);
        isFinding(there.verdict))
      judgement = there;

  Culprit &culprit = judgement.culprit;
  if (!isFinding(judgement.verdict) || target.onlyReads()) {
    // Either there is nothing to blame, or read() has named the culprit.
  } else if (std::optional<Step> codegen =
                 target.codegenStep(compilation.module(), testCase.tuning,
                                    setup.compilers.toolchain())) {
    Case compiled{setup.compilers.unload(compilation.module()), testCase.entry,
                  testCase.inputSets, /*recipe=*/{}, testCase.tuning};
    judgement =
        blameInsideCodegen(setup, *codegen, compiled, expectation, judgement);
  } else {
    // These are LLVM's bugs whichever passes came before.
    bool isInLLVM =
        judgement.verdict == Verdict::InvalidIR && target.hasStockRunner();
    // The kind of a device's fault, or else the op that is wrong on its own,
    // keeps the bugs of code generation apart.
    if (culprit.op.empty() && judgement.verdict == Verdict::WrongResult) {
      isInLLVM = needsBf16Instructions(setup, testCase);
      culprit.op =
          isInLLVM ? bf16Instructions : isolateWrongOp(setup, testCase);
    }
    culprit.pass = isInLLVM ? compiledCode : search.suspectsUpTo(compiledCode);
    // A vector op on its own is in no kernel, so it has failed on the host.
    culprit.code = target.device() == "host" || culprit.op.starts_with("vector")
                       ? compiledCode
                       : (target.name() + " " + compiledCode).str();
  }
  culprit.step = compilation.position();
  return judgement;
}

/// Finds the first step that goes wrong. If the case has caused a `death`, the
/// step or the code that died is not run again without tracing.
static Judgement findCulprit(const Setup &setup, const Case &testCase,
                             const Death *death) {
  const Culprit *crash =
      death && death->phase == Phase::Compile ? &death->culprit : nullptr;
  bool hangs = death && death->timedOut;
  Expectation expectation(testCase, setup.profile(testCase));
  if (Judgement itself = expectation.compare(*testCase.module);
      isFinding(itself.verdict))
    llvm::reportFatalInternalError(
        "the evaluator's concrete result is outside its own bounds: " +
        Twine(itself.reason));

  Compilation compilation(setup, testCase);
  FaultSearch search(setup, &expectation, FaultSearch::Steps,
                     compilation.module());
  // A step has made the program loop forever, so later IR is not evaluated.
  bool isEndless = false;
  while (const Step *next = compilation.next()) {
    expectation.allow(next->rounding);
    int step = compilation.position();
    Culprit rewrite{.pass = next->name};
    bool crashes = crash && step == crash->step;
    std::optional<Judgement> failure =
        crashes ? std::nullopt : compilation.advance();
    if ((crashes || failure) && search.fault())
      break;
    if (crashes)
      return blameInsideCrash(setup, testCase, compilation, *crash);
    if (failure)
      return isFinding(failure->verdict)
                 ? blameInsideStep(setup, testCase, step, &expectation)
                 : *failure;
    if (isEndless)
      continue;

    search({size_t(step), rewrite, compilation.module()});
    isEndless = hangs && !expectation.obstacle() && search.seemsEndless();
    // Go on past mere undefined behaviour. A later step may remove it again,
    // and then another step is at fault.
    if (search.hasWrongValue())
      break;
  }

  std::optional<FaultSearch::Fault> fault = search.fault();
  if (fault && !search.hasOtherSuspects())
    return blameInsideStep(setup, testCase, int(fault->position), &expectation);
  if (!fault && hangs)
    return blameHang(setup, testCase, compilation, search, isEndless,
                     death->judgement());
  Judgement judgement =
      fault ? fault->judgement
            : blameExecution(setup, testCase, compilation, expectation, search);
  if (fault)
    judgement.culprit = {int(fault->position),
                         search.suspectsUpTo(fault->rewrite.pass)};

  // A range that starts where a lowered limit ran out would differ with the
  // size of the program. That is rare enough to pay for the full limit.
  if (isFinding(judgement.verdict) && judgement.culprit.op.empty() &&
      search.hasRunOutOfSteps() && StepLimit::isLowered()) {
    StepLimit limit = StepLimit::restored();
    return findCulprit(setup, testCase, death);
  }
  return judgement;
}

Judgement blameDeath(const Setup &setup, const Case &testCase,
                     const Death &death) {
  return findCulprit(setup, testCase, &death);
}

Judgement withCaseDetails(Judgement judgement, const Case &testCase) {
  judgement.culprit.isInLowering =
      judgement.culprit.step >= std::ssize(testCase.recipe);
  // If blame has not got to the IR that the culprit saw, take the features from
  // the original program.
  if (isFinding(judgement.verdict) && judgement.features.empty())
    judgement.features = featuresOf(*testCase.module, judgement.culprit);
  // One op can be undefined in several ways, and no pattern tells those apart.
  if (judgement.verdict == Verdict::WrongResult &&
      judgement.culprit.pattern.empty())
    for (auto [words, feature] :
         {std::pair("races with", "race"),
          std::pair("out of the bounds", "out-of-bounds")})
      if (StringRef(judgement.reason).contains(words))
        judgement.features.insert(feature);
  return judgement;
}

/// The recipe of `testCase`, with its open steps chosen. That choice depends on
/// all of the input sets.
static Recipe settledRecipe(const Setup &setup, const Case &testCase) {
  if (llvm::none_of(testCase.recipe, std::mem_fn(&Step::isOpen)))
    return testCase.recipe;
  Compilation compilation(setup, testCase);
  while (compilation.position() < std::ssize(testCase.recipe))
    if (compilation.advance())
      break;
  return ArrayRef(compilation.steps()).take_front(testCase.recipe.size());
}

Judgement blame(const Setup &setup, const Case &testCase, Judgement judgement) {
  // Blame evaluates the IR after each rewrite, so keep only the inputs that
  // show the wrong result.
  if (int set = judgement.inputSet; testCase.inputSets.size() > 1 &&
                                    judgement.verdict == Verdict::WrongResult) {
    Case narrowed = testCase.clone();
    narrowed.recipe = settledRecipe(setup, testCase);
    narrowed.inputSets = {testCase.inputSets[set]};
    judgement = blame(setup, narrowed, std::move(judgement));
    judgement.inputSet = set;
    return judgement;
  }
  // If the compiler reads freed memory, the second run may not fail. The step
  // that has just failed is then the best culprit there is.
  judgement.culprit = crashContext().culprit();
  Judgement blamed = findCulprit(setup, testCase, nullptr);
  // A project's lowering often introduces undefined behaviour that does no
  // harm. If a value is wrong too, report the value, and blame that step.
  if (setup.target.project() && blamed.onlyUndefined &&
      judgement.verdict == Verdict::WrongResult && !judgement.onlyUndefined) {
    judgement.culprit = blamed.culprit;
    judgement.culprit.op.clear();
    return withCaseDetails(judgement, testCase);
  }
  blamed.launches = judgement.launches;
  blamed.hasUsedMatrices = judgement.hasUsedMatrices;
  blamed.symptom = judgement.symptom;
  return withCaseDetails(isFinding(blamed.verdict) ? blamed : judgement,
                         testCase);
}

Judgement judgeAndBlame(const Setup &setup, const Case &testCase) {
  Judgement judgement = judge(setup, testCase);
  return isFinding(judgement.verdict) ? blame(setup, testCase, judgement)
                                      : judgement;
}

} // namespace misfold
