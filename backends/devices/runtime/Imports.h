//===- Imports.h - The runtime functions that GPU host code calls ---------===//
//
// Bundles store host code that is already compiled and linked against these
// functions. To keep old bundles working, never rename or remove one, or change
// its type.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_RUNTIME_IMPORTS_H
#define MISFOLD_BACKENDS_DEVICES_RUNTIME_IMPORTS_H

#include <span>

namespace misfold {

struct Import {
  const char *name;
  void *address;
};

/// Every runtime function, by symbol name: MLIR's `mgpu` functions and
/// `memrefCopy`, the conversions of 16-bit floats, and the functions named
/// below. Those that need a device use the Session that is currently running.
std::span<const Import> hostImports();

/// The replacements for `malloc`, `aligned_alloc` and `free`. They allocate
/// memory that kernels can access.
inline constexpr const char *allocateImport = "misfoldAllocate";
inline constexpr const char *allocateAlignedImport = "misfoldAllocateAligned";
inline constexpr const char *freeImport = "misfoldFree";
/// A function that takes the address and size of a host global, and returns the
/// address of a copy that kernels can access.
inline constexpr const char *shareImport = "misfoldShare";

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_RUNTIME_IMPORTS_H
