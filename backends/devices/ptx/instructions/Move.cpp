//===- Move.cpp - PTX moves, loads, stores and atomics --------------------===//

#include "backends/devices/ptx/Floats.h"
#include "backends/devices/ptx/Statement.h"
#include "backends/devices/ptx/Thread.h"
#include "backends/devices/ptx/instructions/Integers.h"

#include <cstring>

namespace misfold::ptx {

/// The Statement::form of a vector operand with `count` elements, such as
/// "{vv}".
static std::string vectorForm(unsigned count) {
  return "{" + std::string(count, 'v') + "}";
}

//===-- mov ---------------------------------------------------------------===//

static void unpack(Thread &thread, const Instruction &instruction) {
  unsigned count = instruction.operandCount - 1;
  uint64_t whole = thread.operand(instruction, count);
  for (unsigned n = 0; n < count; ++n)
    thread.operand(instruction, n) =
        instruction.type.extend(whole >> n * instruction.type.width);
}

static Handler decodeMov(Statement &s) {
  s.takeType();
  s.instruction.movedResults =
      std::ranges::count(s.form.substr(0, s.form.find(',')), 'v');
  if (s.form == "v,v")
    return handlerFor([](IntegerOperands x) { return x[1]; });
  unsigned count = s.instruction.operandCount - 1;
  s.require((count == 2 || count == 4) &&
            s.instruction.type.width >= 8 * count);
  s.instruction.type.width /= count;
  if (s.form == vectorForm(count) + ",v")
    return unpack;
  s.expect("v," + vectorForm(count));
  return handlerFor([](IntegerOperands x) {
    uint64_t whole = 0;
    for (unsigned n = 1; n < x.instruction.operandCount; ++n)
      whole |= x.bits(n) << (n - 1) * x.width();
    return whole;
  });
}

//===-- ld and st ---------------------------------------------------------===//

namespace {
/// The memory ordering of an access, kept in Instruction::secondMode. Weak is a
/// plain access, Strong is volatile, relaxed or atomic, and Fenced is acquire
/// or release.
enum Strength : uint8_t { Weak, Strong, Fenced };
} // namespace

/// Consumes the modifiers common to all memory accesses, for an access of
/// `count` elements, and adjusts the offset for the state space.
static void takeAccess(Statement &s, unsigned count) {
  Instruction &instruction = s.instruction;
  uint64_t size = uint64_t(s.takeType().byteSize()) * count;
  s.require(size > 0);
  instruction.space = s.takeSpace();
  s.takeAny({"cta", "cluster", "gpu", "sys"});
  instruction.secondMode = s.takeAny({"acquire", "release", "acq_rel"}) ? Fenced
                           : s.takeAny({"volatile", "relaxed"})         ? Strong
                                                                        : Weak;
  // Cache hints do not affect results, so consume and ignore them.
  s.takeAny({"weak", "nc"});
  s.takeAny({"ca", "cg", "cs", "cv", "lu", "wb", "wt"});
  s.takeAny({"L1::evict_first", "L1::evict_last", "L1::no_allocate"});
  s.takeAny({"L2::64B", "L2::128B", "L2::256B"});

  const Symbol &base = s.base;
  if (instruction.space == Space::Generic)
    instruction.offset += windowOf(base.space);
  s.require((instruction.space == Space::Parameter) ==
            (base.space == Space::Parameter));
  if (instruction.space == Space::Parameter) {
    s.require(instruction.offset >= 0 &&
              instruction.offset + size <= base.extent.size);
    instruction.offset += base.extent.start;
  }
}

/// Yields after a volatile or atomic access. The thread may be spinning on a
/// flag, and would loop forever unless other threads get to run.
static void finishAccess(Thread &thread, const Instruction &instruction) {
  if (instruction.secondMode == Weak)
    return;
  thread.state = Thread::Paused;
  thread.memory.hasFences |= instruction.secondMode == Fenced;
}

/// A buffer for the largest access: four 64-bit elements.
using Bytes = std::array<char, 32>;

static void load(Thread &thread, const Instruction &instruction) {
  size_t count = instruction.operandCount - 1;
  size_t size = instruction.type.byteSize();
  Bytes bytes{};
  thread.memory.load(thread, instruction,
                     thread.operand(instruction, count) + instruction.offset,
                     {bytes.data(), count * size});
  for (size_t n = 0; n < count; ++n) {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[n * size], sizeof(bits));
    thread.operand(instruction, n) = instruction.type.extend(bits);
  }
  finishAccess(thread, instruction);
}

static void store(Thread &thread, const Instruction &instruction) {
  size_t count = instruction.operandCount - 1;
  size_t size = instruction.type.byteSize();
  Bytes bytes{};
  for (size_t n = 0; n < count; ++n)
    std::memcpy(&bytes[n * size], &thread.operand(instruction, n + 1), 8);
  thread.memory.store(
      thread, instruction, thread.operand(instruction, 0) + instruction.offset,
      {bytes.data(), count * size}, instruction.secondMode != Weak);
  finishAccess(thread, instruction);
}

