//===- Upstream.cpp - Whether stock MLIR has the same bug -----------------===//

#include "oracles/blame/Upstream.h"
#include "compiler/tool/PassList.h"
#include "oracles/blame/InsideStep.h"

#include "compiler/isolation/Worker.h"
#include "compiler/linked/RoundTrip.h"
#include "ir/case/CaseFile.h"
#include "ir/values/Compare.h"
#include "ir/verdict/Fingerprint.h"
#include "oracles/evaluator/Evaluator.h"
#include "support/process/Subprocess.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSet.h"

namespace misfold {

/// Whether `step` needs a pass that stock MLIR lacks. The step may be that
/// pass, or may name a plugin's pass in its options, its script, or a transform
/// schedule in `program`.
static bool needsUsersPass(const Step &step, ModuleOp program) {
  if (step.isOpen() || step.compiler || isRoundTrip(step))
    return false;
  if (!stockPasses().contains(step.pass()))
    return true;
  std::string text = step.options + " " + step.script;
  if (step.name == "transform-interpreter")
    text += printProgram(program);
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " \n\"'=,(){}");
  return llvm::any_of(words, [](StringRef word) {
    return !stockPasses().contains(word) &&
           (mlir::PassInfo::lookup(word) ||
            mlir::PassPipelineInfo::lookup(word));
  });
}

/// A stock step that imitates the part of a user's pass that is MLIR's code:
/// the greedy driver with its default settings and no patterns, which only
/// folds.
static Step onlyFolding(const Step &usersPass) {
  return {.name = "canonicalize",
          .options = "enable-patterns=NoPatternHasThisName top-down=false "
                     "region-simplify=aggressive",
          .anchors = usersPass.anchors};
}

/// Whether a failure in a user's pass could come from one of stock MLIR's
/// folds. If blame has named only the pass, we must compare the IR that both
/// compilers leave, which proves something only if blame has seen every
/// pattern.
static bool mayBeFolding(const Culprit &culprit, const CompilerSet &compilers) {
  return culprit.pattern == foldRewrite ||
         (culprit.pattern.empty() &&
          compilers.forRecipes().describe().tracesEveryRewrite);
}

/// Describes every wrong output of `module` on every input set. The first
/// mismatch is not enough, since the user's compiler may add a bug of its own
/// to upstream's. With `omitsValues`, it says only which elements are wrong.
static std::string listMismatches(const Case &testCase,
                                  const Expectation &expectation,
                                  ModuleOp module, bool omitsValues) {
  std::string text;
  for (auto [inputs, expected] :
       llvm::zip_equal(expectation.inputSets(), expectation.outputs())) {
    Outcome outcome =
        evaluateRewritten(*testCase.module, module, testCase.entry, inputs);
    text += outcome.failure ? outcome.failure->op : "";
    for (auto [wanted, got] : llvm::zip(expected, outcome.outputs)) {
      text += got.typeStr();
      for (size_t i = 0;
           i < std::min(wanted.elements.size(), got.elements.size()); ++i)
        if (!allows(wanted.elements[i], got.elements[i]))
          text += formatv(" {0}={1}", i,
                          omitsValues ? "" : got.elements[i].str(got.type));
    }
    text += "\n";
  }
  return text;
}

/// Runs `steps` on `module`, and judges what they leave. The judgement lists
/// all the mismatches.
static Judgement judgeSteps(CompilerSet &compilers, ArrayRef<Step> steps,
                            ModuleOp module, const Case &testCase,
                            const Expectation &expectation,
                            bool omitsValues = false) {
  for (const Step &step : steps)
    if (std::optional<Failure> failure = compilers.run(step, module))
      return Judgement::of(*failure);
  Judgement judgement = expectation.compare(module);
  judgement.elements =
      listMismatches(testCase, expectation, module, omitsValues);
  judgement.hasRunRecipe = true;
  return judgement;
}

/// Stock MLIR has no assertions. Where one of the user's build fails, stock
/// MLIR goes on, and its bug may show in any way.
static bool isAssertion(const Judgement &ours) {
  return ours.cause == Cause::FailedAssertion;
}

