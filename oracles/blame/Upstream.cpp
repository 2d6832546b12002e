//===- Upstream.cpp - Whether a failure is stock MLIR's -------------------===//

#include "oracles/blame/Upstream.h"

#include "core/CaseFile.h"
#include "core/RoundTrip.h"
#include "core/Subprocess.h"
#include "core/Worker.h"
#include "oracles/blame/Foreign.h"
#include "oracles/evaluator/Evaluator.h"
#include "values/Compare.h"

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
  for (const Step &step : steps)
    if (std::optional<Failure> failure = compiler.apply(step, module))
      return Judgement::of(*failure);
  if (executes)
    return execute({compiler, setup.target, setup.allowances}, testCase, module,
                   expectation);
  Judgement judgement = expectation.compare(module);
  judgement.elements = listMismatches(testCase, expectation, module);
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

static bool goesWrongAlike(const Experiment &experiment, Compiler &stock,
                           const Judgement &finding) {
  Judgement theirs = experiment.runWith(stock);
  if (!isFinding(theirs.verdict))
    return false;
  if (theirs.verdict == finding.verdict &&
      theirs.verdict != Verdict::WrongResult)
    return complainingOp(theirs.reason) == complainingOp(finding.reason);
  Judgement ours = experiment.runWith(experiment.setup.compiler);
  return ours.verdict == theirs.verdict && ours.elements == theirs.elements &&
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
  if (llvm::any_of(steps, [&](const Step &step) {
        return needsUsersPass(step, *lastRight);
      }))
    return false;
  // Behind an --opt-tool, it is stock MLIR that has run the lowering.
  if (setup.compiler.toolchain().root.empty() && !runsPlugin &&
      first >= std::ssize(testCase.recipe))
    return true;
  return goesWrongAlike({setup, testCase, expectation,
                         printProgram(*lastRight, "", /*isGeneric=*/true),
                         steps.vec(), /*executes=*/!failing},
                        stock, finding);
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
      isUsers(testCase.recipe[finding.culprit.step]))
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
