//===- Nightly.h - A whole run of misfold nightly -------------------------===//

#ifndef MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLY_H
#define MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLY_H

#include "campaign/bench/Compare.h"
#include "campaign/bench/RunBench.h"
#include "campaign/fuzz/Fuzz.h"
#include "campaign/nightly/NightlyReport.h"

namespace misfold {

/// The one value of `--require` that is not a target.
inline constexpr StringRef benchStep = "bench";

struct NightlyOptions {
  FuzzOptions fuzz;
  std::vector<std::string> requiredTargets;
  /// `--restore`: workdirs to merge in first.
  std::vector<std::string> restored;
  /// `--merge`: merge the shards' work instead of fuzzing.
  bool merges = false;
  /// `--retry`: the batch may have been run and merged before.
  bool mayRetry = false;
  bool isDryRun = false;
  /// Its `judge` and `workdir` are taken from `fuzz`.
  BenchOptions bench;
  bool hasNoBench = false;
  double leastPercent = CompareOptions().leastPercent;
  /// The folder for the reports.
  std::string output = "misfold-report";
};

/// Shows the job as it runs. All methods but onStep() are called in the step's
/// own process, where only stderr reaches the user.
class NightlyListener {
public:
  virtual ~NightlyListener() = default;
  virtual void onStep(StringRef name) = 0;
  virtual FuzzListener &fuzzListener() = 0;
  virtual void onFuzzed(const FuzzResult &result) = 0;
  virtual void onTimed(const BenchResult &result, StringRef workdir) = 0;
  virtual void onCompared(const CompareResult &comparison) = 0;
  /// The job's `report` step.
  virtual Error writeDashboard(StringRef workdir, StringRef folder) = 0;
};

/// Runs the job. With `isDryRun` it only checks the settings, and the report
/// lists the steps that cannot run on this machine.
Expected<NightlyReport> runNightly(const NightlyOptions &options,
                                   NightlyListener &listener);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLY_H
