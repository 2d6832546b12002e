//===- MakePlan.h - Builds a Plan from the user's flags -------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_MAKEPLAN_H
#define MISFOLD_CAMPAIGN_FUZZ_MAKEPLAN_H

#include "campaign/JudgeOptions.h"
#include "campaign/fuzz/Plan.h"

namespace misfold {

/// The flags that decide which cases are generated.
struct PlanOptions {
  JudgeOptions judge;
  std::vector<std::string> families;
  /// `--corpus`: folders of programs to mutate.
  std::vector<std::string> corpora;
  /// `--mix-passes`, once for each time that it is given.
  std::vector<std::string> mixedPasses;
  /// `--focus`: the names of the passes that get most of the cases.
  std::vector<std::string> focusedPasses;
  bool hasNoCorpus = false;
  std::optional<uint64_t> seed;
};

/// Checks `options` against `compilers`, and loads the programs to mutate.
Expected<Plan> makePlan(CompilerSet &compilers, const PlanOptions &options);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_MAKEPLAN_H
