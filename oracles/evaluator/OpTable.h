//===- OpTable.h - What each op means, by name ----------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_OPTABLE_H
#define MISFOLD_ORACLES_EVALUATOR_OPTABLE_H

#include "oracles/evaluator/FloatArithmetic.h"
#include "oracles/evaluator/Machine.h"

#include "llvm/ADT/StringSet.h"

namespace misfold {

/// The operands of an elementwise op, at one position.
struct Scalars {
  Machine &machine;
  Operation *op;
  ArrayRef<Element> in;
  /// The element types of the first operand and of the result being computed.
  ElementType type, resultType;
  unsigned resultNumber;
  /// Arithmetic in `resultType`, with the op's fastmath flags.
  FloatArithmetic real;

  /// An integer operand, read as signed or unsigned. 128 bits hold every sum
  /// and every signed product.
  __int128 s(unsigned i) const { return in[i].asSigned(type); }
  __int128 u(unsigned i) const { return in[i].asUnsigned(); }
  /// The low bits of `value`, as the result.
  Element wrap(__int128 value) const {
    return Element::integer(resultType, uint64_t(value));
  }
};

using ScalarFunction = std::function<Element(const Scalars &)>;

/// The least informative of `operands`, unless they are all known.
std::optional<Element> propagateUnknown(ArrayRef<Element> operands);

/// What the `nnan`, `ninf` and `nsz` flags of `op` make of a float operand or
/// result.
Element applyFastMath(const Machine &machine, Operation *op, const Element &x);

/// Sets the results of `op` from `function`, element by element.
void runElementwise(Machine &machine, Operation *op,
                    const ScalarFunction &function);

struct Semantics {
  std::function<void(Machine &, Operation *)> run;
};

class OpTable {
public:
  static const OpTable &get();

  const Semantics *lookup(Operation *op) const;
  const Semantics *lookup(StringRef name) const {
    auto found = ops.find(name);
    return found == ops.end() ? nullptr : &found->second;
  }
  /// Whether the op is a terminator that just hands over its operands.
  bool leavesRegion(StringRef name) const { return yields.contains(name); }

  void add(StringRef name, void (*run)(Machine &, Operation *)) {
    ops[name] = {run};
  }
  template <typename Op>
  void add(void (*run)(Machine &, Op)) {
    ops[Op::getOperationName()] = {
        [run](Machine &machine, Operation *op) { run(machine, cast<Op>(op)); }};
  }
  /// An op on scalars, which applies to vectors and tensors element by element.
  /// An operand that is unknown, uninitialised or poison makes the result so
  /// too.
  void elementwise(StringRef name, const ScalarFunction &function);
  /// The same, but `function` sees such operands for itself.
  void elementwiseOnAnyState(StringRef name, const ScalarFunction &function);
  /// An op that means the same as one added before.
  void alias(StringRef name, StringRef known) { ops[name] = ops.lookup(known); }
  void yield(StringRef name) { yields.insert(name); }

private:
  llvm::StringMap<Semantics> ops;
  llvm::StringSet<> yields;
};

void addAffineOps(OpTable &table);
void addArithFloatOps(OpTable &table);
void addArithIntegerOps(OpTable &table);
void addBufferizationOps(OpTable &table);
void addControlFlowOps(OpTable &table);
void addGpuOps(OpTable &table);
void addIndexOps(OpTable &table);
void addIreeFlowOps(OpTable &table);
void addIreeOps(OpTable &table);
void addLinalgOps(OpTable &table);
void addLinalgPackOps(OpTable &table);
void addMathOps(OpTable &table);
void addMemRefOps(OpTable &table);
void addMemRefViewOps(OpTable &table);
void addTensorOps(OpTable &table);
void addTorchOps(OpTable &table);
void addTorchViewOps(OpTable &table);
void addTosaOps(OpTable &table);
void addTritonOps(OpTable &table);
void addVectorOps(OpTable &table);
void addVectorMemoryOps(OpTable &table);
void addVectorReductionOps(OpTable &table);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_OPTABLE_H
