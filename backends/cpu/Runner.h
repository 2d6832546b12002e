//===- Runner.h - Running lowered code with a toolchain's runner ----------===//

#ifndef MISFOLD_BACKENDS_CPU_RUNNER_H
#define MISFOLD_BACKENDS_CPU_RUNNER_H

#include "backends/Native.h"
#include "backends/cpu/Jit.h"
#include "compiler/Compiler.h"

namespace misfold {

/// Has the `mlir-runner` of the compiler's toolchain compile `lowered` and call
/// `entry` on each of `inputSets`, so that its own LLVM generates the code.
Expected<std::vector<Outcome>> runWithRunner(const Compiler &compiler,
                                             const Codegen &codegen,
                                             ModuleOp lowered, StringRef entry,
                                             const Signature &signature,
                                             ArrayRef<Tensors> inputSets);

/// The runner has crashed or hung.
struct RunnerDeath : llvm::ErrorInfo<RunnerDeath, llvm::StringError> {
  explicit RunnerDeath(const Failure &death)
      : ErrorInfo(death.reason, llvm::inconvertibleErrorCode()),
        verdict(death.verdict) {}
  Verdict verdict;
  static inline char ID = 0;
};

/// generateCode(), by that runner.
Expected<ObjectCode> generateWithRunner(const Compiler &compiler,
                                        const Codegen &codegen,
                                        ModuleOp lowered, StringRef entry);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_RUNNER_H
