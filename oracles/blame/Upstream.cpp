//===- Upstream.cpp - Whether a failure is stock MLIR's -------------------===//

#include "oracles/blame/Upstream.h"

#include "compiler/isolation/Worker.h"
#include "compiler/linked/RoundTrip.h"
#include "ir/case/CaseFile.h"
#include "ir/values/Compare.h"
#include "oracles/blame/Foreign.h"
#include "oracles/evaluator/Evaluator.h"
#include "support/process/Subprocess.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringSet.h"

namespace misfold {

/// The passes and pipelines of stock `mlir-opt`. This process cannot say, since
/// its registry has those of the plugins too.
static const llvm::StringSet<> &stockPasses() {
  static const llvm::StringSet<> names = [] {
    Expected<ProgramResult> list =
        runProgram({Toolchain().opt(), "--help"}, "", {});
    if (!list)
      llvm::reportFatalUsageError(list.takeError());
    llvm::StringSet<> all;
    // Other flags, and the options of passes, are indented otherwise.
    for (StringRef line : llvm::split(list->output, '\n'))
      if (line.consume_front("      --"))
        all.insert(line.split(' ').first);
    return all;
  }();
  return names;
}

/// Whether `step` is a pass that stock MLIR lacks, or has a stock pass run one
/// of a plugin's: by its options, or by a schedule in `program`.
static bool needsUsersPass(const Step &step, ModuleOp program) {
  if (step.isOpen() || step.project || isRoundTrip(step))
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

/// What stock MLIR does inside a user's pass that calls the greedy driver: that
/// driver with its default settings and no patterns, so that it only folds.
static Step onlyFolding(const Step &usersPass) {
  return {.name = "canonicalize",
          .options = "enable-patterns=NoPatternHasThisName top-down=false "
                     "region-simplify=aggressive",
          .anchors = usersPass.anchors};
}

/// Whether stock MLIR's folds could be what has gone wrong in a user's pass.
/// Where only the pass is known, its IR has to be compared, which a tool does
/// not print if the IR is invalid.
static bool mayBeFolding(const Culprit &culprit, const Toolchain &tools) {
  return culprit.pattern == "fold" ||
         (culprit.pattern.empty() && !tools.isExternal());
}

/// Each output of `module` that is wrong, on each input set. One mismatch would
/// not do, since the user's compiler may add a bug of its own to upstream's.
static std::string listMismatches(const Case &testCase,
                                  const Expectation &expectation,
                                  ModuleOp module) {
  std::string text;
  for (auto [inputs, expected] :
       llvm::zip_equal(expectation.inputSets(), expectation.outputs())) {
    Outcome outcome =
        evaluateRewritten(*testCase.module, module, testCase.entry, inputs);
    text += outcome.failure ? outcome.failure->op : "";
    for (auto [wanted, got] : llvm::zip(expected, outcome.outputs))
      if (std::optional<Mismatch> mismatch = findMismatch({wanted}, {got}))
        text += mismatch->description + mismatch->elements;
    text += "\n";
  }
  return text;
}

namespace {
/// The part of a compilation that has gone wrong.
struct Experiment {
  const Setup &setup;
  const Case &testCase;
  const Expectation &expectation;
  /// The last IR that is known to be right, and the steps from there on.
  std::string input;
  Recipe steps;
  /// The failure shows only when the target runs what the steps leave.
  bool executes = false;
  /// The IR that the steps leave is wanted, in the judgement's `after`.
  bool keepsIR = false;

  /// What `compiler` makes of it, in a child process.
  Judgement runWith(Compiler &compiler) const;

private:
  Judgement runHere(Compiler &compiler) const;
};
} // namespace

Judgement Experiment::runHere(Compiler &compiler) const {
  if (setup.compiler.context().allowsUnregisteredDialects())
    compiler.context().allowUnregisteredDialects();
  auto parsed = llvm::expectedToOptional(
      CaseFile::fromText("input", input).parse(compiler.context()));
  if (!parsed)
    return {Verdict::Unsupported};
  // Invalid IR is not safe to erase.
  ModuleOp module = parsed->release();
  std::optional<Failure> failure;
  for (const Step &step : steps)
    if (!failure)
      failure = compiler.apply(step, module);
  if (executes && !failure)
    return execute({compiler, setup.target, setup.allowances}, testCase, module,
                   expectation);
  Judgement judgement =
      failure ? Judgement::of(*failure) : expectation.compare(module);
  if (!failure)
    judgement.elements = listMismatches(testCase, expectation, module);
  if (keepsIR)
    judgement.after = printProgram(module, "", /*isGeneric=*/true);
  return judgement;
}

Judgement Experiment::runWith(Compiler &compiler) const {
  Reply reply = runIsolated(setup.allowances.timeLimit,
                            [&] { return toJSON(runHere(compiler)); });
  const auto *death = std::get_if<Death>(&reply);
  return !death ? decode<Judgement>(std::get<json::Value>(reply))
         : death->isCompilers() ? death->judgement()
                                : Judgement{Verdict::Unsupported};
}

/// Whether `stock`, with `stockSteps`, goes wrong as the user's compiler does
/// in `experiment`.
static bool goesWrongAlike(const Experiment &experiment, Compiler &stock,
                           Recipe stockSteps, const Judgement &finding) {
  Experiment control = experiment;
  control.steps = std::move(stockSteps);
  Judgement theirs = control.runWith(stock);
  if (!isFinding(theirs.verdict) ||
      (experiment.keepsIR && theirs.after.empty()))
    return false;
  if (theirs.verdict == finding.verdict &&
      theirs.verdict != Verdict::WrongResult && !experiment.keepsIR)
    return complainingOp(theirs.reason) == complainingOp(finding.reason);
  Judgement ours = experiment.runWith(experiment.setup.compiler);
  return ours.verdict == theirs.verdict && ours.elements == theirs.elements &&
         ours.after == theirs.after &&
         complainingOp(ours.reason) == complainingOp(theirs.reason);
}

/// Runs the user's compiler up to the failing step, and so belongs in a child
/// process.
static bool runExperiment(const Setup &setup, const Case &testCase,
                          const Judgement &finding, Compiler &stock,
                          bool runsPlugin) {
  Expectation expectation(testCase, setup.profile(testCase));
  Compilation compilation(setup, testCase);
  OwningOpRef<ModuleOp> lastRight = compilation.module().clone();
  int first = 0;
  while (compilation.next() && compilation.position() < finding.culprit.step) {
    expectation.allow(compilation.next()->rounding);
    if (compilation.advance())
      return false;
    Verdict verdict = expectation.compare(compilation.module()).verdict;
    // No valid IR may break a pass, whatever it computes.
    bool onlyNeedsValidIR = finding.verdict != Verdict::WrongResult &&
                            compilation.position() == finding.culprit.step &&
                            compilation.next();
    if (verdict == Verdict::Pass || verdict == Verdict::Inconclusive ||
        (onlyNeedsValidIR && !isFinding(verdict))) {
      lastRight = compilation.module().clone();
      first = compilation.position();
    }
  }

  const Step *failing = compilation.next();
  if (failing)
    expectation.allow(failing->rounding);
  ArrayRef<Step> steps = ArrayRef(compilation.steps())
                             .take_front(compilation.position() + bool(failing))
                             .drop_front(first);
  auto isUsers = [&](const Step &step) {
    return needsUsersPass(step, *lastRight);
  };
  Recipe stockSteps = steps.vec();
  bool standsIn = failing && isUsers(*failing);
  if (standsIn)
    stockSteps.back() = onlyFolding(*failing);
  if (llvm::any_of(stockSteps, isUsers) ||
      (standsIn && !mayBeFolding(finding.culprit, setup.compiler.toolchain())))
    return false;
  // Behind an --opt-tool, it is stock MLIR that has run the lowering.
  if (setup.compiler.toolchain().root.empty() && !runsPlugin &&
      first >= std::ssize(testCase.recipe))
    return true;
  return goesWrongAlike(
      {setup, testCase, expectation,
       printProgram(*lastRight, "", /*isGeneric=*/true), steps.vec(),
       /*executes=*/!failing,
       /*keepsIR=*/standsIn && finding.culprit.pattern.empty()},
      stock, std::move(stockSteps), finding);
}

bool failsUpstreamToo(const Setup &setup, const Case &testCase,
                      const Judgement &finding) {
  const Toolchain &tools = setup.compiler.toolchain();
  if (!isFinding(finding.verdict) || tools.isStock())
    return false;
  auto isUsers = [&](const Step &step) {
    return needsUsersPass(step, *testCase.module);
  };
  if (finding.culprit.step < std::ssize(testCase.recipe) &&
      isUsers(testCase.recipe[finding.culprit.step]) &&
      !mayBeFolding(finding.culprit, tools))
    return false;
  // If no pass of a plugin has run, it is stock MLIR that has just failed.
  bool runsPlugin =
      !tools.isExternal() && llvm::any_of(testCase.recipe, isUsers);
  if (!tools.isExternal() && !runsPlugin)
    return true;

  Expected<Compiler &> stock = setup.compiler.stock();
  if (!stock)
    llvm::reportFatalUsageError(stock.takeError());
  (void)stockPasses();
  Reply reply = runIsolated(setup.allowances.timeLimit, [&]() -> json::Value {
    return runExperiment(setup, testCase, finding, *stock, runsPlugin);
  });
  const auto *answer = std::get_if<json::Value>(&reply);
  return answer && *answer->getAsBoolean();
}

} // namespace misfold
