//===- Validity.h - Invalid IR that MLIR's verifier lets by ---------------===//

#ifndef MISFOLD_IR_VERDICT_VALIDITY_H
#define MISFOLD_IR_VERDICT_VALIDITY_H

#include "ir/MLIR.h"

namespace misfold {

/// Says so if an op uses a value that has been erased. A build without
/// assertions does not notice, and then fails at random, far from the cause.
/// This is safe to call on such IR, which the verifier is not.
std::optional<std::string> findErasedOperand(ModuleOp module);

/// Says so if a constant has a dynamic size, which the parser would reject, or
/// data that do not fit its size. The printer may crash on either.
std::optional<std::string> findUnsizedConstant(ModuleOp module);

/// Says so if a vector has a dynamic size or one of 0, likewise.
std::optional<std::string> findUnsizedVector(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_VALIDITY_H