static bool areAlike(const Judgement &ours, const Judgement &theirs) {
  if (isAssertion(ours))
    return isFinding(theirs.verdict);
  return ours.verdict == theirs.verdict && ours.elements == theirs.elements &&
         ours.after == theirs.after && ours.invalidOp == theirs.invalidOp;
}

std::optional<Judgement> blameOnLinkedMlir(const Setup &setup,
                                           const Case &testCase,
                                           const Step &step, ModuleOp input,
                                           const Expectation &expectation) {
  CompilerSet &compilers = setup.compilers;
  if (compilers.isStock() || step.compiler ||
      compilers.forStep(step).describe().sharesProcess ||
      needsUsersPass(step, input))
    return std::nullopt;
  Judgement ours =
      judgeSteps(compilers, step, *OwningOpRef<ModuleOp>(input.clone()),
                 testCase, expectation);
  if (!isFinding(ours.verdict))
    return std::nullopt;

  Step linked = step;
  linked.compiler = &compilers.linkedMlir();
  Reply reply = runIsolated(setup.allowances.timeLimit, [&]() -> json::Value {
    if (!areAlike(ours, judgeSteps(compilers, linked, input.clone(), testCase,
                                   expectation)))
      return nullptr;
    Case alone{
        compilers.unload(input), testCase.entry, testCase.inputSets, {linked}};
    return blameInsideStep(setup, alone, 0, &expectation);
  });
  Judgement theirs{Verdict::Unsupported};
  if (const auto *death = std::get_if<Death>(&reply)) {
    if (death->isCompilersFault() &&
        (death->judgement().verdict == ours.verdict || isAssertion(ours)))
      theirs = death->judgement();
  } else if (const auto &value = std::get<json::Value>(reply);
             !value.getAsNull()) {
    theirs = decode<Judgement>(value);
  }
  if (!isFinding(theirs.verdict))
    return std::nullopt;
  if (isAssertion(ours))
    theirs = {ours.verdict, ours.reason, theirs.culprit};
  theirs.isUpstream = true;
  return theirs;
}

namespace {
/// The failing part of a compilation, which can be replayed with any compilers.
struct Experiment {
  const Setup &setup;
  const Case &testCase;
  const Expectation &expectation;
  /// The last IR that is known to be right, and the steps from there on.
  std::string input;
  Recipe steps;
  /// The failure shows only when the target executes the output of the steps.
  bool executes = false;
  /// Whether to return the output of the steps in Judgement::after.
  bool keepsIR = false;
  /// A fold is to blame. Some read past the end of a constant, so their wrong
  /// values differ from one process to the next.
  bool isInFold = false;

  /// Runs the steps with `compilers`, in a child process.
  Judgement runWith(CompilerSet &compilers) const;

private:
  Judgement runHere(CompilerSet &compilers) const;
};
} // namespace

/// The name and the operand types of each unregistered op.
static llvm::SetVector<std::pair<mlir::OperationName, Type>>
signaturesOfUnknownOps(ModuleOp module) {
  llvm::SetVector<std::pair<mlir::OperationName, Type>> all;
  module.walk([&](Operation *op) {
    if (!op->isRegistered())
      all.insert(
          {op->getName(), mlir::FunctionType::get(op->getContext(),
                                                  op->getOperandTypes(), {})});
  });
  return all;
}

Judgement Experiment::runHere(CompilerSet &compilers) const {
  if (setup.compilers.context().allowsUnregisteredDialects())
    compilers.context().allowUnregisteredDialects();
  auto parsed = llvm::expectedToOptional(
      CaseFile::fromText("input", input).parse(compilers.context()));
  if (!parsed)
    return {Verdict::Unsupported};
  // Leaked on purpose: destroying invalid IR may touch freed values.
  ModuleOp module = compilers.load(**parsed).release();
  auto signatures = signaturesOfUnknownOps(module);
  Judgement judgement =
      judgeSteps(compilers, steps, module, testCase, expectation, isInFold);
  // Stock MLIR lacks the verifiers of the user's ops. But a rewrite that knows
  // nothing about an op has no right to change the types of its operands.
  if (compilers.isStock() && judgement.hasRunRecipe &&
      !isFinding(judgement.verdict))
    for (const auto &signature : signaturesOfUnknownOps(module))
      if (!signatures.contains(signature))
        return Judgement::of(invalidOp(signature.first.getStringRef().str(),
                                       "has operands of other types"));
  if (executes && judgement.hasRunRecipe)
    return execute({compilers, setup.target, setup.allowances}, testCase,
                   module, expectation);
  if (keepsIR && (judgement.hasRunRecipe ||
                  compilers.forRecipes().describe().sharesProcess))
    judgement.after = printProgram(module, "", /*isGeneric=*/true);
  // A tool does not hand over invalid IR, so the verifier's message stands in.
  else if (keepsIR && judgement.verdict == Verdict::InvalidIR)
    judgement.after = judgement.reason;
  return judgement;
}

