//===- Arena.h - The memory that compiled code uses -----------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_ARENA_H
#define MISFOLD_BACKENDS_DEVICES_ARENA_H

#include <cstddef>
#include <map>
#include <span>

namespace misfold {

/// Stands in for `malloc`. The lowerings free nothing, so a program's memory
/// comes from one arena, after the last block in use. It is filled with a fixed
/// pattern, so that a read of uninitialised memory gives the same wrong value
/// each time.
class Arena {
public:
  static constexpr size_t alignment = 64;
  /// What glibc fills new memory with under a lit test's MALLOC_PERTURB_=165.
  static constexpr int fillPattern = 0x5a;

  /// The first blocks have `wideGap` bytes more before them than the others.
  explicit Arena(std::span<char> memory, size_t wideGap = 0)
      : memory(memory), wideGap(wideGap) {}

  /// Null if there is no room.
  void *allocate(size_t size);
  void release(void *pointer) { live.erase(static_cast<char *>(pointer)); }
  void releaseAll() { live.clear(); }

  /// The start and the size of each block in use.
  const std::map<char *, size_t> &blocks() const { return live; }
  size_t capacity() const { return memory.size(); }

private:
  std::span<char> memory;
  size_t wideGap;
  std::map<char *, size_t> live;
};

/// Ordinary memory for an arena. Only one program at a time may use it.
std::span<char> hostMemory();

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_ARENA_H