template <bool isStore>
static Handler decodeAccess(Statement &s) {
  unsigned count = s.take("v2") ? 2 : s.take("v4") ? 4 : 1;
  bool isBare = count == 1 && s.form.find('{') == std::string::npos;
  std::string data = isBare ? "v" : vectorForm(count);
  s.expect(isStore ? "a," + data : data + ",a");
  takeAccess(s, count);
  s.instruction.isGlobalStore = isStore && s.instruction.space == Space::Global;
  return isStore ? store : load;
}

//===-- atom and red ------------------------------------------------------===//

namespace {
enum Update : uint8_t { Add, Min, Max, And, Or, Xor, Inc, Dec, Exch, Cas };
} // namespace

static uint64_t addFloats(const Instruction &instruction, uint64_t a,
                          uint64_t b) {
  Type type = instruction.type;
  uint64_t result = 0;
  for (int shift = 0; shift < type.lanes * type.width; shift += type.width) {
    double sum = readFloat(type, a >> shift, instruction.flushes) +
                 readFloat(type, b >> shift, instruction.flushes);
    result |= writeFloat(instruction, roundTo(formatOf(type), sum)) << shift;
  }
  return result;
}

static __int128 update(IntegerOperands x, __int128 old) {
  switch (Update(x.instruction.mode)) {
  case Add:
    return x.instruction.type.isFloat()
               ? addFloats(x.instruction, uint64_t(old), uint64_t(x[2]))
               : old + x[2];
  case Min:
    return std::min(old, x[2]);
  case Max:
    return std::max(old, x[2]);
  case And:
    return old & x[2];
  case Or:
    return old | x[2];
  case Xor:
    return old ^ x[2];
  case Inc:
    return old >= x[2] ? 0 : old + 1;
  case Dec:
    return old == 0 || old > x[2] ? x[2] : old - 1;
  case Exch:
    return x[2];
  case Cas:
    return old == x[2] ? x[3] : old;
  }
  return old;
}

/// Updates one element. The operands are the result, the address and the
/// sources.
static void updateAtomically(Thread &thread, Instruction instruction) {
  uint64_t address = thread.operand(instruction, 1) + instruction.offset;
  // An atomic f32 add flushes subnormals in global memory, but not in shared.
  instruction.flushes =
      instruction.type == f32 &&
      Memory::resolve(instruction.space, address) == Space::Global;
  uint64_t bits = 0;
  std::span bytes(reinterpret_cast<char *>(&bits), instruction.type.byteSize());
  thread.memory.load(thread, instruction, address, bytes);
  __int128 old = instruction.type.number(bits);
  bits = uint64_t(update({thread, instruction}, old));
  thread.memory.store(thread, instruction, address, bytes, /*isAtomic=*/true);
  thread.operand(instruction, 0) = uint64_t(old);
  finishAccess(thread, instruction);
}

/// Each element of a vector is updated on its own. The operands are the
/// results, the address and the sources.
static void updateVector(Thread &thread, const Instruction &instruction) {
  const std::vector<Slot> &all = instruction.longOperands;
  size_t count = all.size() / 2;
  Instruction part = instruction;
  for (size_t n = 0; n < count; ++n, part.offset += part.type.byteSize()) {
    part.operands = {all[n], all[count], all[count + 1 + n]};
    updateAtomically(thread, part);
  }
}

/// `red` is an `atom` without a result.
template <bool hasResult>
static Handler decodeAtom(Statement &s) {
  Instruction &instruction = s.instruction;
  instruction.mode = s.takeOne(
      {"add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"});
  unsigned count = s.take("v2") ? 2 : s.take("v4") ? 4 : s.take("v8") ? 8 : 1;
  std::string data = count == 1 ? "v" : vectorForm(count);
  s.expect((hasResult ? data + ",a," : "a,") + data +
           (instruction.mode == Cas ? ",v" : ""));
  takeAccess(s, count);
  s.take("noftz");
  s.require(!instruction.type.isFloat() || instruction.mode == Add);
  instruction.secondMode = std::max<uint8_t>(instruction.secondMode, Strong);
  if (count == 1) {
    if (!hasResult)
      s.insertSink(0);
    return [](Thread &thread, const Instruction &decoded) {
      updateAtomically(thread, decoded);
    };
  }
  s.takeOperandLists();
  std::vector<Slot> &all = instruction.longOperands;
  all.insert(all.begin(), hasResult ? 0 : count, slots::Sink);
  return updateVector;
}

void addMoveInstructions(InstructionSet &set) {
  set.add("mov", decodeMov);
  set.add("ld", decodeAccess<false>);
  set.add("ldu", decodeAccess<false>);
  set.add("st", decodeAccess<true>);
  set.add("atom", decodeAtom<true>);
  set.add("red", decodeAtom<false>);
}

} // namespace misfold::ptx
