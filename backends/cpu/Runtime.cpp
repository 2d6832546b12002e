//===- Runtime.cpp - The memory that compiled kernels use -----------------===//

#include "backends/cpu/Runtime.h"

#include "llvm/Support/MathExtras.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace misfold {

static constexpr size_t arenaSize = size_t(256) << 20;
static constexpr size_t alignment = 64;
/// What glibc fills new memory with under a lit test's MALLOC_PERTURB_=165.
static constexpr int fillPattern = 0x5a;

alignas(alignment) static char arena[arenaSize];
static size_t used = 0;

void *kernelAllocate(size_t size) {
  // The gap keeps a small overrun from landing in the next buffer.
  size_t taken = llvm::alignTo(size, alignment) + alignment;
  if (size > arenaSize || taken > arenaSize - used) {
    std::fprintf(stderr, "the kernel allocates over %zu MB\n", arenaSize >> 20);
    std::abort();
  }
  used += taken;
  return std::memset(&arena[used - taken], fillPattern, taken);
}

void kernelFree(void *) {}

void resetKernelMemory() { used = 0; }

} // namespace misfold
