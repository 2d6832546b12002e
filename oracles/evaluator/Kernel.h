//===- Kernel.h - The memory and the grid of a Triton kernel --------------===//
//
// The programs of a grid run in any order, and the threads of one program hold
// its tensors in a way that the IR does not say. So what depends on the order
// of two accesses is a race between programs, and is open within one.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_KERNEL_H
#define MISFOLD_ORACLES_EVALUATOR_KERNEL_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

class Kernel {
public:
  /// A pointer is a buffer's number in its high bits, plus an offset in bytes.
  static constexpr ElementType pointerType = ElementType::integer(64);

  /// Returns a pointer to the start of the 1-D `buffer`.
  Element addBuffer(const Array &buffer);

  /// Of an element of `type`, at `point` of a tile.
  Element load(Machine &m, const Element &pointer, ElementType type,
               Indices point);
  void store(Machine &m, const Element &pointer, ElementType type,
             Indices point, const Element &value);
  /// Orders all that this program has done before all that it does next.
  void passBarrier() { ++epoch; }

  /// How many elements of the buffer of this number the accesses reach, and
  /// whether any is a store.
  int64_t extentOf(size_t buffer) const { return buffers[buffer].extent; }
  bool isWritten(size_t buffer) const { return buffers[buffer].isWritten; }

  std::array<int64_t, 3> grid = {1, 1, 1}, program = {0, 0, 0};

private:
  struct Memory {
    Array array;
    int64_t extent = 0;
    bool isWritten = false;
  };
  struct Write {
    std::array<int64_t, 3> program;
    int64_t epoch;
  };

  struct Reads {
    /// The first that has loaded it.
    std::array<int64_t, 3> program;
    /// That of the last load; and the point of all loads in it, if they have
    /// one.
    int64_t epoch;
    std::optional<Shape> point;
  };

  std::pair<Memory *, int64_t> resolve(Machine &m, const Element &pointer,
                                       ElementType type);

  std::vector<Memory> buffers;
  /// By address: the last store, and the loads.
  llvm::DenseMap<uint64_t, Write> writes;
  llvm::DenseMap<uint64_t, Reads> readers;
  int64_t epoch = 0;
};

Kernel &kernelOf(Machine &m);

/// triton-shared appends these to a kernel's arguments: the sizes of the grid,
/// and then the program's place in it.
inline constexpr unsigned gridArguments = 6;

/// Runs `function` once for each program of `grid`. The outputs are the buffers
/// of its pointers or memrefs; with bounds, only those that it writes.
Outcome launch(Machine &m, mlir::FunctionOpInterface function,
               const Tensors &arguments, const std::array<int64_t, 3> &grid);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_KERNEL_H
