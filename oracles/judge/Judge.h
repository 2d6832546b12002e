//===- Judge.h - From a case to its verdict -------------------------------===//

#ifndef MISFOLD_ORACLES_JUDGE_JUDGE_H
#define MISFOLD_ORACLES_JUDGE_JUDGE_H

#include "compiler/Target.h"
#include "oracles/judge/Expectation.h"

namespace misfold {

/// The user's settings for what counts as a failure.
struct Allowances {
  /// How far floats may stray, on top of the target's own profile.
  Profile profile;
  /// The CPU seconds for one step, or for running the compiled code. A timeout
  /// is reported only if it recurs at ten times this limit.
  double timeLimit = 1;
};

/// The compilers and the target that a case is judged on.
struct Setup {
  CompilerSet &compilers;
  const Target &target;
  Allowances allowances;
  /// Makes blame fill in Judgement::before and after.
  bool keepsIR = false;
  /// Makes blame name a pattern or fold that a transform op has applied. The
  /// IR may be half transformed then, so that is only evidence.
  bool looksInsideScripts = false;

  Profile profile() const { return target.profile().join(allowances.profile); }
  Profile profile(const Case &testCase) const {
    return profile().join(testCase.rounding());
  }
};

/// A copy of a case's program, on its way through the recipe and the target's
/// lowering. The copy is in the compilers' context.
class Compilation {
public:
  Compilation(const Setup &setup, const Case &testCase);
  Compilation(const Compilation &) = delete;
  ~Compilation();

  ModuleOp module() const { return *current; }
  /// The step that advance() would run; null after the last. An open step is
  /// settled now, on the current IR.
  const Step *next();
  /// The steps known so far. The lowering is added when the recipe is done.
  const Recipe &steps() const { return allSteps; }
  /// How many of the steps have been run.
  int position() const { return stepsRun; }

  /// Runs the next step, and returns its failure. Do not go on after a failure.
  std::optional<Judgement> advance();
  /// The same, but runs more steps at once if the compiler saves time by that.
  std::optional<Judgement> advanceFar();
  /// Runs the next step with Compiler::trace().
  TraceResult trace(SnapshotJudge judge);
  /// Runs the fully compiled program on the target.
  Judgement execute(const Expectation &expectation) const;

private:
  const Step &beginStep();
  std::optional<Judgement> endStep(const std::optional<Failure> &failure);

  const Setup &setup;
  const Case &source;
  OwningOpRef<ModuleOp> current;
  /// The IR that the recipe has left, if a lowering has changed it since.
  OwningOpRef<ModuleOp> afterRecipe;
  Recipe allSteps;
  int stepsRun = 0;
  /// The steps that Target::lowering() has returned most recently.
  Recipe lastRound;
  bool hasWholeLowering = false;
  bool isInvalid = false;
  /// A compiler that has failed to run steps together, and so gets them singly.
  const Compiler *takesSingleSteps = nullptr;
};

/// Runs `lowered`, which the steps have made of `source`, on the target, and
/// compares the outputs with `expectation`. `afterRecipe` is the IR before the
/// target's lowering, for Expectation::compare().
Judgement execute(const Setup &setup, const Case &source, ModuleOp lowered,
                  const Expectation &expectation,
                  ModuleOp afterRecipe = nullptr);

/// Is shown a program that has been lowered and is about to be run.
using Observer = function_ref<void(ModuleOp lowered, const Expectation &)>;

/// Compiles, runs and compares, in this process. A finding has no culprit yet;
/// see blame().
Judgement judge(const Setup &setup, const Case &testCase,
                Observer observer = nullptr);

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_JUDGE_H
