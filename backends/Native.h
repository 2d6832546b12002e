//===- Native.h - What the targets that run machine code share ------------===//

#ifndef MISFOLD_BACKENDS_NATIVE_H
#define MISFOLD_BACKENDS_NATIVE_H

#include "backends/devices/runtime/Invocation.h"
#include "ir/case/Case.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// How to call the entry of `source` in `lowered`.
Expected<Signature> signatureOf(const Case &source, ModuleOp lowered);

/// Takes the transform scripts out of `lowered`, and checks that nothing but
/// what LLVM can compile is left.
Error prepareForLLVM(ModuleOp lowered);

/// Lets LLVM compile for this machine.
void initialiseNativeTarget();

/// Has `compile` generate the code, and `run` call it; each as a stage of its
/// own, under one time limit.
Expected<std::vector<Outcome>>
compileAndRun(function_ref<Error()> compile,
              function_ref<std::vector<Outcome>()> run);

/// `outcomes`, or else `count` that are unsupported for the error's reason.
std::vector<Outcome> orUnsupported(Expected<std::vector<Outcome>> outcomes,
                                   size_t count);

} // namespace misfold

#endif // MISFOLD_BACKENDS_NATIVE_H
