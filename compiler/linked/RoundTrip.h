//===- RoundTrip.h - Steps that write IR out and read it back -------------===//

#ifndef MISFOLD_COMPILER_LINKED_ROUNDTRIP_H
#define MISFOLD_COMPILER_LINKED_ROUNDTRIP_H

#include "ir/case/Recipe.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The flag of `mlir-opt` that checks its input: the generic form and bytecode
/// must each give the very same IR back.
inline constexpr llvm::StringLiteral verifyRoundTripStep = "verify-roundtrip";

/// The pipe between two `mlir-opt` commands: the IR is replaced by what its
/// custom form parses to. That may leave out a default, and so is judged by its
/// meaning, as any step's output is.
inline constexpr llvm::StringLiteral reparseStep = "reparse";

inline bool isRoundTrip(const Step &step) {
  return step.name == verifyRoundTripStep || step.name == reparseStep;
}

/// Runs either step. A failure is InvalidIR.
std::optional<Failure> roundTrip(const Step &step, ModuleOp module);

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_ROUNDTRIP_H
