//===- Fuzzer.cpp - misfold-fuzzer, a plain libFuzzer binary --------------===//
//
// It takes libFuzzer's flags, and those of `misfold fuzz` that say what to
// test. A finding that is not known aborts it, which libFuzzer reports as a
// crash and saves the input of.
//
//===----------------------------------------------------------------------===//

#include "campaign/fuzz/feedback/Guide.h"
#include "campaign/triage/Regressions.h"
#include "compiler/isolation/Isolated.h"
#include "compiler/linked/RewriteLog.h"
#include "generators/recipes/Recipes.h"
#include "oracles/blame/Blame.h"
#include "oracles/evaluator/StepLimit.h"
#include "oracles/lit/LitTest.h"
#include "tools/Flags.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace misfold;

/// A context never frees its types and attributes.
static constexpr uint64_t casesPerCompiler = 5000;
static constexpr uint64_t mostUnjudged = 2000;

namespace {
struct State {
  std::unique_ptr<Compiler> compiler;
  Plan plan;
  std::optional<Guide> guide;
  std::set<std::string> knownSignatures;
  uint64_t cases = 0;
  bool hasJudged = false;
};
} // namespace

/// libFuzzer exits from inside its loop, and so this is never destroyed.
static State &state() {
  static State &only = *new State;
  return only;
}

template <typename T>
static T orExit(Expected<T> value) {
  if (!value)
    std::exit(int(fail(Exit::BadInput, value.takeError())));
  return std::move(*value);
}

static void initialize(ArrayRef<char *> arguments) {
  PlanOptions options;
  KnownOptions known;
  CLI::App app(
      "misfold as a libFuzzer binary. -help=1 lists libFuzzer's flags.",
      "misfold-fuzzer");
  addPlan(app, options);
  app.remove_option(app.get_option("--seed"));
  app.get_option("--target")
      ->description("As for misfold fuzz (default: rewrite)");
  app.footer("Write these flags with =, as in --target=cpu. They take effect, "
             "though libFuzzer says that it ignores them.");
  addKnown(app, known);
  addAllowances(app, options.judge.allowances);
  // These are the flags that libFuzzer passes over.
  std::vector<std::string> ours;
  for (StringRef argument : llvm::reverse(arguments.drop_front()))
    if (argument.starts_with("--"))
      ours.push_back(argument.str());
  try {
    app.parse(ours);
  } catch (const CLI::ParseError &error) {
    std::exit(app.exit(error) == 0 ? 0 : int(Exit::BadInput));
  }
  // An input must mean the same whenever it is run.
  options.seed = 0;
  if (options.judge.targets.names.empty())
    options.judge.targets.names = {rewriteTarget().name().str()};

  State &s = state();
  s.compiler = orExit(makeCompiler(options.judge));
  s.plan = orExit(makePlan(*s.compiler, options));
  s.compiler->warmUp(allPasses());
  s.guide.emplace(s.plan);
  // The shipped tests are bugs of stock MLIR, and excuse no other compiler.
  known.isOff |= !s.compiler->toolchain().isStock();
  for (const CaseFile &file : orExit(knownFiles(known)))
    if (!isFixed(file))
      s.knownSignatures.insert(file.header.signature);
}

[[noreturn]] static void report(const Setup &setup, Case &testCase,
                                const Judgement &finding) {
  testCase.recipe =
      settleIsolated(setup.compiler, testCase, setup.allowances.timeLimit);
  Case whole = testCase.withMain(finding.inputSet);
  LitTest test = LitTest::checking(setup.compiler, whole, setup.target);
  test.summary =
      finding.signature() + "\n" + finding.reason +
      "\nTo shrink this, save it as FILE: misfold reduce FILE -o small.mlir";
  llvm::errs() << "\nmisfold: error: " << finding.signature() << "\n\n"
               << test.str() << "\n";
  std::abort();
}

/// Judges the case in a child process, so that a known crash does not end the
/// run. One that passes is run again in this one, for its coverage.
static Feedback run(ArrayRef<uint8_t> choices) {
  State &s = state();
  CaseSpec draw;
  Generated generated = s.plan.generate(
      s.compiler->context(), {llvm::xxh3_64bits(choices), choices.vec()}, draw);
  if (auto invalid = s.compiler->verify(*generated.testCase.module))
    llvm::reportFatalInternalError("the generated program is invalid: " +
                                   Twine(invalid->reason));
  StepLimit limit(maxGeneratedSteps);
  Setup setup{*s.compiler, *draw.target, s.plan.allowances};
  Expected<Judgement> judgement = diagnosePatiently(setup, generated.testCase);
  if (!judgement)
    llvm::reportFatalInternalError(judgement.takeError());
  s.hasJudged |=
      judgement->verdict == Verdict::Pass || isFinding(judgement->verdict);
  if (std::string signature = judgement->signature();
      isFinding(judgement->verdict) && !judgement->isUpstream &&
      !s.knownSignatures.contains(signature) &&
      !s.knownSignatures.contains(withoutPass(signature).str()))
    report(setup, generated.testCase, *judgement);

  if (judgement->verdict != Verdict::Pass)
    return feedbackOf(generated, {});
  s.compiler->rewriteLog().start();
  judge(setup, generated.testCase);
  return feedbackOf(generated, s.compiler->rewriteLog().take());
}

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  initialize({*argv, size_t(*argc)});
  // libFuzzer's own limit would cut off recipes. A later flag overrides this.
  static std::string limit = formatv("-max_len={0}", maxChoiceBytes);
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, limit.data());
  ++*argc;
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  State &s = state();
  ArrayRef<uint8_t> choices(data, size);
  s.guide->observe(choices, size > 1 && s.plan.admits(choices) ? run(choices)
                                                               : Feedback());
  if (++s.cases == mostUnjudged && !s.hasJudged)
    _exit(int(fail(Exit::HarnessFailed, "no case was judged")));
  if (s.cases % casesPerCompiler == 0) {
    s.compiler = orExit(Compiler::create(s.compiler->toolchain()));
    s.compiler->warmUp(allPasses());
  }
  return 0;
}
