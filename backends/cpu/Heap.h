//===- Heap.h - Memory that notices when it is misused --------------------===//
//
// A block gets a room of its own between pages that may not be touched, and
// lies against one of them; at its other end is a red zone. A freed room may
// not be touched either. So the code under test needs no instrumenting, and a
// block costs no system call unless it is freed. Blocks that are too large or
// too many for that get red zones only.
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
    /// Whether the page lies at the end of a block, or at its start.
    bool guardsEnd;
    /// What new memory and the red zones hold.
    unsigned char fill;
  };

  GuardedHeap();
  GuardedHeap(const GuardedHeap &) = delete;
  ~GuardedHeap();

  /// Forgets all blocks and faults.
  void reset(Layout next);

  /// Null if there is no memory left. A block is aligned only as far as its
  /// size or `alignment` say, so that no slack hides an overrun.
  void *allocate(size_t size, size_t alignment = 1);
  void release(void *pointer);
  size_t capacity() const { return overflow.capacity(); }

  /// The blocks so far are the program's arguments.
  void endArguments() { arguments = rooms.size(); }

  /// Notes that `address` may not be touched, and lets the program go on to its
  /// end. False if the address is not this heap's, or there is no end in sight.
  bool tolerate(char *address, std::string_view access);

  /// The first thing that the program has done wrong.
  const std::optional<Failure> &fault() const { return firstFault; }
  /// Looks for writes in the red zones.
  void inspect();

private:
  struct Block {
    char *start;
    size_t size;
    /// The parts of its red zones that it has.
    size_t before, after;
    bool isFreed = false;
  };

  char *roomAt(size_t number) const;
  Block *roomNear(const char *address);
  std::string describe(const Block &block) const;
  void note(std::string reason, std::string_view sort);
  void noteOutside(const Block &block, const char *address,
                   std::string_view access);
  void inspect(const Block &block);

  char *reservation;
  /// The rooms that have been made accessible.
  size_t opened = 0;
  std::vector<Block> rooms;
  size_t arguments = 0;
  Arena overflow{hostMemory()};
  std::map<char *, Block> overflowed;
  Layout layout{};
  unsigned tolerated = 0;
  std::optional<Failure> firstFault;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_HEAP_H
