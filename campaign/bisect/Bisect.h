//===- Bisect.h - A whole run of misfold bisect ---------------------------===//

#ifndef MISFOLD_CAMPAIGN_BISECT_BISECT_H
#define MISFOLD_CAMPAIGN_BISECT_BISECT_H

#include "campaign/CommandStatus.h"
#include "campaign/bisect/Probe.h"

namespace misfold {

struct BisectOptions {
  /// The id of a finding, or "KERNEL/RECIPE" for a slowdown.
  std::string subject;
  /// `--build` and `--builds`, of which one must be given.
  std::string buildCommand, folder;
  /// `--old` and `--new`. Each may be empty.
  std::string oldName, newName;
  /// The compiler and the workdir, and for a slowdown what to time.
  SuiteOptions suite;
  /// For the replays of a finding.
  Allowances allowances;
  double leastPercent = 5;
};

struct BisectStep {
  std::string id, title;
  Observation observation;
};

struct BisectResult {
  /// The newest build is free of the bug, so the search was for its fix.
  bool isFix = false;
  /// The first build that is like the newest. There are several if the builds
  /// before it could not be tested.
  std::vector<BisectStep> candidates;
  /// Each build that was tested, in that order.
  std::vector<BisectStep> steps;
};

/// Finds the commit or build that has caused or fixed a finding, and stores it
/// with the finding; or the one that has made a kernel slower.
Expected<BisectResult> runBisect(const BisectOptions &options,
                                 function_ref<void(const BisectStep &)> onStep);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BISECT_BISECT_H