Judgement Experiment::runWith(CompilerSet &compilers) const {
  Reply reply = runIsolated(setup.allowances.timeLimit,
                            [&] { return toJSON(runHere(compilers)); });
  const auto *death = std::get_if<Death>(&reply);
  return !death ? decode<Judgement>(std::get<json::Value>(reply))
         : death->isCompilersFault() ? death->judgement()
                                     : Judgement{Verdict::Unsupported};
}

/// Whether running `otherSteps` with `other` fails in the same way as
/// `experiment` does with the user's compiler.
static bool failsTheSameWay(const Experiment &experiment, CompilerSet &other,
                            Recipe otherSteps, const Judgement &finding) {
  Experiment control = experiment;
  control.steps = std::move(otherSteps);
  Judgement theirs = control.runWith(other);
  if (!isFinding(theirs.verdict) ||
      (experiment.keepsIR && theirs.after.empty()))
    return false;
  if (theirs.verdict == finding.verdict &&
      theirs.verdict != Verdict::WrongResult && !experiment.keepsIR)
    return theirs.invalidOp == finding.invalidOp;
  Judgement ours = experiment.runWith(experiment.setup.compilers);
  // An assertion in the user's own pass is not excused by a stock fold's bug.
  return !(experiment.keepsIR && isAssertion(ours)) && areAlike(ours, theirs);
}

/// Whether the compiled code has crashed or hung.
static bool isFailureToFinish(const Judgement &finding) {
  return (finding.verdict == Verdict::Crash ||
          finding.verdict == Verdict::Timeout) &&
         finding.culprit.pass.ends_with(compiledCode);
}

/// Runs the user's compiler up to the failing step, and then compares it with
/// `control`, which is stock MLIR or the baseline, from there. The compiler may
/// crash, so call this in a child process.
static bool runExperiment(const Setup &setup, const Case &testCase,
                          const Judgement &finding, CompilerSet &control) {
  bool isBaseline = &control == setup.compilers.baseline();
  Expectation expectation(testCase, setup.profile(testCase));
  Compilation compilation(setup, testCase);
  OwningOpRef<ModuleOp> lastRight = compilation.module().clone();
  auto isUsers = [&](const Step &step) {
    return !isBaseline && needsUsersPass(step, *lastRight);
  };
  auto input = [&] { return printProgram(*lastRight, "", /*isGeneric=*/true); };
  // The steps that have changed the IR since `lastRight`, and where they start.
  Recipe steps;
  int first = 0;
  while (compilation.next() && compilation.position() < finding.culprit.step) {
    Step step = *compilation.next();
    expectation.allow(step.rounding);
    uint64_t before = fingerprintOf(compilation.module());
    if (compilation.advance())
      return false;
    if (before != fingerprintOf(compilation.module()))
      steps.push_back(step);
    Judgement judgement = expectation.compare(compilation.module());
    // A program that has been made endless runs out of time or memory, whatever
    // the later steps do to it.
    if (expectation.isEndless(judgement) && isFailureToFinish(finding) &&
        llvm::none_of(steps, isUsers))
      return Experiment{setup, testCase, expectation, input(), steps}
                 .runWith(control)
                 .cause == Cause::StepLimit;
    // A pass must not crash or hang on any valid IR. For such a finding, the
    // failing step's input will do even if the evaluator cannot check it.
    bool onlyNeedsValidIR = finding.verdict != Verdict::WrongResult &&
                            compilation.position() == finding.culprit.step &&
                            compilation.next();
    if (judgement.verdict == Verdict::Pass ||
        judgement.verdict == Verdict::Inconclusive ||
        (onlyNeedsValidIR && !isFinding(judgement.verdict))) {
      lastRight = compilation.module().clone();
      first = compilation.position();
      steps.clear();
    }
  }

  const Step *failing = compilation.next();
  if (failing) {
    expectation.allow(failing->rounding);
    steps.push_back(*failing);
  }
  Recipe stockSteps = steps;
  bool imitatesUsersPass = failing && isUsers(*failing);
  if (imitatesUsersPass)
    stockSteps.back() = onlyFolding(*failing);
  if (llvm::any_of(stockSteps, isUsers) ||
      (imitatesUsersPass && !mayBeFolding(finding.culprit, setup.compilers)))
    return false;
  // If the IR was right after the recipe, and stock MLIR has run the lowering,
  // there is no need for an experiment.
  if (!isBaseline &&
      setup.compilers.forLowering().describe().origin == Origin::Stock &&
      first >= std::ssize(testCase.recipe))
    return true;
  return failsTheSameWay(
      {setup, testCase, expectation, input(), steps,
       /*executes=*/!failing,
       /*keepsIR=*/imitatesUsersPass && finding.culprit.pattern.empty(),
       /*isInFold=*/finding.culprit.pattern == foldRewrite},
      control, std::move(stockSteps), finding);
}

