//===- Reductions.h - Error bounds for float sums, products and softmax ---===//
//
// A compiler may reorder a float reduction, which changes its rounding. These
// functions bound the result over all orders. Each needs a FloatArithmetic that
// has a profile.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_REDUCTIONS_H
#define MISFOLD_ORACLES_EVALUATOR_REDUCTIONS_H

#include "oracles/evaluator/FloatArithmetic.h"

namespace misfold {

/// The sum of `terms`, added in any order and grouping.
Element boundSum(const FloatArithmetic &real, ArrayRef<Element> terms);

/// The product of `factors`, multiplied in any order and grouping.
Element boundProduct(const FloatArithmetic &real, ArrayRef<Element> factors);

/// The softmax of one row, by any method that subtracts a maximum: in passes
/// over the row, or online with a running maximum and sum.
std::vector<Element> boundSoftmax(const FloatArithmetic &real,
                                  ArrayRef<Element> row);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_REDUCTIONS_H
