//===- Program.h - Decoded PTX --------------------------------------------===//
//
// All that a thread keeps is in its frame: registers, constants, parameters and
// local memory. So every operand is a position in the frame. Each function has
// its own part of it, which is why there is no recursion.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_PROGRAM_H
#define MISFOLD_BACKENDS_DEVICES_PTX_PROGRAM_H

#include "backends/devices/Device.h"
#include "ir/values/Float.h"

#include <vector>

namespace misfold::ptx {

/// The position of a 64-bit word in a frame.
using Slot = uint32_t;

/// The slots that every frame starts with. A Dim3 takes three.
namespace slots {
enum : uint8_t {
  /// Written, and never read.
  Sink,
  True,
  Carry,
  Lane,
  Warp,
  Thread,
  Block = Thread + 3,
  BlockSize = Block + 3,
  GridSize = BlockSize + 3,
  Count = GridSize + 3,
};
} // namespace slots

inline constexpr unsigned warpSize = 32;
/// What a value is where the ISA leaves it undefined.
inline constexpr uint64_t undefinedBits = 0x5a5a5a5a5a5a5a5a;

struct Type {
  enum Kind : uint8_t { Predicate, Bits, Unsigned, Signed, Float, BFloat };

  Kind kind = Bits;
  /// Of one lane.
  uint8_t width = 64;
  /// 2 for `.f16x2` and `.bf16x2`.
  uint8_t lanes = 1;

  bool operator==(const Type &) const = default;
  bool isFloat() const { return kind >= Float; }
  unsigned byteSize() const { return width * lanes / 8; }

  /// A register's `bits` as a value of this type, extended to 64 bits.
  uint64_t extend(uint64_t bits) const {
    int unused = 64 - width * lanes;
    return kind == Signed ? uint64_t(int64_t(bits << unused) >> unused)
                          : bits << unused >> unused;
  }
  /// The same as a number.
  __int128 number(uint64_t bits) const {
    return kind == Signed ? __int128(int64_t(extend(bits))) : extend(bits);
  }
};

inline constexpr Type predicate{Type::Predicate, 1}, u32{Type::Unsigned, 32};
inline constexpr Type f32{Type::Float, 32}, f64{Type::Float, 64};

/// `.const` is kept as Global.
enum class Space : uint8_t { Generic, Global, Shared, Local, Parameter };

/// The generic address at which `space` starts. No host address is as high.
inline uint64_t windowOf(Space space) {
  return space > Space::Global ? uint64_t(space) << 57 : 0;
}

class Thread;
struct Instruction;
using Handler = void (*)(Thread &, const Instruction &);

struct Instruction {
  Handler execute = nullptr;
  /// It is executed if this predicate has the value `guardValue`.
  Slot guard = slots::True;
  bool guardValue = true;

  /// In the order written, with those in braces or around a `|` in line.
  std::array<Slot, 6> operands{};
  uint8_t operandCount = 0;
  /// The constant part of an address.
  int64_t offset = 0;

  /// Of the sources, and of the result.
  Type type, resultType;
  Space space = Space::Generic;
  Rounding rounding = Rounding::Nearest;
  /// `.ftz`; `.sat` or `.clamp`; and `.relu`.
  bool flushes = false, saturates = false, rectifies = false;
  /// The predicate operand has a `!`.
  bool negates = false;
  /// What else the modifiers said, in a code of the handler's own.
  uint8_t mode = 0, secondMode = 0;

  uint32_t line = 0;
};

/// A stretch of a state space.
struct Extent {
  uint64_t start = 0;
  uint64_t size = 0;
};

struct Function {
  std::string name;
  bool isKernel = false;
  /// The position of its first instruction.
  size_t start = 0;
  std::vector<Extent> parameters, results;
  /// The most threads in a block, by `.maxntid` or `.reqntid`.
  uint64_t maxThreads = UINT64_MAX;
};

struct Call {
  std::string calleeName;
  /// Null for `__assertfail`, which the device itself provides.
  const Function *callee = nullptr;
  std::vector<Extent> arguments, results;
};

struct Program {
  std::string source;
  std::vector<Instruction> instructions;
  std::map<std::string, Function> functions;
  std::vector<Call> calls;
  /// What each thread's frame starts as.
  std::vector<uint64_t> frame;

  /// The variables. A local one, like a parameter, is at its offset in the
  /// frame, and a global one at its address in `globalBytes`.
  std::vector<Extent> globals, shared, locals;
  std::vector<std::unique_ptr<char[]>> globalBytes;
  /// Where `.extern .shared` arrays start, past all the others.
  static constexpr uint64_t dynamicSharedStart = 1 << 20;

  /// An atomic on bytes is done by a compare-and-swap of the whole word, so a
  /// program that has one may read past a buffer to the end of its last word.
  bool hasWordAtomics = false;

  /// "line 12, `st.b32 [%rd1], %r1`"
  std::string describeLine(uint32_t line) const;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_PROGRAM_H
