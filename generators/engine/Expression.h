//===- Expression.h - Random expressions of arith and math ops ------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_EXPRESSION_H
#define MISFOLD_GENERATORS_ENGINE_EXPRESSION_H

#include "generators/engine/Builders.h"

namespace misfold {

/// Emits the single-result op called `name`, such as "arith.addi". The result
/// has `type`, or the type of the last operand if `type` is null.
Value emitNamed(Program &p, StringRef name, ValueRange operands,
                Type type = nullptr);

/// Emits the arith casts that convert `value`, a scalar or a tensor, to the
/// element type `type`.
Value convert(Program &p, Value value, Type type, bool asUnsigned = false);

/// An associative and commutative arith op, with its identity element, for use
/// in a reduction.
struct Combiner {
  StringRef name;
  Element identity;
};
Combiner drawCombiner(Program &p, Type type);

/// Emits one step of a reduction: a random Combiner op on `accumulator` and
/// `term`.
Value combine(Program &p, Value accumulator, Value term);

/// Builds a random chain of ops in which each op uses the result of the
/// previous one, and every value in `leaves` is consumed. The leaves are either
/// all scalars, or all tensors of one shape; their element types may differ.
///
/// The chain is made of links (see Links.h). A link is a single op or, with a
/// probability of `idiomPercent` in 100, an idiom of a few related ops.
class Expression {
public:
  Expression(Program &p, ValueRange leaves, unsigned idiomPercent = 25)
      : p(p), unused(llvm::to_vector(llvm::reverse(leaves))),
        idiomPercent(idiomPercent) {}

  /// Emits the chain, with up to `mostExtra` links more than are needed to
  /// consume the leaves. The result is cast to the element type `element`,
  /// unless `element` is null.
  Value build(Type element, unsigned mostExtra = 3);

  // The links use the members below to get their operands.

  /// A further operand for a link, cast to `element`: the next unused leaf, or
  /// if none is left, an earlier value or a constant.
  Value other(Type element);
  /// A constant: a splat if the chain is on tensors, and otherwise a scalar.
  Value constant(Type element, const Element &value);

  Program &p;

private:
  /// The leaves that the chain has yet to consume, in reverse order.
  SmallVector<Value> unused;
  /// The consumed leaves and the results of the links so far.
  SmallVector<Value> earlier;
  unsigned idiomPercent;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_EXPRESSION_H
