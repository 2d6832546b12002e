//===- Steps.h - Runs a nightly step in its own process -------------------===//

#ifndef MISFOLD_CAMPAIGN_NIGHTLY_STEPS_H
#define MISFOLD_CAMPAIGN_NIGHTLY_STEPS_H

#include "campaign/nightly/NightlyReport.h"

namespace misfold {

/// What a step sends back to the job.
struct StepOutput {
  CommandStatus status;
  /// Checks to add to the report, after the one for the step itself.
  std::vector<NightlyCheck> checks;
  /// The step's failure is in the store, where review() will report it.
  bool isFailureStored = false;
  /// The UUID of the run that the `bench` step has stored.
  std::string benchRun;
};

struct StepResult {
  /// Passed if the step ran, even if it has findings; Skipped if it judged
  /// nothing or was interrupted; and otherwise Broken.
  NightlyCheck check;
  StepOutput output;
};

/// What the first SIGINT or SIGTERM does to a step. A second always kills it.
enum class OnInterrupt : uint8_t {
  Kill,
  /// Set the step's CrashContext::shouldStopEarly, and wait for it to save its
  /// work.
  Hurry,
};

/// Runs `step` in a worker that writes to this process's stderr. So each step
/// loads its own plugins and CUDA driver, and a crash loses only that step.
StepResult runStep(const Twine &name, function_ref<StepOutput()> step,
                   OnInterrupt onInterrupt = OnInterrupt::Kill);

/// Whether SIGINT or SIGTERM has arrived since the first step began.
bool isInterrupted();

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_NIGHTLY_STEPS_H
