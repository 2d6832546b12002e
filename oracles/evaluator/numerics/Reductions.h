//===- Reductions.h - Error bounds for float products and softmax ---------===//
//
// A compiler may reorder a float reduction, which changes its rounding. These
// functions bound the result over all orders. Each needs a FloatArithmetic that
// has a profile.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_REDUCTIONS_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_REDUCTIONS_H

#include "oracles/evaluator/numerics/FloatArithmetic.h"

namespace misfold {

/// For each of `scores`, how many times at most an online softmax finds a
/// larger one after it, and so multiplies its weight by another exponential.
std::vector<int64_t> countRescalings(ArrayRef<Element> scores);

/// The product of `factors`, multiplied in any order and grouping.
Element boundProduct(const FloatArithmetic &real, ArrayRef<Element> factors);

/// The errors that a softmax has as a part of attention, beyond its own.
struct SoftmaxErrors {
  /// The relative error that comes with each exponential.
  long double perExponential = 0;
  /// The roundings of a score's distance from the maximum.
  int ofDistance = 1;
};

/// The softmax of one row, by any method that subtracts a maximum: in passes
/// over the row, or online with a running maximum and sum.
std::vector<Element> boundSoftmax(const FloatArithmetic &real,
                                  ArrayRef<Element> row,
                                  const SoftmaxErrors &more = {});

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_REDUCTIONS_H
