//===- Targets.h - The table of targets -----------------------------------===//

#ifndef MISFOLD_BACKENDS_TARGETS_H
#define MISFOLD_BACKENDS_TARGETS_H

#include "backends/devices/Device.h"
#include "compiler/Target.h"

namespace misfold {

/// Evaluates the IR that the recipe leaves, with no code generation.
const Target &rewriteTarget();
/// Lowers to LLVM, compiles for this machine at O0, and runs in process.
const Target &cpuTarget();
/// Lowers to host code and PTX, and runs the PTX on a device of this kind.
const Target &gpuTarget(DeviceKind kind = DeviceKind::Emulated);

/// `iree-compile` and `iree-run-module`, for LLVM's CPU backend or for VMVX.
const Target &ireeCpuTarget();
const Target &ireeVmvxTarget();
/// `torch-mlir-opt` to linalg or to TOSA, and from there on as `cpu`.
const Target &torchLinalgTarget();
const Target &torchTosaTarget();
/// Triton's stages to PTX, which runs on a device of this kind.
const Target &tritonTarget(DeviceKind kind = DeviceKind::Emulated);
/// The tree-sitter grammar, on what MLIR prints.
const Target &syntaxTarget();

struct TargetEntry {
  const Target &target;
  /// Its share of the cases in a run on several targets. A slower target gets
  /// fewer, so that none takes most of the time.
  unsigned share;
  /// Whether `check` uses it unasked.
  bool checksByDefault = true;
  /// What keeps `fuzz` from using it unasked; empty if nothing does.
  StringRef lack;
};

ArrayRef<TargetEntry> allTargets(DeviceKind kind = DeviceKind::Emulated);
const TargetEntry *findTarget(StringRef name,
                              DeviceKind kind = DeviceKind::Emulated);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TARGETS_H
