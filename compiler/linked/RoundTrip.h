//===- RoundTrip.h - Steps that write IR out and read it back -------------===//

#ifndef MISFOLD_COMPILER_LINKED_ROUNDTRIP_H
#define MISFOLD_COMPILER_LINKED_ROUNDTRIP_H

#include "ir/case/Recipe.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// A step named after the flag of `mlir-opt`. It checks that the generic form
/// and the bytecode of the IR each parse back to identical IR.
inline constexpr llvm::StringLiteral verifyRoundTripStep = "verify-roundtrip";

/// A step that replaces the IR by what its custom form parses to, like a pipe
/// between two `mlir-opt` commands. The custom form may omit default
/// attributes, so the result need not be identical. It is judged by what it
/// computes, like the output of a pass.
inline constexpr llvm::StringLiteral reparseStep = "reparse";

inline bool isRoundTrip(const Step &step) {
  return step.name == verifyRoundTripStep || step.name == reparseStep;
}

/// Runs either step. A failure is InvalidIR.
std::optional<Failure> roundTrip(const Step &step, ModuleOp module);

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_ROUNDTRIP_H
