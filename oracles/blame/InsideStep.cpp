//===- InsideStep.cpp - Blame inside one step -----------------------------===//

#include "oracles/blame/InsideStep.h"

#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Validity.h"
#include "oracles/blame/FaultSearch.h"
#include "oracles/blame/Features.h"
#include "oracles/blame/Isolate.h"
#include "oracles/blame/IsolateForeignOp.h"
#include "oracles/blame/Schedule.h"
#include "oracles/blame/Upstream.h"

namespace misfold {

/// A transform op may apply patterns as a part of its work, and the IR between
/// those is only half transformed. So a script is blamed as a whole, unless it
/// only applies a set of patterns, as a pass would.
static bool isBlamedWhole(const Step &step) {
  return !step.script.empty() &&
         !StringRef(step.script).contains("transform.apply_patterns");
}

using Fault = FaultSearch::Fault;

/// Replays the folds of `lastRight`, to find one that goes wrong as `fault`
/// has. A fold that goes wrong in another way is another bug.
static std::optional<Fault> findWrongFold(const Setup &setup,
                                          Compiler &compiler,
                                          ModuleOp lastRight,
                                          const Expectation *expectation,
                                          const std::optional<Fault> &fault) {
  FaultSearch search(setup, expectation, FaultSearch::Rewrites, lastRight);
  if (fault)
    search.requireVerdict(fault->judgement.verdict);
  compiler.traceFolds(lastRight, search);
  return search.fault();
}

/// Runs and judges the next step of `compilation`. The culprit of a finding has
/// the pattern and the op, if the compiler's snapshots show them.
static Judgement traceNextStep(const Setup &setup, Compilation &compilation,
                               const Expectation *expectation) {
  Step step = *compilation.next();
  ModuleOp module = compilation.module();
  Compiler &compiler = setup.compilers.forStep(step);
  bool isExact = compiler.describe().tracesEveryRewrite;
  FaultSearch search(setup, expectation, FaultSearch::Rewrites, module);
  // Coarse snapshots of a script that is blamed whole could show it half
  // applied, so they are not judged.
  auto ignore = [](const Snapshot &) { return Verdict::Unsupported; };
  TraceResult trace = isExact || !isBlamedWhole(step)
                          ? compilation.trace(search)
                          : compilation.trace(ignore);
  Judgement judgement = trace.failure ? Judgement::of(*trace.failure)
                        : expectation ? expectation->compare(module)
                                      : Judgement();
  if (!isFinding(judgement.verdict))
    return judgement;

  if (setup.keepsIR && (!trace.failure || compiler.describe().sharesProcess))
    judgement.after = printIfSafe(module);
  std::optional<Fault> fault = search.fault();
  // The features say what one rewrite has made, so they need exact snapshots.
  if (fault && !isExact)
    fault->judgement.features.clear();
  // Later patterns are not to blame for what they make of IR that is wrong. But
  // a snapshot at position 0 has many folds in it, and is not exact enough.
  if (judgement.verdict == Verdict::InvalidIR && fault && fault->position > 0 &&
      fault->judgement.verdict == Verdict::WrongResult)
    judgement = fault->judgement;
  if (isBlamedWhole(step) && !(isExact && setup.looksInsideScripts))
    return judgement;

  std::optional<Fault> named = fault;
  if (trace.mayHideFolds && (!fault || fault->rewrite.pattern.empty()))
    named =
        findWrongFold(setup, compiler, search.lastRight(), expectation, fault);
  if (named && !named->rewrite.pattern.empty()) {
    judgement.culprit = named->rewrite;
    judgement.features = fault ? fault->judgement.features : Features();
    judgement.before = named->judgement.before;
    judgement.after = named->judgement.after;
  }
  return judgement;
}

Judgement blameInsideStep(const Setup &setup, const Case &testCase, int step,
                          const Expectation *expectation) {
  Compilation compilation(setup, testCase);
  while (compilation.next() && compilation.position() < step)
    // A step that reads stray memory may fail now, though it did not before.
    if (std::optional<Judgement> failure = compilation.advance()) {
      failure->culprit = crashContext().culprit();
      return *failure;
    }

  Step guilty = *compilation.next();
  OwningOpRef<ModuleOp> before = compilation.module().clone();
  if (expectation)
    if (std::optional<Judgement> upstream =
            blameOnLinkedMlir(setup, testCase, guilty, *before, *expectation)) {
      upstream->culprit.step = step;
      return *upstream;
    }
  Judgement judgement = traceNextStep(setup, compilation, expectation);
  if (!isFinding(judgement.verdict))
    return judgement;

  // With no root op, the op that has become invalid or undefined goes into the
  // signature, to keep the bugs of one pass apart.
  Culprit &culprit = judgement.culprit;
  if (culprit.pattern.empty() && judgement.verdict == Verdict::InvalidIR)
    culprit.op = judgement.invalidOp;
  if (guilty.name == "transform-interpreter" &&
      (culprit.pattern.empty() || culprit.op.empty()))
    culprit.pattern = findTransformOp(setup, guilty, *before, expectation);
  if (culprit.pattern.empty() && !guilty.script.empty())
    culprit.pattern = guilty.name;
  if (culprit.pattern.empty() && culprit.op.empty() &&
      judgement.verdict == Verdict::WrongResult)
    culprit.op = isolateForeignOp(
        setup,
        {setup.compilers.unload(*before), testCase.entry, testCase.inputSets},
        [&](const Case &alone) {
          OwningOpRef<ModuleOp> module = setup.compilers.load(*alone.module);
          if (!setup.compilers.run(guilty, *module))
            return Expectation(alone, setup.profile(testCase))
                       .compare(*module)
                       .verdict == Verdict::WrongResult;
          // Invalid IR may refer to freed values, so it is not safe to erase.
          (void)module.release();
          return false;
        });
  culprit.step = step;
  culprit.pass = guilty.pass();

  if (!culprit.pattern.empty() && !culprit.op.empty())
    judgement.features.merge(featuresOf(*before, culprit));
  if (setup.keepsIR && judgement.before.empty())
    judgement.before = printProgram(*before);
  return judgement;
}

Judgement blameInsideCrash(const Setup &setup, const Case &testCase,
                           const Compilation &before, const Culprit &crash) {
  crashContext().step = crash.step;
  crashContext().enter(crash.pass);
  // The crash was outside any pattern, so it may be in a fold. If so, it recurs
  // here, and the CrashContext names the fold.
  if (const Step &step = before.steps()[crash.step];
      crash.op.empty() && !isBlamedWhole(step))
    findWrongFold(setup, setup.compilers.forStep(step), before.module(),
                  nullptr, std::nullopt);
  return blameInsideStep(setup, testCase, crash.step, nullptr);
}

/// The first pass of the code generator without which `compiled` passes; or "".
static std::string findCuringSwitch(const Setup &setup, const Case &compiled) {
  for (const Step &setting : setup.target.passSwitches()) {
    Case without = compiled.clone();
    without.tuning.push_back(setting);
    if (judge(setup, without).verdict == Verdict::Pass)
      return setting.options;
  }
  return "";
}

/// The pass of `codegen` after which `program` is first wrong; or "".
static std::string findWrongPass(const Setup &setup, const Step &codegen,
                                 const Case &program) {
  Expectation expectation(program, setup.profile(program));
  FaultSearch search(setup, &expectation, FaultSearch::ProjectPasses,
                     *program.module);
  setup.compilers.trace(codegen, *program.module, search);
  return search.fault() ? search.fault()->rewrite.pass : "";
}

Judgement blameInsideCodegen(const Setup &setup, const Step &codegen,
                             const Case &compiled,
                             const Expectation &expectation,
                             Judgement finding) {
  Culprit &culprit = finding.culprit;
  if (finding.verdict != Verdict::WrongResult) {
    std::optional<Failure> failure =
        setup.compilers.run(codegen, *compiled.module);
    bool isInPass = failure && !failure->pass.empty();
    culprit.pass = isInPass ? failure->pass : compiledCode;
    if (isInPass && culprit.op.empty())
      culprit.op = failure->invalidOp;
    return finding;
  }

  FaultSearch search(setup, &expectation, FaultSearch::ProjectPasses,
                     *compiled.module);
  setup.compilers.trace(codegen, *compiled.module, search);
  std::string project = setup.target.project()->name.str() + "/";
  if (std::optional<Fault> fault = search.fault()) {
    // A pass such as iree-vm-conversion has several bugs, so name the op to
    // keep their signatures apart.
    auto isSameBug = [&](const Case &alone) {
      return findWrongPass(setup, codegen, alone) == fault->rewrite.pass;
    };
    culprit = {.pass = search.suspectsUpTo(fault->rewrite.pass),
               .op = isolateScalarOp(setup, compiled, isSameBug)};
    if (culprit.op.empty())
      culprit.op = isolateForeignOp(setup, compiled, [&](const Case &alone) {
        return judge(setup, alone).verdict == Verdict::WrongResult &&
               isSameBug(alone);
      });
    finding.after = fault->judgement.after;
  } else if (std::string pass = findCuringSwitch(setup, compiled);
             !pass.empty()) {
    culprit = {.pass = project + pass};
  } else {
    culprit.pass = search.hasOtherSuspects()
                       ? search.suspectsUpTo(compiledCode)
                       : project + std::string(compiledCode);
    culprit.code = (setup.target.name() + " " + compiledCode).str();
    if (culprit.op.empty())
      culprit.op = isolateWrongOp(setup, compiled);
    if (culprit.op.empty())
      culprit.op = isolateForeignOp(setup, compiled, [&](const Case &alone) {
        return judge(setup, alone).verdict == Verdict::WrongResult;
      });
  }
  if (setup.keepsIR)
    finding.before = printProgram(search.lastRight());
  return finding;
}

} // namespace misfold
