//===- Memory.h - The memory of one launch --------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_MEMORY_H
#define MISFOLD_BACKENDS_DEVICES_PTX_MEMORY_H

#include "backends/devices/ptx/Races.h"

namespace misfold::ptx {

/// Loads and stores, each checked for its bounds, its alignment and races.
class Memory {
public:
  /// `buffers` are those in use now, and `sharedBytes` is as in Launch.
  Memory(const Program &program, const Arena &buffers, uint32_t sharedBytes);

  /// Gives the next block its shared memory.
  void startBlock();

  /// The space that an `address` of `space`, which may be generic, lies in.
  static Space resolve(Space space, uint64_t address);

  /// `address` is in the space of `instruction`.
  void load(Thread &thread, const Instruction &instruction, uint64_t address,
            std::span<char> bytes);
  /// An atomic store, like a volatile one, races only with plain stores.
  void store(Thread &thread, const Instruction &instruction, uint64_t address,
             std::span<const char> bytes, bool isAtomic);

  /// The text at a global address, as far as its buffer goes.
  std::string text(uint64_t address);

  /// Those of global memory that have been loaded and stored.
  int64_t globalBytes = 0;
  HappensBefore order;
  /// Threads may then be ordered in ways that `order` does not see.
  bool hasFences = false;
  /// As in Launch.
  bool storesCopies = false;

private:
  struct Buffer {
    Extent extent;
    /// Null for local memory, which is in each thread's frame.
    char *bytes = nullptr;
    /// Of each chunk, as far as any has been touched.
    std::vector<History> histories;
  };
  struct Place {
    Space space;
    /// Null where there can be no race.
    Buffer *buffer;
    uint64_t offset;
    char *bytes;
  };

  Buffer *nearest(Space space, uint64_t address);
  Place find(Thread &thread, Space space, uint64_t address, unsigned size,
             bool isPlainStore);
  void note(const Thread &thread, const Instruction &instruction,
            const Place &place, unsigned size, History::Effect effect);

  const Program &program;
  /// Each in order of address.
  std::vector<Buffer> global, shared, local;
  std::vector<std::vector<char>> sharedStorage;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_MEMORY_H
