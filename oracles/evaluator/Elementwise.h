//===- Elementwise.h - Ops that work on each element alone ------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_ELEMENTWISE_H
#define MISFOLD_ORACLES_EVALUATOR_ELEMENTWISE_H

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace misfold {

mlir::arith::FastMathFlags fastMathOf(Operation *op);

/// Applies the fastmath flags of `op` to its float operand or result `x`:
/// `nnan` makes a NaN poison, `ninf` makes an infinity poison, and in bounds
/// mode `nsz` gives a zero either sign.
Element applyFastMath(const Machine &machine, Operation *op, const Element &x);

/// One result of an elementwise op, with the op's types and flags decoded. It
/// adds to the op's ScalarFunction what all such ops share: fastmath flags,
/// flushing, and the limits of the result's format.
class Elementwise {
public:
  /// `function` must outlive this. With `isFused`, a product need not be
  /// rounded, as if the op had the `contract` flag.
  Elementwise(Machine &machine, mlir::OpResult result,
              const ScalarFunction &function, bool isFused = false);

  /// The result for the operands `in`, which it may modify.
  Element operator()(MutableArrayRef<Element> in) const;

  Machine &machine;
  Operation *const op;
  const mlir::arith::FastMathFlags flags;
  /// The element type of the first operand.
  const ElementType type;
  const FloatArithmetic real;

private:
  const ScalarFunction &function;
  unsigned resultNumber;
  /// The operands that are floats, if the first is. The exponent of
  /// `math.fpowi` is not.
  SmallVector<unsigned, 3> floatOperands;
};

/// Computes the results of `op` by calling `function` for each element.
void runElementwise(Machine &machine, Operation *op,
                    const ScalarFunction &function);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_ELEMENTWISE_H