static bool failsInControl(const Setup &setup, const Case &testCase,
                           const Judgement &finding, CompilerSet &control) {
  Reply reply = runIsolated(setup.allowances.timeLimit, [&]() -> json::Value {
    return runExperiment(setup, testCase, finding, control);
  });
  const auto *answer = std::get_if<json::Value>(&reply);
  return answer && *answer->getAsBoolean();
}

static bool failsUpstreamToo(const Setup &setup, const Case &testCase,
                             const Judgement &finding) {
  CompilerSet &compilers = setup.compilers;
  if (compilers.isStock())
    return false;
  if (finding.isUpstream)
    return true;
  auto isUsers = [&](const Step &step) {
    return needsUsersPass(step, *testCase.module);
  };
  if (finding.culprit.step < std::ssize(testCase.recipe) &&
      isUsers(testCase.recipe[finding.culprit.step]) &&
      !mayBeFolding(finding.culprit, compilers))
    return false;
  // No pass or dialect of a plugin is in the case, so only stock MLIR's code
  // has run.
  if (compilers.origin() == Origin::StockWithPlugins &&
      compilers.toolchain().dialectPlugins.empty() &&
      llvm::none_of(testCase.recipe, isUsers))
    return true;
  Expected<CompilerSet &> stock = compilers.stock();
  if (!stock)
    llvm::reportFatalUsageError(stock.takeError());
  // Fill the cache before forking, so that `mlir-opt --help` runs only once.
  (void)stockPasses();
  return failsInControl(setup, testCase, finding, *stock);
}

/// Whether the baseline gets the whole case right. A change that only exposes
/// an old bug in a later pass has still broken that program.
static bool passesInBaseline(const Setup &setup, const Case &testCase) {
  Reply reply = runIsolated(setup.allowances.timeLimit, [&]() -> json::Value {
    return judge({*setup.compilers.baseline(), setup.target, setup.allowances},
                 testCase)
               .verdict == Verdict::Pass;
  });
  const auto *answer = std::get_if<json::Value>(&reply);
  return answer && *answer->getAsBoolean();
}

void compareWithControls(const Setup &setup, const Case &testCase,
                         Judgement &finding) {
  if (!isFinding(finding.verdict))
    return;
  finding.isUpstream = failsUpstreamToo(setup, testCase, finding);
  CompilerSet *baseline = setup.compilers.baseline();
  finding.isInBaseline = baseline && !finding.isUpstream &&
                         failsInControl(setup, testCase, finding, *baseline) &&
                         !passesInBaseline(setup, testCase);
}

} // namespace misfold
