//===- Validity.h - MLIR's verifier, and the checks that it lacks ---------===//

#ifndef MISFOLD_IR_VERDICT_VALIDITY_H
#define MISFOLD_IR_VERDICT_VALIDITY_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// The first thing that makes `module` invalid, as an InvalidIR failure. Beside
/// MLIR's verifier, this looks for what a build without assertions lets through
/// and then crashes on, far from the cause:
///  - an op that uses a value which has been erased;
///  - a constant with a dynamic size, or with data that do not fit its type;
///  - a vector with a dynamic size or a size of 0.
std::optional<Failure> findInvalidIR(ModuleOp module);

/// `module`, which may be invalid, as text. Empty if the printer might crash.
std::string printIfSafe(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_VALIDITY_H
