//===- Judge.h - From a case to its verdict -------------------------------===//

#ifndef MISFOLD_ORACLES_JUDGE_JUDGE_H
#define MISFOLD_ORACLES_JUDGE_JUDGE_H

#include "compiler/Compiler.h"
#include "compiler/Target.h"
#include "oracles/judge/Expectation.h"

namespace misfold {

/// What the user may set about judging.
struct Allowances {
  /// Joined with the target's own.
  Profile profile;
  /// The CPU seconds for one step, or for running the compiled code. A timeout
  /// must recur at ten times this.
  double timeLimit = 1;
};

/// What a case is judged on.
struct Setup {
  Compiler &compiler;
  const Target &target;
  Allowances allowances;
  /// Blame is to keep the IR on either side of the culprit.
  bool keepsIR = false;

  /// Whether the target reads programs, and runs none.
  bool onlyReads() const;

  Profile profile() const { return target.profile().join(allowances.profile); }
  Profile profile(const Case &testCase) const {
    return profile().join(testCase.rounding());
  }
};

/// A copy of a case's program, on its way through the recipe and the target's
/// lowering.
class Compilation {
public:
  Compilation(const Setup &setup, const Case &testCase);
  Compilation(const Compilation &) = delete;
  ~Compilation();

  ModuleOp module() const { return *current; }

  /// The step that advance() would apply, settled; null after the last.
  const Step *next();
  /// The steps so far known: the lowering is chosen when the recipe is done.
  const Recipe &steps() const { return allSteps; }
  /// How many of them have been applied.
  int position() const { return applied; }

  /// Applies the next step. After a failure there is no going on.
  std::optional<Judgement> advance(Compiler::PatternHook hook = nullptr);

  /// The same; but an external tool takes as many steps in one process as it
  /// can, for as long as they succeed.
  std::optional<Judgement> advanceFar();

  /// Runs the fully compiled program.
  Judgement execute(const Expectation &expectation) const;

private:
  const Setup &setup;
  const Case &source;
  OwningOpRef<ModuleOp> current;
  Recipe allSteps;
  int applied = 0;
  /// The steps that the target has last asked for, and whether they are its
  /// last.
  Recipe lastRound;
  bool hasLowering = false;
  bool isBroken = false;
  bool takesSingleSteps = false;
};

/// Runs on the target what the steps have made of `source`, and judges that.
Judgement execute(const Setup &setup, const Case &source, ModuleOp lowered,
                  const Expectation &expectation);

/// Sees a program that has been lowered and is about to be run.
using Observer = function_ref<void(ModuleOp lowered, const Expectation &)>;

/// Compiles, runs and compares, in this process. A finding has no culprit yet.
Judgement judge(const Setup &setup, const Case &testCase,
                Observer observer = nullptr);

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_JUDGE_H
