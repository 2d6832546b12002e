//===- Arena.cpp - The memory that compiled code uses ---------------------===//

#include "devices/Arena.h"

#include <cstring>

namespace misfold {

/// The gap keeps a small overrun from landing in the next block.
static size_t withGap(size_t size) {
  return (size + 2 * Arena::alignment - 1) & ~(Arena::alignment - 1);
}

void *Arena::allocate(size_t size) {
  char *start = memory.data();
  if (!live.empty())
    start = live.rbegin()->first + withGap(live.rbegin()->second);
  size_t left = memory.size() - (start - memory.data());
  if (size > left || withGap(size) > left)
    return nullptr;
  live.emplace(start, size);
  return std::memset(start, fillPattern, withGap(size));
}

Arena &hostArena() {
  alignas(Arena::alignment) static char memory[size_t(1) << 30];
  static Arena arena(memory);
  return arena;
}

} // namespace misfold
