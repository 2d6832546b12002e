//===- Run.h - From a compiled case to its outcomes -----------------------===//
//
// This has no LLVM in it, since misfold-replay runs cases too.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_RUN_H
#define MISFOLD_BACKENDS_GPU_RUN_H

#include "backends/devices/runtime/Session.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// A DeviceFailure is thrown on.
Failure toFailure(const Fault &fault);

/// A Fault becomes a failure.
Outcome runInSession(Session &session, const Tensors &inputs);

/// The same, in a new session for the host code `entry`, on each input set.
std::vector<Outcome> runOnDevice(Device &device, const DeviceWatch &watch,
                                 PackedFunction entry,
                                 const Signature &signature,
                                 std::span<const Tensors> inputSets);

/// What `--device` comes to.
struct DeviceChoice {
  DeviceKind kind = DeviceKind::Emulated;
  std::string description;
  /// Why there is no GPU to use, if one was looked for.
  std::string obstacle;
};

/// Takes "emulated" to the emulator, and "auto" or "cuda" to the GPU if that
/// can be opened. It is tried in a child process, so that this one may fork.
DeviceChoice chooseDevice(std::string_view name);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_RUN_H
