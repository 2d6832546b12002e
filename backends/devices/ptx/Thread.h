//===- Thread.h - What an instruction works on ----------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H
#define MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H

#include "backends/devices/ptx/Memory.h"

namespace misfold::ptx {

/// What the lanes of a warp have brought to an instruction that they share.
struct Lanes {
  /// Those that take part.
  uint32_t mask = 0;
  std::array<uint64_t, warpSize> values{};
};

class Thread {
public:
  enum State : uint8_t { Running, Paused, AtBarrier, AtWarpSync, Exited };

  Thread(const Program &program, Memory &memory, uint64_t *frame,
         uint16_t number)
      : program(program), memory(memory), frame(frame), number(number) {}

  /// Operand `n`, with whatever bits its register holds above its type.
  uint64_t &operand(const Instruction &instruction, unsigned n) const {
    return frame[instruction.operands[n]];
  }
  char *frameBytes() const { return reinterpret_cast<char *>(frame); }
  unsigned lane() const { return number % warpSize; }

  const Program &program;
  Memory &memory;
  uint64_t *frame;
  /// Its position in the block.
  uint16_t number;

  State state = Running;
  const Instruction *next = nullptr;
  /// The `call` instructions under way.
  std::vector<const Instruction *> calls;

  /// What it waits for, unless it is running.
  struct Wait {
    /// A barrier's number, or a warp's member mask.
    uint32_t key = 0;
    /// What it brings to the warp, and what it does with what all brought.
    uint64_t value = 0;
    void (*finish)(Thread &, const Instruction &, const Lanes &) = nullptr;
    /// All must wait at the same instruction.
    bool isAligned = false;
  } wait;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_THREAD_H
