//===- Device.h - What runs PTX -------------------------------------------===//
//
// Unlike the rest of misfold, this library reports by throwing: a Fault comes
// from the depths of the interpreter's inner loop.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_DEVICE_H
#define MISFOLD_BACKENDS_DEVICES_DEVICE_H

#include "backends/devices/Arena.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace misfold {

/// The sorts of trap and of race, in words that are the same for every kernel.
/// They end signatures, and bundles record them.
namespace topics {
inline constexpr const char *allocation = "allocation";
inline constexpr const char *assertion = "device assert";
inline constexpr const char *deadlock = "deadlock";
inline constexpr const char *divergentBarrier = "divergent barrier";
inline constexpr const char *invalidLaunch = "invalid launch";
inline constexpr const char *invalidMask = "invalid member mask";
inline constexpr const char *misaligned = "misaligned access";
inline constexpr const char *outOfBounds = "access out of bounds";
inline constexpr const char *trap = "device trap";
inline constexpr const char *globalLoadRace = "global load-store race";
inline constexpr const char *globalStoreRace = "global store-store race";
inline constexpr const char *sharedLoadRace = "shared load-store race";
inline constexpr const char *sharedStoreRace = "shared store-store race";

/// Whether it is undefined behaviour, of which a GPU may show anything or
/// nothing.
inline bool isOnlyEmulated(std::string_view topic) {
  return std::ranges::count(std::array{deadlock, divergentBarrier, invalidMask,
                                       outOfBounds, globalLoadRace,
                                       globalStoreRace, sharedLoadRace,
                                       sharedStoreRace},
                            topic);
}
} // namespace topics

/// Why a device stopped short.
class Fault : public std::runtime_error {
public:
  enum Kind : uint8_t {
    /// The code may be right, but this device cannot run it.
    Unsupported,
    /// The driver rejects the PTX.
    InvalidCode,
    /// The kernel died: of an assert, a bad address or a deadlock.
    Trap,
    /// What the kernel gives depends on how its threads are scheduled.
    Race,
    /// The device is missing or broken, whatever the code.
    DeviceFailure,
  };

  Fault(Kind kind, const std::string &message, const char *topic = "")
      : runtime_error(message), kind(kind), topic(topic) {}

  Kind kind;
  /// One of `topics`, or empty.
  const char *topic;
};

using Dim3 = std::array<uint32_t, 3>;

struct Launch {
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  /// The size of the kernel's `.extern .shared` array.
  uint32_t sharedBytes = 0;
  /// The address of each of the kernel's arguments.
  std::span<void *> arguments;
  /// Threads that run one store to one place in shared memory hold copies of a
  /// value. Those may be rounded differently, and any of them will do.
  bool storesCopies = false;
};

/// PTX that a device has loaded. It must not outlive the device.
class DeviceModule {
public:
  virtual ~DeviceModule() = default;

  /// Runs `kernel` to its end.
  virtual void launch(const std::string &kernel, const Launch &launch) = 0;
};

/// What kernels have taken. Hardware gives the time, and the emulator counts.
struct Usage {
  double seconds = 0;
  /// Of all threads together; and the bytes of global memory that they have
  /// loaded and stored.
  int64_t instructions = 0, bytes = 0;
};

class Device {
public:
  virtual ~Device() = default;

  /// "NVIDIA H100, sm_90, CUDA 13.0"
  virtual std::string description() const = 0;

  /// Memory that the host and the kernels see at the same addresses.
  virtual Arena &memory() = 0;

  virtual std::unique_ptr<DeviceModule> load(const std::string &ptx) = 0;

  /// That of the launches since the last call.
  Usage takeUsage() { return std::exchange(usage, {}); }

protected:
  Usage usage;
};

enum class DeviceKind : uint8_t { Emulated, Cuda };

inline const char *nameOf(DeviceKind kind) {
  return kind == DeviceKind::Cuda ? "cuda" : "emulated";
}

/// A process that has opened the CUDA device cannot use it in its forks. It
/// measures its launches only if it `isTimed`.
std::unique_ptr<Device> openDevice(DeviceKind kind, bool isTimed = false);

/// Whether this build has the CUDA device, which needs the toolkit's headers.
bool hasCudaSupport();

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_DEVICE_H
