//===- Symbols.h - The names in scope, and their places -------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_SYMBOLS_H
#define MISFOLD_BACKENDS_DEVICES_PTX_SYMBOLS_H

#include "backends/devices/ptx/Program.h"

#include <optional>
#include <unordered_map>

namespace misfold::ptx {

struct Symbol {
  /// The register itself, or the constant that is the variable's address.
  Slot slot = slots::Sink;
  /// Generic for a register.
  Space space = Space::Generic;
  Extent extent;
};

/// Lays out a program's frame and variables as the parser meets them. The names
/// must outlive it.
class Symbols {
public:
  explicit Symbols(Program &program);

  void enterScope() { scopes.emplace_back(); }
  void leaveScope() { scopes.pop_back(); }

  Slot newSlot(uint64_t value = undefinedBits);
  Slot constant(uint64_t value);

  void declareRegister(std::string_view name);
  /// `%r<count>`. Each gets its slot when it is first used.
  void declareRegisters(std::string_view prefix, uint64_t count);
  /// A global starts as `bytes` and then zeros. A shared variable without a
  /// size is the launch's dynamic memory.
  Extent declareVariable(std::string_view name, Space space, uint64_t size,
                         uint64_t alignment, std::string_view bytes);

  std::optional<Symbol> find(std::string_view name);

private:
  Extent place(Space space, uint64_t size, uint64_t alignment,
               std::string_view bytes);

  struct Scope {
    std::unordered_map<std::string_view, Symbol> symbols;
    std::unordered_map<std::string_view, uint64_t> registerCounts;
  };

  Program &program;
  std::vector<Scope> scopes;
  std::unordered_map<uint64_t, Slot> constants;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_SYMBOLS_H
