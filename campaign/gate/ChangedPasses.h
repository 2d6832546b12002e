//===- ChangedPasses.h - The passes that a change affects -----------------===//

#ifndef MISFOLD_CAMPAIGN_GATE_CHANGEDPASSES_H
#define MISFOLD_CAMPAIGN_GATE_CHANGEDPASSES_H

#include "campaign/fuzz/MakePlan.h"

namespace misfold {

struct ChangedPass {
  std::string name;
  /// It has given other IR than the baseline's pass, on some program.
  bool differs = false;
  /// A changed file names the pass, or one of its patterns.
  bool isInDiff = false;
  /// It is among the passes of random recipes, so fuzzing can test it.
  bool isMixedIn = true;
};

/// Finds the user's passes that differ from the baseline's, by running both on
/// generated programs for `seconds`, and those that the `changedFiles` name.
/// The compilers run only in child processes.
Expected<std::vector<ChangedPass>>
findChangedPasses(const PlanOptions &options,
                  ArrayRef<std::string> changedFiles, unsigned jobs,
                  double seconds);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_GATE_CHANGEDPASSES_H
