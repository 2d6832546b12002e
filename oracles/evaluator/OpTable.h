//===- OpTable.h - Maps each op name to its implementation ----------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_OPTABLE_H
#define MISFOLD_ORACLES_EVALUATOR_OPTABLE_H

#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/numerics/FloatArithmetic.h"

#include "llvm/ADT/StringSet.h"

namespace misfold {

/// What an elementwise op needs in order to compute one element of a result.
struct Scalars {
  Machine &machine;
  Operation *op;
  /// The operands' elements at that position.
  ArrayRef<Element> in;
  /// The element types of the first operand and of the result being computed.
  ElementType type, resultType;
  unsigned resultNumber;
  /// Arithmetic in `resultType`, with the op's fastmath flags.
  const FloatArithmetic &real;

  /// Integer operand `i`, read as signed (s) or unsigned (u). 128 bits are
  /// enough for every sum and every signed product.
  __int128 s(unsigned i) const { return in[i].asSigned(type); }
  __int128 u(unsigned i) const { return in[i].asUnsigned(); }
  /// `value` truncated to the result type.
  Element wrap(__int128 value) const {
    return Element::integer(resultType, uint64_t(value));
  }
};

using ScalarFunction = std::function<Element(const Scalars &)>;

/// If any operand is poison, uninitialised or unknown, returns the first of
/// those states that occurs, as the result of an op on them. Returns nothing if
/// all operands are exact or bounded.
std::optional<Element> propagateUnknown(ArrayRef<Element> operands);

/// An op's implementation. It reads the op's operands from the Machine, and
/// sets its results there.
struct Semantics {
  std::function<void(Machine &, Operation *)> run;
  /// For an elementwise op, what it does to one element.
  ScalarFunction scalar;
};

/// All the ops that the evaluator supports. The files in dialects/ fill it
/// through the add...Ops() functions below.
class OpTable {
public:
  static const OpTable &get();

  const Semantics *lookup(Operation *op) const;
  const Semantics *lookup(StringRef name) const {
    auto found = ops.find(name);
    return found == ops.end() ? nullptr : &found->second;
  }
  /// Whether `name` is a terminator that only yields its operands to the
  /// parent.
  bool leavesRegion(StringRef name) const { return yields.contains(name); }

  void add(StringRef name, void (*run)(Machine &, Operation *),
           const ScalarFunction &scalar = nullptr) {
    ops[name] = {run, scalar};
  }
  template <typename Op>
  void add(void (*run)(Machine &, Op)) {
    ops[Op::getOperationName()] = {
        [run](Machine &machine, Operation *op) { run(machine, cast<Op>(op)); }};
  }
  /// Adds an op that is defined on scalars, and applies to vectors and tensors
  /// element by element. If an operand is unknown, uninitialised or poison, so
  /// is the result, and `function` is not called.
  void elementwise(StringRef name, const ScalarFunction &function);
  /// Like elementwise(), but `function` is called whatever the operands'
  /// states.
  void elementwiseOnAnyState(StringRef name, const ScalarFunction &function);
  /// Gives `name` the implementation of `known`, which must be added already.
  void alias(StringRef name, StringRef known) { ops[name] = ops.lookup(known); }
  /// Adds a terminator that only yields its operands to the parent op.
  void yield(StringRef name) { yields.insert(name); }

private:
  llvm::StringMap<Semantics> ops;
  llvm::StringSet<> yields;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_OPTABLE_H
