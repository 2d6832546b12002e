//===- Device.h - The interface to a GPU or the PTX emulator --------------===//
//
// Unlike the rest of misfold, this library reports errors by throwing a Fault,
// because most are detected deep inside the PTX interpreter's inner loop.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_DEVICE_H
#define MISFOLD_BACKENDS_DEVICES_DEVICE_H

#include "backends/devices/Arena.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace misfold {

/// The categories of traps and data races. Unlike a fault's message, its topic
/// has no details of the kernel, so it can identify a finding. These strings
/// are part of signatures and are stored in bundles; do not change them.
namespace topics {
inline constexpr const char *allocation = "allocation";
inline constexpr const char *assertion = "device assert";
inline constexpr const char *deadlock = "deadlock";
inline constexpr const char *divergentBarrier = "divergent barrier";
inline constexpr const char *divergentWarp = "divergent warp";
inline constexpr const char *invalidLaunch = "invalid launch";
inline constexpr const char *invalidMask = "invalid member mask";
inline constexpr const char *misaligned = "misaligned access";
inline constexpr const char *missingFence = "missing wgmma fence";
inline constexpr const char *missingProxyFence = "missing proxy fence";
inline constexpr const char *missingWait = "missing wait";
inline constexpr const char *outOfBounds = "access out of bounds";
inline constexpr const char *trap = "device trap";
inline constexpr const char *underAligned = "under-aligned variable";
inline constexpr const char *globalLoadRace = "global load-store race";
inline constexpr const char *globalStoreRace = "global store-store race";
inline constexpr const char *sharedLoadRace = "shared load-store race";
inline constexpr const char *sharedStoreRace = "shared store-store race";

/// Whether only the emulator reliably detects faults of this topic. They are
/// undefined behaviour, so a real GPU may trap, give wrong results or seem
/// fine.
inline bool isDetectedOnlyByEmulator(std::string_view topic) {
  return std::ranges::count(
      std::array{deadlock, divergentBarrier, divergentWarp, invalidMask,
                 missingFence, missingProxyFence, missingWait, outOfBounds,
                 underAligned, globalLoadRace, globalStoreRace, sharedLoadRace,
                 sharedStoreRace},
      topic);
}
} // namespace topics

/// The exception for any failure to open a device, load PTX or run a kernel.
class Fault : public std::runtime_error {
public:
  enum Kind : uint8_t {
    /// The code may be right, but this device cannot run it.
    Unsupported,
    /// The driver rejects the PTX.
    InvalidCode,
    /// The kernel was aborted, for example by an assert, a bad address or a
    /// deadlock.
    Trap,
    /// A data race: the results depend on how the threads are scheduled.
    Race,
    /// The driver's watchdog has stopped the kernel.
    Timeout,
    /// The device is missing or broken, which says nothing about the code.
    DeviceFailure,
  };

  Fault(Kind kind, const std::string &message, const char *topic = "")
      : runtime_error(message), kind(kind), topic(topic) {}

  Kind kind;
  /// One of `topics`, or empty.
  const char *topic;
  /// Whether the device fails every further call of this process.
  bool isSticky = false;
};

using Dim3 = std::array<uint32_t, 3>;
/// CUDA's largest grid, on every GPU since sm_30.
inline constexpr Dim3 maxGrid = {0x7fffffff, 65535, 65535};

struct Launch {
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  /// The bytes of dynamic shared memory, which the kernel declares as an
  /// `.extern .shared` array.
  uint32_t sharedBytes = 0;
  /// The address of each of the kernel's arguments.
  std::span<void *> arguments;
  /// Set for Triton kernels, where several threads hold copies of one value.
  /// The emulator then allows two kinds of race:
  /// - The threads all store the value to one shared address. Their copies may
  ///   be rounded differently, and any is correct.
  /// - In an update in place, they all load a global address and then the first
  ///   stores to it. The others may see the new value, so if they use it, the
  ///   results are wrong.
  bool replicatesValues = false;
};

/// PTX, and how its compiler would have it made into machine code. The emulator
/// needs only the PTX.
struct DeviceCode {
  std::string ptx;
  /// The optimisation level of the driver's JIT, if that is not its default.
  std::optional<int> jitLevel;
  /// If set, replaces the JIT: returns a cubin for a chip such as 90, or throws
  /// a Fault.
  std::function<std::string(int chip)> assemble;
};

/// PTX that a device has loaded. It must not outlive the device.
class DeviceModule {
public:
  virtual ~DeviceModule() = default;

  /// Runs the kernel named `kernel`, and waits for it to finish.
  virtual void launch(const std::string &kernel, const Launch &launch) = 0;
};

/// The cost of kernel launches. A real GPU measures `seconds`; the emulator
/// counts `instructions` and `bytes` instead.
struct Usage {
  double seconds = 0;
  /// Instructions executed and bytes of global memory loaded or stored, summed
  /// over all threads.
  int64_t instructions = 0, bytes = 0;
  /// The `mma`, `wmma.mma` and `wgmma` instructions, counted once for a warp.
  int64_t matrixProducts = 0;
};

class Device {
public:
  virtual ~Device() = default;

  /// A name for reports, such as "NVIDIA H100, sm_90, CUDA 13.0".
  virtual std::string description() const = 0;

  /// Memory that the host and the kernels see at the same addresses.
  virtual Arena &memory() = 0;

  virtual std::unique_ptr<DeviceModule> load(const DeviceCode &code) = 0;

  /// Returns the total cost of the launches since the last call, and resets it.
  Usage takeUsage() { return std::exchange(usage, {}); }

protected:
  Usage usage;
};

enum class DeviceKind : uint8_t { Emulated, Cuda };

inline const char *nameOf(DeviceKind kind) {
  return kind == DeviceKind::Cuda ? "cuda" : "emulated";
}

/// Opens a device, or throws a Fault. CUDA does not survive a fork, so open it
/// in the process that will use it. The CUDA device measures the time of its
/// launches only if `isTimed`.
std::unique_ptr<Device> openDevice(DeviceKind kind, bool isTimed = false);

/// Whether misfold was built with the CUDA toolkit's headers, without which it
/// cannot open DeviceKind::Cuda.
bool hasCudaSupport();

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_DEVICE_H
