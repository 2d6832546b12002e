//===- Thread.h - The state of one emulated GPU thread --------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H
#define MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H

#include "backends/devices/ptx/Memory.h"

namespace misfold::ptx {

/// The operands that the lanes of a warp contribute to a warp-wide instruction,
/// such as `shfl` or `vote`.
struct Lanes {
  /// One bit for each lane that takes part.
  uint32_t mask = 0;
  std::array<uint64_t, warpSize> values{};
};

class Thread {
public:
  enum State : uint8_t { Running, Paused, AtBarrier, AtWarpSync, Exited };

  Thread(const Program &program, Memory &memory, uint64_t *frame,
         uint16_t number)
      : program(program), memory(memory), frame(frame), number(number) {}

  /// The slot of operand `n`. Bits above the operand's type may hold anything.
  uint64_t &operand(const Instruction &instruction, unsigned n) const {
    return frame[instruction.operands[n]];
  }
  char *frameBytes() const { return reinterpret_cast<char *>(frame); }
  unsigned lane() const { return number % warpSize; }

  const Program &program;
  Memory &memory;
  uint64_t *frame;
  /// The thread's linear index within its block.
  uint16_t number;

  State state = Running;
  const Instruction *next = nullptr;
  /// The call stack: each `call` instruction that has not yet returned.
  std::vector<const Instruction *> calls;

  /// What the thread is waiting for, in the states AtBarrier and AtWarpSync.
  struct Wait {
    /// The barrier number for AtBarrier, or the member mask for AtWarpSync.
    uint32_t key = 0;
    /// For AtWarpSync: this lane's contribution, and the function that
    /// completes the instruction once all lanes have contributed.
    uint64_t value = 0;
    void (*finish)(Thread &, const Instruction &, const Lanes &) = nullptr;
    /// For AtBarrier: whether all threads must wait at the same instruction.
    bool isAligned = false;
  } wait;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H
