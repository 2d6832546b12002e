//===- Imports.h - What compiled host code calls --------------------------===//
//
// The host code in a bundle is linked against these names and their types, so
// none may change or go.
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

/// MLIR's `mgpu` functions, its `memrefCopy`, the conversions of 16-bit floats,
/// and the functions named below. They serve the Session that is running.
std::span<const Import> hostImports();

/// Stand in for `malloc`, `aligned_alloc` and `free`.
inline constexpr const char *allocateImport = "misfoldAllocate";
inline constexpr const char *allocateAlignedImport = "misfoldAllocateAligned";
inline constexpr const char *freeImport = "misfoldFree";
/// Takes the address and the size of a global to that of a copy that kernels
/// can see.
inline constexpr const char *shareImport = "misfoldShare";

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_RUNTIME_IMPORTS_H
