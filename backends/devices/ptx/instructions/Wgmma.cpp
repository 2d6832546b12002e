//===- Wgmma.cpp - The PTX instruction wgmma, and its fence and waits -----===//
//
// The four warps of a warpgroup multiply 16 rows of A each by all of B. They
// exchange nothing, so the emulator runs each warp on its own. B is in shared
// memory, where a descriptor gives its layout. A is there too, or in registers.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/ptx/Matrix.h"

#include <cstring>

namespace misfold::ptx {

static constexpr unsigned warpRows = 16, warpgroupSize = 4;
/// Shared memory is laid out and swizzled in chunks of this many bytes.
static constexpr unsigned chunkBytes = 16;

namespace {
/// A matrix descriptor. The matrix is made of atoms of eight lines, which run
/// along its major dimension, and are one chunk long unless they are swizzled.
class Descriptor {
public:
  explicit Descriptor(uint64_t bits)
      : start(field(bits, 0)), leadingOffset(field(bits, 16)),
        strideOffset(field(bits, 32)), baseOffset(bits >> 49 & 7),
        lineChunks(std::array{1U, 8U, 4U, 2U}[bits >> 62]) {}

  /// The address of chunk number `chunk` of a `line`. A line runs along k if
  /// `isKMajor`, and along m or n otherwise.
  uint32_t address(unsigned line, unsigned chunk, bool isKMajor) const {
    // The two offsets change places for an unswizzled, transposed matrix.
    bool isSwapped = !isKMajor && lineChunks == 1;
    uint32_t plain =
        start + (line % 8 * lineChunks + chunk % lineChunks) * chunkBytes +
        line / 8 * (isSwapped ? leadingOffset : strideOffset) +
        chunk / lineChunks * (isSwapped ? strideOffset : leadingOffset);
    return plain ^ (plain / 128 - baseOffset) % lineChunks * chunkBytes;
  }

private:
  static uint32_t field(uint64_t bits, unsigned position) {
    return (bits >> position & 0x3fff) * chunkBytes;
  }

