//===- Statement.h - Decoding one instruction -----------------------------===//
//
// An opcode has a decoder, which takes the modifiers that it knows and returns
// the handler to execute. A modifier that is left over makes the instruction
// unsupported, so that none is silently ignored.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_STATEMENT_H
#define MISFOLD_BACKENDS_DEVICES_PTX_STATEMENT_H

#include "backends/devices/ptx/Symbols.h"

#include <functional>

namespace misfold::ptx {

/// "u32"
std::optional<Type> parseType(std::string_view name);

class Statement {
public:
  /// `name` is the opcode with its modifiers.
  Statement(std::string_view name, uint32_t line);

  std::string_view opcode() const { return name.substr(0, name.find('.')); }

  //===-- For the parser --------------------------------------------------===//

  void addOperand(char letter, Slot slot);
  Instruction decode();

  //===-- For decoders ----------------------------------------------------===//

  bool take(std::string_view modifier);
  /// The position in `options` of one that is there.
  std::optional<unsigned>
  takeAny(std::initializer_list<std::string_view> options);
  unsigned takeOne(std::initializer_list<std::string_view> options);
  /// Makes the next type modifier that of the sources and the result.
  Type takeType();
  /// Takes a state space for the address operand, or else is generic.
  Space takeSpace();

  /// Rejects the instruction unless `condition` holds.
  void require(bool condition) const;
  void expect(std::string_view wanted) const { require(form == wanted); }
  /// A result and `count` sources, all plain.
  void expectSources(unsigned count) const;
  /// Adds a result that is thrown away, as operand `position`.
  void insertSink(unsigned position);
  /// Makes "v,..." into "v|v,..." with a second result that is thrown away.
  void fillSecondResult();

  Instruction instruction;
  /// The operands as written, with `v` for a register or a constant, `a` for an
  /// address and `l` for a label: "{vv},a".
  std::string form;
  /// What the address operand starts from.
  Symbol base;

private:
  std::string_view name;
  std::vector<std::string_view> modifiers;
};

class InstructionSet {
public:
  using Decoder = std::function<Handler(Statement &)>;

  void add(std::string_view opcode, const Decoder &decoder) {
    decoders[opcode] = decoder;
  }
  /// Comes before add()'s, where the instruction's last type is a float.
  void addFloat(std::string_view opcode, const Decoder &decoder) {
    floatDecoders[opcode] = decoder;
  }

  const Decoder *find(std::string_view opcode, bool isFloat) const;

private:
  std::unordered_map<std::string_view, Decoder> decoders, floatDecoders;
};

void addCompareInstructions(InstructionSet &set);
void addControlInstructions(InstructionSet &set);
void addConvertInstructions(InstructionSet &set);
void addFloatInstructions(InstructionSet &set);
void addIntegerInstructions(InstructionSet &set);
void addLogicInstructions(InstructionSet &set);
void addMatrixInstructions(InstructionSet &set);
void addMoveInstructions(InstructionSet &set);
void addSyncInstructions(InstructionSet &set);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_STATEMENT_H
