//===- Session.h - Running host code that launches kernels ----------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_RUNTIME_SESSION_H
#define MISFOLD_BACKENDS_DEVICES_RUNTIME_SESSION_H

#include "backends/devices/Device.h"
#include "backends/devices/runtime/Invocation.h"

#include <csetjmp>
#include <optional>

namespace misfold {

/// Is handed each call into a device, and must make it. That is how a process
/// tells a death in the device's code from one in the compiled code.
using DeviceWatch =
    std::function<void(bool isLoading, const std::function<void()> &call)>;

/// The runs of one compiled program on a device. Its host code reaches the
/// session through the functions of Imports.h.
class Session {
public:
  Session(Device &device, DeviceWatch watch, PackedFunction entry,
          Signature signature)
      : device(device), watch(std::move(watch)), entry(entry),
        signature(std::move(signature)) {}

  /// Throws a Fault if the device does.
  Tensors run(const Tensors &arguments);

  /// The kernels that the last run has launched.
  int64_t launches() const { return launchCount; }

  //===-- For the imports -------------------------------------------------===//

  /// Does `action` for the host code that is running. That code cannot be
  /// unwound, so after a Fault this jumps back into run().
  template <typename Action>
  static auto serve(const Action &action) {
    try {
      return action(*current);
    } catch (const Fault &thrown) {
      current->fault = thrown;
    }
    std::longjmp(current->caller, 1);
  }

  struct Kernel {
    DeviceModule &module;
    std::string name;
  };

  void *allocate(size_t size);
  void release(void *pointer) { device.memory().release(pointer); }
  /// This run's copy of the host code's global `data`, where kernels see it.
  void *share(const void *data, size_t size);
  /// `ptx` is a constant of the host code. It is loaded only once.
  Kernel &findKernel(const char *ptx, const char *name);
  void launch(const Kernel &kernel, const std::array<int64_t, 3> &grid,
              const std::array<int64_t, 3> &block, int32_t sharedBytes,
              std::span<void *> arguments);

private:
  void call(void **packed);

  static inline Session *current = nullptr;

  Device &device;
  DeviceWatch watch;
  PackedFunction entry;
  Signature signature;
  std::map<const char *, std::unique_ptr<DeviceModule>> modules;
  std::map<std::pair<const char *, const char *>, Kernel> kernels;
  std::map<const void *, void *> sharedGlobals;
  int64_t launchCount = 0;
  std::optional<Fault> fault;
  std::jmp_buf caller{};
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_RUNTIME_SESSION_H
