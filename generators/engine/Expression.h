//===- Expression.h - Random arith and math -------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_EXPRESSION_H
#define MISFOLD_GENERATORS_ENGINE_EXPRESSION_H

#include "generators/engine/Builders.h"

namespace misfold {

/// Emits an op of the arith or math dialect, whose result is of `type`, or of
/// its last operand's type if that is null.
Value emitNamed(Program &p, StringRef name, ValueRange operands,
                Type type = nullptr);

/// `value`, a scalar or a tensor, with elements of `type`.
Value convert(Program &p, Value value, Type type, bool asUnsigned = false);

/// An associative and commutative op.
struct Combiner {
  StringRef name;
  Element identity;
};
Combiner drawCombiner(Program &p, Type type);

/// Some such op on `accumulator` and `term`.
Value combine(Program &p, Value accumulator, Value term);

/// A chain of ops, each on the result of the one before, which takes in all
/// its leaves. These are scalars, or tensors of one type but for its elements.
class Expression {
public:
  Expression(Program &p, ValueRange leaves, unsigned idiomPercent = 25)
      : p(p), unused(llvm::to_vector(llvm::reverse(leaves))),
        idiomPercent(idiomPercent) {}

  /// Builds the chain, with up to `mostExtra` ops more than the leaves need. It
  /// ends in a value of `element`, or of any type if that is null.
  Value build(Type element, unsigned mostExtra = 3);

  // For the links of the chain:

  /// A second operand: a leaf that is unused, an earlier value or a constant.
  Value other(Type element);
  Value constant(Type element, const Element &value);

  Program &p;

private:
  SmallVector<Value> unused;
  SmallVector<Value> earlier;
  unsigned idiomPercent;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_EXPRESSION_H
