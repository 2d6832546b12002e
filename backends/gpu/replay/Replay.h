//===- Replay.h - Replaying a whole bundle --------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_REPLAY_REPLAY_H
#define MISFOLD_BACKENDS_GPU_REPLAY_REPLAY_H

#include "backends/gpu/replay/Report.h"

namespace misfold::replay {

/// How replayBundle() talks to its caller while it runs.
struct ReplayCallbacks {
  /// Polled before each case. If it returns true, the replay stops.
  std::function<bool()> isInterrupted;
  /// Called for each damaged part of the bundle. The other cases still run.
  std::function<void(const std::string &problem)> onDamage;
  /// Called every ten seconds with the number of cases done.
  std::function<void(size_t done)> onProgress;
};

/// Runs each saved case of `bundle` on `device`. The report refers to the first
/// three arguments. Throws if the device fails or a test cannot be written.
Report replayBundle(const Bundle &bundle, const DeviceChoice &device,
                    const ReplayOptions &options,
                    const ReplayCallbacks &callbacks);

} // namespace misfold::replay

#endif // MISFOLD_BACKENDS_GPU_REPLAY_REPLAY_H
