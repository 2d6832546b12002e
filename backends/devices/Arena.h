//===- Arena.h - A bump allocator for compiled code -----------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_ARENA_H
#define MISFOLD_BACKENDS_DEVICES_ARENA_H

#include <cstddef>
#include <map>
#include <span>

namespace misfold {

/// Replaces `malloc` for compiled programs. The lowering pipelines insert no
/// deallocations, so blocks come from one fixed range that is reset between
/// runs. Each new block follows the last live one. New memory is filled with a
/// fixed pattern, so that reading it uninitialised gives a repeatable wrong
/// value.
class Arena {
public:
  static constexpr size_t alignment = 64;
  /// The byte that glibc fills new memory with under MALLOC_PERTURB_=165.
  /// Reproducers set that variable, so they see the same uninitialised values.
  static constexpr int fillPattern = 0x5a;

  /// Leaves `wideGap` extra bytes before each of the first 1,024 live blocks,
  /// so that an access far out of bounds does not land in another block.
  explicit Arena(std::span<char> memory, size_t wideGap = 0)
      : memory(memory), wideGap(wideGap) {}

  /// Returns null if the arena is full.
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

/// A static 1 GB buffer to build an Arena on. All callers get the same buffer,
/// so only one program may run in it at a time.
std::span<char> hostMemory();

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_ARENA_H
