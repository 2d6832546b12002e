//===- LibraryNames.h - Symbols that clash with library functions ---------===//

#ifndef MISFOLD_IR_CASE_LIBRARYNAMES_H
#define MISFOLD_IR_CASE_LIBRARYNAMES_H

#include "ir/MLIR.h"

namespace misfold {

/// Renames symbols that clash with a library function that a lowering may call.
/// For example, a `@tanh` that contains `math.tanh` would call itself once that
/// op is lowered to libm.
void avoidLibraryNames(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_IR_CASE_LIBRARYNAMES_H
