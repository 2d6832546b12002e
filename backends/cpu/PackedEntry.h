//===- PackedEntry.h - A uniform wrapper around the entry function --------===//

#ifndef MISFOLD_BACKENDS_CPU_PACKEDENTRY_H
#define MISFOLD_BACKENDS_CPU_PACKEDENTRY_H

#include "ir/MLIR.h"

namespace llvm {
class Function;
} // namespace llvm

namespace misfold {

inline constexpr llvm::StringLiteral packedEntryName = "misfold.entry";

/// Adds a function named `packedEntryName` to the module of `entry`. It takes
/// an array of pointers, one to each argument of `entry` and then one to the
/// space for its results, so misfold can call any entry through one C type.
///
/// With `isForFastISel`, also splits struct values into scalars, and moves the
/// body of `entry` into the wrapper if nothing else calls it. FastISel falls
/// back to the slow instruction selector for any block that builds, stores or
/// returns a struct, and every memref is a struct.
void addPackedEntry(llvm::Function &entry, bool isForFastISel);

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_PACKEDENTRY_H
