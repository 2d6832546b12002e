//===- Native.h - Helpers for targets that run machine code ---------------===//

#ifndef MISFOLD_BACKENDS_NATIVE_H
#define MISFOLD_BACKENDS_NATIVE_H

#include "backends/devices/runtime/Invocation.h"
#include "ir/case/Case.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The signature with which to call the entry of `source` in `lowered`. An
/// error if its types cannot be passed, or if the passes have changed how it is
/// called.
Expected<Signature> signatureOf(const Case &source, ModuleOp lowered);

/// Erases the transform scripts from `lowered`. An error if an op remains that
/// cannot be translated to LLVM IR.
Error prepareForLLVM(ModuleOp lowered);

/// Initialises LLVM's backend for the host. It is safe to call repeatedly.
void initialiseNativeTarget();

/// Calls `compile` and then `run`, under one time limit. The CrashContext
/// records which of them is running, so that a crash is blamed on the code
/// generator or on the generated code.
Expected<std::vector<Outcome>>
compileAndRun(function_ref<Error()> compile,
              function_ref<std::vector<Outcome>()> run);

/// `outcomes`; or if that is an error, `count` Unsupported outcomes with its
/// message.
std::vector<Outcome> orUnsupported(Expected<std::vector<Outcome>> outcomes,
                                   size_t count);

} // namespace misfold

#endif // MISFOLD_BACKENDS_NATIVE_H
