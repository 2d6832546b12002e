//===- Compare.cpp - The PTX instructions setp, testp and selp ------------===//

#include "backends/devices/ptx/Floats.h"
#include "backends/devices/ptx/instructions/Integers.h"

#include <cmath>

namespace misfold::ptx {

namespace {
/// A comparison operator is encoded as the bitmask of the relations that make
/// it true. Combination is setp's optional `.and`, `.or` or `.xor`.
enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
enum Combination : uint8_t { Alone, WithAnd, WithOr, WithXor };
} // namespace

static constexpr std::pair<std::string_view, uint8_t> comparisons[] = {
    {"eq", Equal},
    {"ne", Less | Greater},
    {"lt", Less},
    {"le", Less | Equal},
    {"gt", Greater},
    {"ge", Greater | Equal},
    {"lo", Less},
    {"ls", Less | Equal},
    {"hi", Greater},
    {"hs", Greater | Equal},
    {"equ", Unordered | Equal},
    {"neu", Unordered | Less | Greater},
    {"ltu", Unordered | Less},
    {"leu", Unordered | Less | Equal},
    {"gtu", Unordered | Greater},
    {"geu", Unordered | Greater | Equal},
    {"num", Less | Equal | Greater},
    {"nan", Unordered}};

template <typename Number>
static Relation relate(Number a, Number b) {
  return a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered;
}

/// Executes `setp`. The second result is the comparison of the upper lanes for
/// a packed type such as `.f16x2`, and otherwise the negation of the first.
static void setPredicates(Thread &thread, const Instruction &instruction) {
  Type type = instruction.type;
  uint64_t a = thread.operand(instruction, 2),
           b = thread.operand(instruction, 3);
  auto holds = [&](int shift) -> bool {
    if (!type.isFloat())
      return instruction.mode & relate(type.number(a), type.number(b));
    return instruction.mode &
           relate(readFloat(type, a >> shift, instruction.flushes),
                  readFloat(type, b >> shift, instruction.flushes));
  };
  bool first = holds(0), second = type.lanes == 2 ? holds(16) : !first;
  bool other = bool(thread.operand(instruction, 4) & 1) != instruction.negates;
  auto combine = [&](bool x) {
    switch (instruction.secondMode) {
    case WithAnd:
      return x && other;
    case WithOr:
      return x || other;
    case WithXor:
      return x != other;
    default:
      return x;
    }
  };
  thread.operand(instruction, 0) = combine(first);
  thread.operand(instruction, 1) = combine(second);
}

static Handler decodeSetp(Statement &s) {
  Instruction &instruction = s.instruction;
  s.takeType();
  instruction.flushes = s.take("ftz");
  for (auto [name, relations] : comparisons)
    if (instruction.mode == 0 && s.take(name))
      instruction.mode = relations;
  s.require(instruction.mode != 0);

  s.fillSecondResult();
  if (std::optional<unsigned> combination = s.takeAny({"and", "or", "xor"})) {
    instruction.secondMode = WithAnd + *combination;
    s.expect(instruction.negates ? "v|v,v,v,!v" : "v|v,v,v,v");
  } else {
    s.expect("v|v,v,v");
  }
  return setPredicates;
}

static Handler decodeTestp(Statement &s) {
  s.instruction.mode = s.takeOne(
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  return simpleDecoder(1, [](IntegerOperands x) {
    Type type = x.instruction.type;
    double value = readFloat(type, x.bits(1), false);
    // For `testp`, zero counts as a normal number.
    bool isSubnormal = value != 0 && readFloat(type, x.bits(1), true) == 0;
    return std::array{std::isfinite(value),
                      std::isinf(value),
                      !std::isnan(value),
                      std::isnan(value),
                      std::isfinite(value) && !isSubnormal,
                      isSubnormal}[x.instruction.mode];
  })(s);
}

void addCompareInstructions(InstructionSet &set) {
  set.add("setp", decodeSetp);
  set.addFloat("testp", decodeTestp);
  set.add("selp", simpleDecoder(3, [](IntegerOperands x) {
            return x[x.as(predicate, 3) ? 1 : 2];
          }));
}

} // namespace misfold::ptx
