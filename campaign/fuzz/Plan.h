//===- Plan.h - Maps a case's index to a program and a target -------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_PLAN_H
#define MISFOLD_CAMPAIGN_FUZZ_PLAN_H

#include "backends/Targets.h"
#include "generators/engine/Generator.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// The evaluator's step limit for a generated case. Such programs take only
/// thousands of steps, even after their recipe.
inline constexpr int64_t maxGeneratedSteps = 2'000'000;

/// Everything needed to generate one case, and the target to run it on.
struct CaseSpec {
  const Family *family = nullptr;
  const Target *target = nullptr;
  Bytes choices;
  Recipe tuning;
};

/// Identifies one case of a run.
struct CaseId {
  uint64_t index = 0;
  /// The choices from libFuzzer. If empty, they are derived from the index.
  Bytes choices;
};

/// What is under test on `target`: "MLIR 22.1.8", or "IREE 3.14.0".
std::string titleOf(const CompilerSet &compilers, const Target &target);

struct Plan {
  std::vector<const Family *> families;
  std::vector<const TargetEntry *> targets;
  /// Replaces the random recipes.
  std::optional<Recipe> passes;
  /// Replaces the random tunings.
  std::optional<Recipe> tuning;
  uint64_t seed = 0;
  Allowances allowances;
  /// The folder to save the gpu target's cases in, if any.
  std::string bundle;
  /// As in RunRecord.
  std::string batch, shard, label;
  Omissions omitted;
  /// The programs to mutate, and the percentage of new cases that are their
  /// mutants.
  SeedPool seeds;
  int seedPercent = 0;
  /// The user's ops and passes. Shared, because open steps point into it.
  std::shared_ptr<const Learned> learned = std::make_shared<Learned>();
  Recipe referencePasses;
  /// The flags that select the compiler under test and the seeds.
  std::string flags;

  /// The gpu target, if it is among `targets`.
  const Target *gpu() const;
  /// Whether case `index` is a new program with a GPU schedule. Feedback leaves
  /// those alone: it follows the rewrites of recipes, and would soon drop them.
  bool isScheduledKernel(uint64_t index) const;
  /// Whether any target belongs to `project`, or for nullopt, to MLIR itself.
  bool hasTargetOf(const Project *project) const;
  bool isBundled(const Target &target) const {
    return !bundle.empty() && &target == gpu();
  }
  /// Whether `choices` encode a case of one of `families`.
  bool admits(ArrayRef<uint8_t> choices) const;

  /// Case `index` of the run. It depends on nothing but the plan.
  CaseSpec draw(uint64_t index) const;
  const Target &targetOf(uint64_t index) const;

  Generated generate(mlir::MLIRContext &context, const CaseSpec &spec) const;
  /// Generates the case, drawing new choices for as long as its target cannot
  /// call the program or has no work in it. `settled` receives the spec that
  /// was finally used.
  Generated generate(mlir::MLIRContext &context, const CaseId &caseId,
                     CaseSpec &settled) const;

  /// The `misfold gen` command that prints case `index`, with the choices in
  /// `choicesFile` if there is one.
  std::string commandFor(uint64_t index, StringRef choicesFile = "") const;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_PLAN_H
