//===- FloatReduction.h - A sum or product in a linalg op -------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_FLOATREDUCTION_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_FLOATREDUCTION_H

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace misfold {

/// An output that is a plain float sum or product, such as `acc = acc + term`.
/// A compiler may reorder the terms, so they are collected during the loops and
/// bounded together at the end.
struct FloatReduction {
  Operation *combiner;
  Value term;

  static std::optional<FloatReduction> match(mlir::BlockArgument accumulator,
                                             Value yielded) {
    Operation *combiner = yielded.getDefiningOp();
    if (!isa_and_present<mlir::arith::AddFOp, mlir::arith::MulFOp>(combiner) ||
        !yielded.hasOneUse() || !accumulator.hasOneUse() ||
        *accumulator.user_begin() != combiner)
      return std::nullopt;
    return FloatReduction{
        combiner,
        combiner->getOperand(combiner->getOperand(0) == accumulator ? 1 : 0)};
  }

  /// The term, if it is a product that may be fused into the sum. Its bounds
  /// must then cover the unrounded value too.
  mlir::OpResult fusableProduct() const {
    auto product = term.getDefiningOp<mlir::arith::MulFOp>();
    return product && isa<mlir::arith::AddFOp>(combiner) &&
                   product->getBlock() == combiner->getBlock()
               ? product->getResult(0)
               : nullptr;
  }
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_FLOATREDUCTION_H
