//===- Races.h - Finding data races ---------------------------------------===//
//
// Two accesses are ordered if they are one thread's, or a barrier that both
// threads passed lies between them. Nothing orders two blocks. It is a race if
// a plain store that changes memory is not ordered with another access to it.
//
// A store of the bytes that are there already counts as a load: MLIR has every
// thread store the result of a reduction. So do atomic and volatile accesses,
// with which threads mean to communicate.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_RACES_H
#define MISFOLD_BACKENDS_DEVICES_PTX_RACES_H

#include "backends/devices/ptx/Program.h"

#include <optional>

namespace misfold::ptx {

struct Access {
  /// Of the HappensBefore; 0 if there has been no access.
  uint32_t time = 0;
  uint32_t line = 0;
  /// Its position in the block.
  uint16_t thread = 0;
};

/// The order of the accesses in one launch, whose blocks run in turn.
class HappensBefore {
public:
  void startBlock();
  void passBarrier() { lastBarrier = ++time; }
  /// `bar.warp.sync` by the lanes in `mask`, of the warp at `firstThread`.
  void passWarpBarrier(unsigned firstThread, uint32_t mask);

  uint32_t now() const { return time; }
  bool isInThisBlock(const Access &access) const {
    return access.time >= blockStart;
  }
  /// Whether `earlier` comes before whatever `thread` does now.
  bool isOrdered(const Access &earlier, unsigned thread) const;

private:
  uint32_t time = 0, blockStart = 0, lastBarrier = 0;
  /// For each thread, the time before which each lane of its warp is ordered.
  std::vector<std::array<uint32_t, warpSize>> laneTimes;
};

/// The last accesses to each part of an aligned chunk of memory.
class History {
public:
  static constexpr unsigned chunkSize = 256;

  enum Effect : uint8_t { Load, SameStore, ChangingStore };

  struct Race {
    Access earlier;
    bool isBetweenStores;
  };

  /// Notes an aligned access, and says if it races.
  std::optional<Race> note(const HappensBefore &order, unsigned offset,
                           unsigned size, Effect effect, const Access &access);

private:
  struct Cell {
    Access store;
    /// Two, so that one is always another thread's, if any was.
    std::array<Access, 2> loads;
  };

  std::vector<Cell> cells;
  /// When a thread last stored, at an offset, what another had stored already.
  /// Whichever store comes last, it may then load that.
  std::map<std::pair<uint16_t, unsigned>, Access> repeats;
  /// A cell covers 2^scale bytes: as many as the smallest access so far.
  int scale = 0;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_RACES_H
