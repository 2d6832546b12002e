//===- Replayer.h - Running the cases of a bundle -------------------------===//

#ifndef MISFOLD_TOOLS_REPLAY_REPLAYER_H
#define MISFOLD_TOOLS_REPLAY_REPLAYER_H

#include "core/ChildProcess.h"
#include "devices/Device.h"
#include "tools/replay/Bundle.h"

namespace misfold::replay {

/// What one saved case has given.
struct Result {
  Comparison comparison;
  /// For a finding, the lit test of the run that shows it.
  std::string test;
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
  Replayer(std::string folder, DeviceKind kind, double timeLimit,
           bool isAgainstEmulator)
      : folder(std::move(folder)), kind(kind), timeLimit(timeLimit),
        isAgainstEmulator(isAgainstEmulator) {}

  /// Throws a Fault if the device has failed.
  Result run(uint64_t index);

private:
  Result runHere(uint64_t index);
  std::string serve(const std::string &request);

  std::string folder;
  DeviceKind kind;
  double timeLimit;
  bool isAgainstEmulator;
  std::optional<ChildProcess> child;
  /// Only the child opens it.
  std::unique_ptr<Device> device;
};

} // namespace misfold::replay

#endif // MISFOLD_TOOLS_REPLAY_REPLAYER_H
