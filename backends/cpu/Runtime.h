//===- Runtime.h - The memory that compiled kernels use -------------------===//

#ifndef MISFOLD_BACKENDS_CPU_RUNTIME_H
#define MISFOLD_BACKENDS_CPU_RUNTIME_H

#include <cstddef>

namespace misfold {

/// Stands in for `malloc`. The lowering frees nothing, so a kernel's memory
/// comes from one arena, after the last block in use. It is filled with a fixed
/// pattern, so that a read of uninitialised memory gives the same wrong value
/// each time. Exhausting the arena aborts.
void *kernelAllocate(size_t size);

/// Stands in for `free`.
void kernelFree(void *pointer);

/// Takes back all that was allocated.
void resetKernelMemory();

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_RUNTIME_H
