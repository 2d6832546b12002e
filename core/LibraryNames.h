//===- LibraryNames.h - Symbols that clash with library functions ---------===//

#ifndef MISFOLD_CORE_LIBRARYNAMES_H
#define MISFOLD_CORE_LIBRARYNAMES_H

#include "core/LLVM.h"

namespace misfold {

/// Renames each symbol whose name a lowering may call: a `@tanh` that has a
/// `math.tanh` in it would come to call itself.
void avoidLibraryNames(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CORE_LIBRARYNAMES_H
