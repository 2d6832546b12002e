//===- Heap.h - A heap that detects invalid accesses and frees ------------===//
//
// Each block gets its own 64 KB slot of address space, between inaccessible
// guard regions. The block is placed against one end of the slot, so an overrun
// on that side faults. On the other side is a red zone: bytes with a known
// pattern, checked later for writes. Freeing a block makes its slot
// inaccessible, which catches a use after free.
//
// This needs no instrumentation of the code under test, and since slots are
// reused between runs, a block costs no system call unless it is freed. Blocks
// that do not fit in a slot, or that come after the slots run out, are taken
// from a fallback arena and get only red zones.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_CPU_HEAP_H
#define MISFOLD_BACKENDS_CPU_HEAP_H

#include "backends/devices/Arena.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

class GuardedHeap {
public:
  /// How memory is laid out for one run.
  struct Layout {
    /// Whether the end of each block touches a guard page. If false, the start
    /// does.
    bool guardsEnd;
    /// The byte that new blocks and red zones are filled with.
    unsigned char fill;
  };

  GuardedHeap();
  GuardedHeap(const GuardedHeap &) = delete;
  ~GuardedHeap();

  /// Starts a new run with the layout `next`, dropping all blocks and faults.
  void reset(Layout next);

  /// Returns null if the heap is full. The block is placed as close to the
  /// guard page as `alignment` allows, since any slack would hide a small
  /// overrun.
  void *allocate(size_t size, size_t alignment = 1);
  void release(void *pointer);
  size_t capacity() const { return fallbackArena.capacity(); }

  /// Marks all blocks allocated so far as the program's arguments, so that
  /// fault messages can tell them from the program's own allocations.
  void endArguments() { argumentCount = slots.size(); }

  /// Records a segmentation fault at `address` and unprotects its page, so that
  /// the program can run to its end. `access` is the verb for the message, such
  /// as "reads". Returns false if the program cannot resume: the address is
  /// outside this heap, or the run has faulted too many times.
  bool handleFault(char *address, std::string_view access);

  /// The first invalid access or free since reset(), if any.
  const std::optional<Failure> &fault() const { return firstFault; }
  /// Records a fault if the red zone of any live block has been overwritten.
  void checkRedZones();

private:
  struct Block {
    char *start;
    size_t size;
    /// The sizes in bytes of the red zones. On the side of the guard page there
    /// is little or no red zone.
    size_t redZoneBefore, redZoneAfter;
    bool isFreed = false;
  };

  char *slotAddress(size_t number) const;
  Block *nearestBlock(const char *address);
  std::string describe(const Block &block) const;
  void recordFault(std::string reason, std::string_view category);
  void recordOutOfBounds(const Block &block, const char *address,
                         std::string_view access);
  void checkRedZones(const Block &block);

  /// The address range of all slots and the guard regions between them.
  char *reservation;
  /// How many slots, counted from the first, have been made readable and
  /// writable.
  size_t accessibleSlots = 0;
  std::vector<Block> slots;
  size_t argumentCount = 0;
  Arena fallbackArena{hostMemory()};
  std::map<char *, Block> fallbackBlocks;
  Layout layout{};
  unsigned handledFaults = 0;
  std::optional<Failure> firstFault;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_HEAP_H
