//===- LazyDevice.h - A device, as a worker uses it -----------------------===//

#ifndef MISFOLD_BACKENDS_GPU_LAZYDEVICE_H
#define MISFOLD_BACKENDS_GPU_LAZYDEVICE_H

#include "backends/devices/Device.h"
#include "compiler/isolation/Worker.h"

#include "llvm/Support/SaveAndRestore.h"

namespace misfold {

/// For the CUDA driver, with its threads and its compiler.
inline constexpr unsigned driverMegabytes = 4096;

/// Each process opens the device for itself, when it first runs a case.
class LazyDevice {
public:
  using Opener = std::function<std::unique_ptr<Device>()>;

  /// `open` stands in for openDevice().
  explicit LazyDevice(DeviceKind kind, Opener open = nullptr)
      : kind(kind), open(std::move(open)) {}

  Device &get() {
    if (!opened) {
      if (kind == DeviceKind::Cuda)
        raiseMemoryLimit(driverMegabytes);
      opened = open ? open() : openDevice(kind);
    }
    return *opened;
  }

private:
  DeviceKind kind;
  Opener open;
  std::unique_ptr<Device> opened;
};

/// Tells the stage that the device's code is not the compiler's, in case the
/// process dies in it. Only a kernel uses up the time limit.
inline void watchDevice(bool isLoading, const std::function<void()> &call) {
  std::optional<PhaseScope> untimed;
  if (isLoading)
    untimed.emplace(Phase::Harness);
  llvm::SaveAndRestore ours(crashContext().phase, Phase::Harness);
  call();
}

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_LAZYDEVICE_H
