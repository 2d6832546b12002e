//===- Native.h - What the targets that run machine code share ------------===//

#ifndef MISFOLD_BACKENDS_NATIVE_H
#define MISFOLD_BACKENDS_NATIVE_H

#include "core/Case.h"
#include "core/Verdict.h"
#include "devices/runtime/Invocation.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"

namespace misfold {

/// How to call the entry of `source` in `lowered`.
Expected<Signature> signatureOf(const Case &source, ModuleOp lowered);

/// Takes the transform scripts out of `lowered`, and checks that nothing but
/// what LLVM can compile is left.
Error prepareForLLVM(ModuleOp lowered);

/// To compile for this machine at O0.
mlir::ExecutionEngineOptions plainEngineOptions();

/// Has `compile` generate the code, and `run` call its function `entry`; each
/// as a stage of its own, under one time limit.
Expected<std::vector<Outcome>> compileAndRun(
    StringRef entry,
    function_ref<Expected<std::unique_ptr<mlir::ExecutionEngine>>()> compile,
    function_ref<std::vector<Outcome>(PackedFunction)> run);

/// `outcomes`, or else `count` that are unsupported for the error's reason.
std::vector<Outcome> orUnsupported(Expected<std::vector<Outcome>> outcomes,
                                   size_t count);

} // namespace misfold

#endif // MISFOLD_BACKENDS_NATIVE_H
