//===- Matrix.cpp - The PTX instructions ldmatrix and stmatrix ------------===//
//
// A whole warp loads or stores 1, 2 or 4 matrices of 8x8 16-bit elements. For
// each matrix, eight lanes each supply the address of one row, and every lane
// holds two of the elements in a register.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/ptx/Statement.h"
#include "backends/devices/ptx/Thread.h"

namespace misfold::ptx {

/// Loads or stores this thread's two elements of each matrix. `lanes` holds the
/// row addresses, and `instruction.mode` is set for `.trans`.
template <bool isStore>
static void moveFragments(Thread &thread, const Instruction &instruction,
                          const Lanes &lanes) {
  unsigned row = thread.lane() / 4, column = thread.lane() % 4 * 2;
  for (unsigned matrix = 0; matrix + 1 < instruction.operandCount; ++matrix) {
    auto *pair = reinterpret_cast<char *>(
        &thread.operand(instruction, matrix + isStore));
    for (size_t half = 0; half < 2; ++half) {
      size_t i = instruction.mode ? column + half : row;
      size_t j = instruction.mode ? row : column + half;
      uint64_t start =
          lanes.values[size_t(8) * matrix + i] + instruction.offset;
      if (start % 16 != 0)
        throw Fault(Fault::Trap, "a row of a matrix is misaligned",
                    topics::misaligned);
      if (isStore)
        thread.memory.store(thread, instruction, start + 2 * j,
                            {pair + 2 * half, 2}, /*isAtomic=*/false);
      else
        thread.memory.load(thread, instruction, start + 2 * j,
                           {pair + 2 * half, 2});
    }
  }
}

template <bool isStore>
static Handler decodeMatrixAccess(Statement &s) {
  s.require(s.take("sync") && s.take("aligned") && s.take("m8n8") &&
            s.take("b16"));
  std::string data =
      "{" + std::string(size_t(1) << s.takeOne({"x1", "x2", "x4"}), 'v') + "}";
  s.expect(isStore ? "a," + data : data + ",a");
  s.instruction.mode = s.take("trans");
  s.instruction.space = s.takeSpace();
  return [](Thread &thread, const Instruction &instruction) {
    unsigned address = isStore ? 0 : instruction.operandCount - 1;
    thread.state = Thread::AtWarpSync;
    thread.wait = {UINT32_MAX, thread.operand(instruction, address),
                   moveFragments<isStore>};
  };
}

void addMatrixInstructions(InstructionSet &set) {
  set.add("ldmatrix", decodeMatrixAccess<false>);
  set.add("stmatrix", decodeMatrixAccess<true>);
}

} // namespace misfold::ptx
