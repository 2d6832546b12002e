//===- Fuzz.h - A whole run of misfold fuzz -------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FUZZ_H
#define MISFOLD_CAMPAIGN_FUZZ_FUZZ_H

#include "campaign/CommandStatus.h"
#include "campaign/fuzz/FuzzListener.h"
#include "campaign/fuzz/MakePlan.h"
#include "campaign/store/Workdirs.h"
#include "campaign/triage/Regressions.h"

namespace misfold {

struct FuzzOptions {
  PlanOptions plan;
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  std::optional<unsigned> jobs;
  KnownOptions known;
  std::string workdir = defaultWorkdir;
  std::optional<Shard> shard;
  std::string batch, label, bundle;
  /// Stores the run's counts and findings here, and only its corpus in
  /// `workdir`.
  std::optional<std::string> findingsWorkdir;
  bool hasNoFeedback = false;
  /// As in Budget.
  bool endsAtFinding = false;
  /// `--minimize` and `--keep`.
  bool minimizes = false;
  size_t mostInputs = SIZE_MAX;
};

struct FuzzResult {
  FuzzStart start;
  FuzzStats stats;
  /// In the order of FindingTracker::entries().
  std::vector<RunFinding> findings;
  bool wasInterrupted = false;
  CommandStatus status;
};

/// An error means that the run could not start. A later failure is in the
/// result's status, beside what the run had found until then.
Expected<FuzzResult> runFuzz(const FuzzOptions &options,
                             FuzzListener &listener);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FUZZ_H
