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

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_REGISTRY_H