  uint32_t start, leadingOffset, strideOffset, baseOffset, lineChunks;
};

/// The operands after the matrices, as indices into MatrixOperands::scalars.
/// The decoder fills in those that the instruction lacks.
enum Scalar : uint8_t {
  DescriptorOfA,
  DescriptorOfB,
  KeepsD,
  ScaleOfA,
  ScaleOfB,
  TransposesA,
  TransposesB,
};
} // namespace

/// Reads `count` rows of A, or columns of B, from number `first` on. Calls
/// `take` with the number of the row or column, k, and the element.
template <typename Take>
static void readShared(Thread &thread, const Instruction &instruction,
                       Descriptor descriptor, bool isKMajor, Type type,
                       unsigned first, unsigned count, Take take) {
  unsigned size = type.byteSize(), packed = chunkBytes / size;
  unsigned depth = instruction.matrices->shape.k;
  for (unsigned outer = 0; outer < count; outer += isKMajor ? 1 : packed)
    for (unsigned k = 0; k < depth; k += isKMajor ? packed : 1) {
      uint32_t address =
          isKMajor ? descriptor.address(first + outer, k / packed, true)
                   : descriptor.address(k, (first + outer) / packed, false);
      std::array<char, chunkBytes> chunk{};
      thread.products.groups.add(
          thread.memory.startLoad(thread, instruction.line, address, chunk));
      for (unsigned i = 0; i < packed; ++i) {
        uint64_t bits = 0;
        std::memcpy(&bits, &chunk[size_t(i) * size], size);
        take(isKMajor ? outer : outer + i, isKMajor ? k + i : k,
             readElement(type, bits));
      }
    }
}

static void startProduct(Warp warp, const Instruction &instruction) {
  Thread &leader = warp.front();
  Thread::Products &products = leader.products;
  const MatrixOperands &x = *instruction.matrices;
  auto scalar = [&](Scalar which) { return leader.frame[x.scalars[which]]; };
  if (!products.isFenced)
    throw Fault(Fault::Race, "no wgmma.fence comes before the first wgmma",
                topics::missingFence);

  size_t n = x.shape.n, k = x.shape.k;
  Matrix a(warpRows * k), b(k * n);
  if (!x.a.registers.empty())
    a = x.a.gather(warp);
  else
    readShared(leader, instruction, Descriptor(scalar(DescriptorOfA)),
               !scalar(TransposesA), x.a.type,
               leader.number / warpSize % warpgroupSize * warpRows, warpRows,
               [&](size_t row, size_t step, double element) {
                 a[row * k + step] = element;
               });
  int scale = int(scalar(ScaleOfA) * scalar(ScaleOfB));
  readShared(leader, instruction, Descriptor(scalar(DescriptorOfB)),
             !scalar(TransposesB), x.b.type, 0, n,
             [&](size_t column, size_t step, double element) {
               b[step * n + column] = scale * element;
             });
  Matrix c = scalar(KeepsD) & 1 ? x.d.gather(warp) : Matrix(warpRows * n, -0.0);
  x.d.scatter(warp, multiplyAdd(warp, instruction, a, b, std::move(c)));

  products.accumulators.resize(leader.program.frame.size());
  for (Slot slot : x.d.registers)
    products.accumulators[slot] = products.groups.openGroup();
}

void checkAccumulators(Thread &thread, const Instruction &instruction) {
  std::vector<uint32_t> &groups = thread.products.accumulators;
  std::span operands(instruction.operands.data(), instruction.operandCount);
  if (!instruction.longOperands.empty())
    operands = instruction.longOperands;
  uint32_t newest = 0;
  for (Slot slot : operands.subspan(instruction.movedResults))
    newest = std::max(newest, groups[slot]);
  // PTX registers are virtual, and a `mov` only gives the accumulator another
  // name.
  for (Slot slot : operands.first(instruction.movedResults))
    groups[slot] = newest;
  if (instruction.movedResults == 0 &&
      !thread.products.groups.isComplete(newest))
    throw Fault(Fault::Race,
                "a race on the accumulator of a wgmma, with no wait for it",
                topics::missingWait);
}

static void waitForProducts(Warp warp, const Instruction &instruction) {
  Thread &leader = warp.front();
  leader.products.groups.wait(leader, leader.memory,
                              leader.operand(instruction, 0));
  // Lane 0 has loaded for all lanes, and they have all waited.
  leader.memory.order.passWarpBarrier(leader.number, UINT32_MAX);
}

static Handler decodeWarpgroupProduct(Statement &s) {
  MatrixShape shape = s.takeShape();
  s.instruction.saturates = s.take("satfinite");
  Type d = s.takeType(), a = s.takeType(), b = s.takeType();
  std::vector<std::vector<Slot>> lists = s.takeOperandLists();
  bool isAInRegisters = s.form.find("},{") != std::string::npos;
  size_t scales = a.isFloat() ? 2 : 0;
  size_t transposes = a.width != 16 ? 0 : isAInRegisters ? 1 : 2;
  s.require(shape.m == warpRows * warpgroupSize && shape.n % 8 == 0 &&
            shape.k * a.width == 256 && a != f64 && canMultiply(a, b, d) &&
            lists.size() == 4 + scales + transposes && !s.instruction.negates);
  shape.m = warpRows;

  MatrixOperands operands{.shape = shape,
                          .d = fragmentOfAccumulator(s, d, shape, lists[0])};
  if (isAInRegisters)
    operands.a = fragmentOfA(s, a, shape, lists[1]);
  operands.a.type = a;
  operands.b.type = b;
  // Integers have no scales, and only 16-bit types can be transposed.
  auto given = lists.begin() + 1;
  for (bool isGiven : {true, true, true, scales > 0, scales > 0})
    operands.scalars.push_back(isGiven ? given++->front() : slots::True);
  for (bool isGiven : {transposes == 2, transposes > 0})
    operands.scalars.push_back(isGiven ? given++->front() : slots::False);
  // Keep D from checkAccumulators(), since a further `wgmma` may accumulate in
  // the same registers without a wait.
  std::erase_if(s.instruction.longOperands, [&](Slot slot) {
    return std::ranges::count(lists[0], slot) > 0;
  });
  s.instruction.matrices =
      std::make_shared<MatrixOperands>(std::move(operands));
  return withWholeWarp<startProduct>;
}

static void fenceProducts(Warp warp, const Instruction &) {
  warp.front().products.isFenced = true;
}

static void commitProducts(Warp warp, const Instruction &) {
  warp.front().products.groups.commit();
}

static Handler decodeWgmma(Statement &s) {
  s.require(s.take("sync") && s.take("aligned"));
  if (s.take("mma_async"))
    return decodeWarpgroupProduct(s);
  if (s.take("wait_group")) {
    s.expect("v");
    return withWholeWarp<waitForProducts>;
  }
  s.expect("");
  return s.takeOne({"fence", "commit_group"}) == 0
             ? withWholeWarp<fenceProducts>
             : withWholeWarp<commitProducts>;
}

void addWgmmaInstructions(InstructionSet &set) {
  set.add("wgmma", decodeWgmma);
}

} // namespace misfold::ptx
