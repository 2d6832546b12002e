//===- Run.h - From a compiled case to its outcomes -----------------------===//
//
// misfold-replay runs cases with this code too, so it must not use MLIR.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_RUN_H
#define MISFOLD_BACKENDS_GPU_RUN_H

#include "backends/devices/runtime/Session.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The verdict for a kernel's fault. Rethrows a Fault::DeviceFailure, since a
/// broken device says nothing about the case.
Failure toFailure(const Fault &fault);

/// Runs the case once. A Fault is caught and returned as Outcome::failure.
Outcome runInSession(Session &session, const Tensors &inputs);

/// Opens a session for the host function `entry`, and runs each input set.
std::vector<Outcome> runOnDevice(Device &device, const DeviceCallHook &watch,
                                 PackedFunction entry,
                                 const Signature &signature,
                                 std::span<const Tensors> inputSets);

/// The device that `--device` has selected.
struct DeviceChoice {
  DeviceKind kind = DeviceKind::Emulated;
  std::string description;
  /// Why there is no GPU to use, if one was looked for.
  std::string obstacle;
};

/// Selects the GPU if `name` is "auto" or "cuda" and the GPU can be opened, and
/// the emulator otherwise. The GPU is probed in a child process, because the
/// forks of a process that has initialised CUDA cannot use CUDA.
DeviceChoice chooseDevice(std::string_view name);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_RUN_H
