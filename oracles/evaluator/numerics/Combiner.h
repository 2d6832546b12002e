//===- Combiner.h - Reductions whose order is unspecified -----------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_COMBINER_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_COMBINER_H

#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/numerics/FloatArithmetic.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace misfold {

/// boundFloatReduction(), for many lists of terms.
class FloatReducer {
public:
  FloatReducer(Machine &m, Operation *combiner);
  Element operator()(MutableArrayRef<Element> terms) const;

private:
  Machine &m;
  Operation *combiner;
  FloatArithmetic real;
  bool isSum, hasFlags;
};

/// Bounds the result of reducing `terms` in any order with `combiner`, an
/// `arith.addf` or `arith.mulf`, whose fastmath flags it applies to them. The
/// machine must be in bounds mode.
Element boundFloatReduction(Machine &m, Operation *combiner,
                            MutableArrayRef<Element> terms);

/// Reduces the non-empty `terms` with `combiner`, a region that takes two
/// scalars and yields one. In bounds mode the result covers every order. That
/// is only possible if the region is a float sum or product, or a single
/// associative op; for any other region the evaluation is Inconclusive.
Element reduceInAnyOrder(Machine &m, mlir::Region &combiner,
                         ArrayRef<Element> terms);

/// The same, where `combiner` names an arith op on scalars of `type`.
Element reduceInAnyOrder(Machine &m, StringRef combiner, Type type,
                         ArrayRef<Element> terms);

/// The name of the arith op that performs `kind`, which must not be `assign`.
std::string combinerOf(mlir::arith::AtomicRMWKind kind);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_COMBINER_H
