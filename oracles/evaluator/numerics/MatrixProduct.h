//===- MatrixProduct.h - A * B + C, as tensor cores compute it ------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_MATRIXPRODUCT_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_MATRIXPRODUCT_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// How a matrix op reads the elements of A and B.
struct Factors {
  bool isAUnsigned = false, isBUnsigned = false;
  /// How many bits of an f32's significand count. It is 11 for tf32. The rest
  /// may be rounded or cut off.
  uint8_t precision = ElementType::f32().precision;
  /// The compiler may add one more term to each sum. Then even products that
  /// add up exactly on their own may be truncated.
  bool mayGetAnotherTerm = false;
};

inline constexpr uint8_t tf32Precision = 11;

/// Computes `a` * `b` + `c` in the type of `c`. All three are matrices, or all
/// are batches of them. In bounds mode, each float sum may be added in any
/// order, and may be truncated. An integer sum that overflows is unknown.
Array multiplyMatrices(Machine &m, const Array &a, const Array &b,
                       const Array &c, const Factors &factors = {});

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_MATRIXPRODUCT_H
