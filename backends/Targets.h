//===- Targets.h - The table of targets -----------------------------------===//

#ifndef MISFOLD_BACKENDS_TARGETS_H
#define MISFOLD_BACKENDS_TARGETS_H

#include "core/Target.h"

namespace misfold {

/// Evaluates the IR that the recipe leaves, with no code generation.
const Target &rewriteTarget();
/// Lowers to LLVM, compiles for this machine at O0, and runs in process.
const Target &cpuTarget();

struct TargetEntry {
  const Target &target;
  /// Its share of the cases in a run on several targets. A slower target gets
  /// fewer, so that all get about the same time.
  unsigned share;
};

ArrayRef<TargetEntry> allTargets();
const TargetEntry *findTarget(StringRef name);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TARGETS_H
