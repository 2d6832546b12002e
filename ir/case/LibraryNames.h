//===- LibraryNames.h - Symbols that clash with library functions ---------===//

#ifndef MISFOLD_IR_CASE_LIBRARYNAMES_H
#define MISFOLD_IR_CASE_LIBRARYNAMES_H

#include "ir/MLIR.h"

namespace misfold {

/// Renames each symbol whose name a lowering may call: a `@tanh` that has a
/// `math.tanh` in it would come to call itself.
void avoidLibraryNames(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_IR_CASE_LIBRARYNAMES_H
