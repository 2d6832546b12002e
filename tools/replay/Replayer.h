//===- Replayer.h - Running the cases of a bundle -------------------------===//

#ifndef MISFOLD_TOOLS_REPLAY_REPLAYER_H
#define MISFOLD_TOOLS_REPLAY_REPLAYER_H

#include "backends/devices/Device.h"
#include "support/process/ChildProcess.h"
#include "tools/replay/Bundle.h"

namespace misfold::replay {

/// What one saved case has given.
struct Result {
  Comparison comparison;
  /// For a finding, the lit test of the run that shows it.
  std::string test;
  /// The finding is the one that the bundle records; or it did not recur.
  bool isRecorded = false, isFlaky = false;
  /// Why its file could not be read, if it could not.
  std::string damage;

  /// How it compares with the emulator's, if that was asked for.
  enum Agreement : uint8_t {
    NotCompared,
    /// The same bits, wherever the evaluator expects something.
    Identical,
    /// The same verdict, from PTX with approximate instructions.
    Alike,
    /// The emulator finds a race or a bad address, which a GPU may not show.
    Unobservable,
    Disagrees,
  } agreement = NotCompared;
  std::string disagreement;
};

/// Runs cases in a child process. It is replaced after a finding, since the
/// case may have damaged its memory or spoiled its GPU context.
class Replayer {
public:
  Replayer(const Bundle &bundle, DeviceKind kind, double timeLimit,
           bool isAgainstEmulator);
  Replayer(const Replayer &) = delete;
  ~Replayer();

  /// A finding that is not the recorded one is run twice. Throws a Fault if the
  /// device has failed.
  Result run(const Record &record);

private:
  Result runOnce(uint64_t index);
  Result runHere(uint64_t index);
  std::string serve(const std::string &request);

  const Bundle &bundle;
  DeviceKind kind;
  double timeLimit;
  bool isAgainstEmulator;
  std::optional<ChildProcess> child;
  /// Shared with the child: whether it is running compiled code, and not ours.
  bool *isInCase;
  /// Only the child opens it.
  std::unique_ptr<Device> device;
};

} // namespace misfold::replay

#endif // MISFOLD_TOOLS_REPLAY_REPLAYER_H
