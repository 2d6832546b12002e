//===- Judge.cpp - From a case to its verdict -----------------------------===//

#include "oracles/judge/Judge.h"
#include "ir/verdict/Fingerprint.h"

#include "compiler/ForeignCompiler.h"
#include "compiler/isolation/CrashContext.h"

namespace misfold {

bool Setup::onlyReads() const {
  return target.foreign() && target.foreign()->onlyReads();
}

Compilation::Compilation(const Setup &setup, const Case &testCase)
    : setup(setup), source(testCase), current(testCase.module.get().clone()),
      allSteps(testCase.recipe) {}

Compilation::~Compilation() {
  // Invalid IR may refer to freed values, so that erasing it is not safe.
  if (isBroken)
    (void)current.release();
}

const Step *Compilation::next() {
  if (!hasLowering && applied == std::ssize(allSteps)) {
    Recipe round = setup.target.lowering(*current, source.tuning);
    // A round that is asked for again has left what it was to lower.
    if (round == std::exchange(lastRound, round))
      round.clear();
    llvm::append_range(allSteps, round);
    hasLowering = round.empty() || !round.back().isInterim;
  }
  if (applied == std::ssize(allSteps))
    return nullptr;
  Step &step = allSteps[applied];
  if (step.isOpen())
    step = step.settledOn({*current, source.entry, source.inputSets});
  return &step;
}

std::optional<Judgement> Compilation::advance(Compiler::PatternHook hook) {
  const Step &step = *next();
  crashContext().step = applied++;
  std::optional<Failure> failure = setup.compiler.apply(step, *current, hook);
  if (!failure)
    return std::nullopt;
  isBroken = failure->verdict == Verdict::InvalidIR;
  return Judgement::of(*failure);
}

std::optional<Judgement> Compilation::advanceFar() {
  size_t count = takesSingleSteps
                     ? 0
                     : setup.compiler.applyMany(
                           ArrayRef(allSteps).drop_front(applied), *current);
  takesSingleSteps = count == 0 && setup.compiler.toolFor(*next());
  applied += int(count);
  return count == 0 ? advance() : std::nullopt;
}

Judgement Compilation::execute(const Expectation &expectation) const {
  crashContext().step = applied;
  return misfold::execute(setup, source, *current, expectation);
}

Judgement execute(const Setup &setup, const Case &source, ModuleOp lowered,
                  const Expectation &expectation) {
  if (setup.onlyReads())
    return setup.target.foreign()->read(lowered);
  if (expectation.obstacle()) {
    if (const ForeignCompiler *foreign = setup.target.foreign())
      if (std::optional<Failure> failure =
              foreign->compile(lowered, source.tuning, setup.compiler).failure;
          failure && isFinding(failure->verdict))
        return Judgement::of(*failure);
    return Judgement::of(*expectation.obstacle());
  }
  return expectation.compare(setup.target.execute(
      source, lowered, expectation.inputSets(), setup.compiler));
}

Judgement judge(const Setup &setup, const Case &testCase, Observer observer) {
  Expectation expectation(testCase, setup.profile(testCase));
  // A program that misfold cannot evaluate can still crash the compiler.
  if (const auto &obstacle = expectation.obstacle();
      obstacle && obstacle->verdict == Verdict::Undefined && !setup.onlyReads())
    return Judgement::of(*obstacle);

  Compilation compilation(setup, testCase);
  uint64_t original = fingerprintOf(compilation.module());
  bool isUnchanged = true;
  while (const Step *step = compilation.next()) {
    expectation.allow(step->rounding);
    if (std::optional<Judgement> failure = compilation.advanceFar()) {
      bool isInLowering = compilation.position() > std::ssize(testCase.recipe);
      failure->hasRunRecipe =
          isInLowering || StringRef(failure->reason).contains(" declined");
      failure->isUnchanged = isUnchanged && isInLowering;
      return *failure;
    }
    if (compilation.position() == std::ssize(testCase.recipe))
      isUnchanged = original == fingerprintOf(compilation.module());
    // Code generation may hide what another project's lowering has got wrong.
    if (compilation.steps()[compilation.position() - 1].isInterim)
      if (Judgement interim = expectation.compare(compilation.module());
          isFinding(interim.verdict) && !interim.onlyUndefined)
        return interim;
  }
  // With no step between them, the evaluator could only agree with itself.
  if (compilation.steps().empty() && !expectation.obstacle() &&
      !setup.target.foreign())
    return {Verdict::Inconclusive, "there are no passes to check"};
  if (observer && !expectation.obstacle())
    observer(compilation.module(), expectation);
  Judgement judgement = compilation.execute(expectation);
  judgement.isUnchanged =
      isUnchanged && !(setup.target.project() && testCase.recipe.empty());
  judgement.hasRunRecipe = true;
  return judgement;
}

} // namespace misfold
