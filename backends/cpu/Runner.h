//===- Runner.h - Running lowered code with a toolchain's runner ----------===//

#ifndef MISFOLD_BACKENDS_CPU_RUNNER_H
#define MISFOLD_BACKENDS_CPU_RUNNER_H

#include "backends/Native.h"
#include "backends/cpu/Jit.h"
#include "compiler/CompilerSet.h"

namespace misfold {

/// Whether another MLIR runs the lowering. Its own LLVM must then generate the
/// code, in place of the LLVM that is linked into misfold.
inline bool needsRunner(const CompilerSet &compilers) {
  return !compilers.forLowering().describe().matchesLinkedMlir;
}

/// Compiles `lowered` with the toolchain's `mlir-runner`, and so with that
/// toolchain's LLVM, and calls `entry` on each of `inputSets`.
Expected<std::vector<Outcome>> runWithRunner(const CompilerSet &compilers,
                                             const Codegen &codegen,
                                             ModuleOp lowered, StringRef entry,
                                             const Signature &signature,
                                             ArrayRef<Tensors> inputSets);

/// The error for an `mlir-runner` that has crashed or hung.
struct RunnerDeath : llvm::ErrorInfo<RunnerDeath, llvm::StringError> {
  explicit RunnerDeath(const Failure &death)
      : ErrorInfo(death.reason, llvm::inconvertibleErrorCode()),
        verdict(death.verdict) {}
  Verdict verdict;
  static inline char ID = 0;
};

/// Like generateCode(), but the toolchain's `mlir-runner` generates the code.
Expected<ObjectCode> generateWithRunner(const CompilerSet &compilers,
                                        const Codegen &codegen,
                                        ModuleOp lowered, StringRef entry);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_RUNNER_H
