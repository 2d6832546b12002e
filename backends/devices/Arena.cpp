//===- Arena.cpp - A bump allocator for compiled code ---------------------===//

#include "backends/devices/Arena.h"

#include <cstring>

namespace misfold {

/// Rounds `size` up to the alignment and adds one more unit of it, so that a
/// small overrun does not land in the next block.
static size_t withGap(size_t size) {
  return (size + 2 * Arena::alignment - 1) & ~(Arena::alignment - 1);
}

/// Only this many live blocks get a wide gap; more would exhaust the arena.
static constexpr size_t maxWideGaps = 1024;

void *Arena::allocate(size_t size) {
  char *free = memory.data();
  if (!live.empty())
    free = live.rbegin()->first + withGap(live.rbegin()->second);
  size_t skipped = live.size() < maxWideGaps ? wideGap : 0;
  size_t left = memory.size() - (free - memory.data());
  if (size > left || skipped + withGap(size) > left)
    return nullptr;
  std::memset(free, fillPattern, skipped + withGap(size));
  return live.emplace(free + skipped, size).first->first;
}

std::span<char> hostMemory() {
  alignas(Arena::alignment) static char memory[size_t(1) << 30];
  return memory;
}

} // namespace misfold
