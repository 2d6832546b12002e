//===- Sum.h - Bounds a float sum over all orders ---------------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_SUM_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_SUM_H

#include "oracles/evaluator/numerics/FloatArithmetic.h"

namespace misfold {

/// The sum of `terms`, added in any order and grouping. `real` needs a profile.
Element boundSum(const FloatArithmetic &real, ArrayRef<Element> terms);

/// How far that sum may be from the exact sum of values within the `terms`,
/// which must be known and finite. They need not be values of the sum's type.
long double summationError(const FloatArithmetic &real,
                           ArrayRef<Element> terms);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_SUM_H
