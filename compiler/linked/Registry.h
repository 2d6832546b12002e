//===- Registry.h - The dialects and passes of the linked MLIR ------------===//

#ifndef MISFOLD_COMPILER_LINKED_REGISTRY_H
#define MISFOLD_COMPILER_LINKED_REGISTRY_H

#include "ir/MLIR.h"

namespace misfold {

/// The dialects of stock `mlir-opt`. The first call also registers its passes.
const mlir::DialectRegistry &stockRegistry();

/// Loads the dialects that the generators use into `context`, and silences its
/// diagnostics. Code that wants them installs a ScopedDiagnosticHandler.
void prepareContext(mlir::MLIRContext &context);

bool isStockDialect(llvm::StringRef name);

/// The dialects of generated programs. `canonicalize` uses the patterns of all
/// loaded dialects, so loading these first keeps its effect on a case
/// independent of the cases before.
inline constexpr std::array commonDialects = {
    "affine", "arith",  "bufferization", "cf",     "func", "index", "linalg",
    "math",   "memref", "scf",           "tensor", "tosa", "ub",    "vector"};

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_REGISTRY_H
