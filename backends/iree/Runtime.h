//===- Runtime.h - Calling a function with iree-run-module ----------------===//

#ifndef MISFOLD_BACKENDS_IREE_RUNTIME_H
#define MISFOLD_BACKENDS_IREE_RUNTIME_H

#include "ir/case/Case.h"
#include "ir/verdict/Verdict.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Why iree-run-module cannot call `function`, if it cannot.
std::optional<std::string> whyNotCallable(mlir::FunctionOpInterface function);

/// The command that calls `entry` in the bytecode on its standard input.
Command runModuleCommand(StringRef entry);

/// `value`, of `type`, as `--input` and `--expected_output` take it.
std::string literalOf(Type type, const Tensor &value);

/// Runs the entry of `source` in `bytecode`.
Outcome runModule(const Case &source, StringRef bytecode,
                  const Tensors &inputs);

} // namespace misfold

#endif // MISFOLD_BACKENDS_IREE_RUNTIME_H
