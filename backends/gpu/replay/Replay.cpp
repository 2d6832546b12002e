//===- Replay.cpp - Replaying a whole bundle ------------------------------===//

#include "backends/gpu/replay/Replay.h"

#include <chrono>

namespace misfold::replay {

static constexpr double progressSeconds = 10;

Report replayBundle(const Bundle &bundle, const DeviceChoice &device,
                    const ReplayOptions &options,
                    const ReplayCallbacks &callbacks) {
  Report report{bundle, device, options};
  if (bundle.caseCount && *bundle.caseCount != bundle.records.size()) {
    report.isBundleDamaged = true;
    callbacks.onDamage(
        formatv("{0} has the verdicts of {1} cases, but was made with {2}",
                bundle.folder, bundle.records.size(), *bundle.caseCount));
  }

  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  double lastProgress = 0;
  Replayer replayer(bundle, device.kind, options);
  for (const Record &record : bundle.records) {
    if (callbacks.isInterrupted())
      break;
    if (!record.isSaved) {
      report.addUnsaved(record);
      continue;
    }
    Result result = replayer.run(record);
    report.add(record, result);
    if (!result.damage.empty())
      callbacks.onDamage(result.damage);
    report.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
    if (report.seconds - lastProgress > progressSeconds) {
      lastProgress = report.seconds;
      callbacks.onProgress(report.cases.size());
    }
  }
  report.wasInterrupted = callbacks.isInterrupted();
  return report;
}

} // namespace misfold::replay
