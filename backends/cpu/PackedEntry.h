//===- PackedEntry.h - The function that misfold calls --------------------===//

#ifndef MISFOLD_BACKENDS_CPU_PACKEDENTRY_H
#define MISFOLD_BACKENDS_CPU_PACKEDENTRY_H

#include "ir/MLIR.h"

namespace llvm {
class Function;
} // namespace llvm

namespace misfold {

inline constexpr llvm::StringLiteral packedEntryName = "misfold.entry";

/// Adds the PackedFunction for `entry` to its module.
///
/// FastISel hands any block that builds, stores or returns a struct to the slow
/// selector, and each memref is a struct. For its sake, the structs are taken
/// apart, and `entry` becomes the body of the new function if it can.
void addPackedEntry(llvm::Function &entry, bool isForFastISel);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_PACKEDENTRY_H
