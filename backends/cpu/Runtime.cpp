//===- Runtime.cpp - The memory that compiled kernels use -----------------===//

#include "backends/cpu/Runtime.h"

#include "llvm/Support/MathExtras.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

namespace misfold {

static constexpr size_t arenaSize = size_t(1) << 30;
static constexpr size_t alignment = 64;
/// What glibc fills new memory with under a lit test's MALLOC_PERTURB_=165.
static constexpr int fillPattern = 0x5a;

alignas(alignment) static char arena[arenaSize];

/// Where each block in use starts and ends.
static std::map<char *, char *> &liveBlocks() {
  static std::map<char *, char *> blocks;
  return blocks;
}

void *kernelAllocate(size_t size) {
  char *start = liveBlocks().empty() ? arena : liveBlocks().rbegin()->second;
  // The gap keeps a small overrun from landing in the next buffer.
  size_t taken = llvm::alignTo(size, alignment) + alignment;
  if (size > arenaSize || taken > size_t(std::end(arena) - start)) {
    std::fprintf(stderr, "the kernel allocates over %zu MB\n", arenaSize >> 20);
    std::abort();
  }
  liveBlocks().emplace(start, start + taken);
  return std::memset(start, fillPattern, taken);
}

void kernelFree(void *pointer) {
  liveBlocks().erase(static_cast<char *>(pointer));
}

void resetKernelMemory() { liveBlocks().clear(); }

} // namespace misfold
