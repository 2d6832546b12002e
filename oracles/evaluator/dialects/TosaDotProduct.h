//===- TosaDotProduct.h - Sums of products in the tosa ops ----------------===//
//
// The TOSA specification uses one error bound, that of a dot product, for
// reduce_sum, matmul, avg_pool2d and the convolutions.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H

#include "oracles/evaluator/dialects/Tosa.h"

namespace misfold {

/// An operand with a zero point. at() returns an element minus the zero point,
/// in the accumulator's type.
struct ZeroPointOperand {
  ZeroPointOperand(Machine &m, Value value, size_t rank, Value zero,
                   ElementType accumulator);

  Element at(Indices point) const;

  Machine &m;
  Array array;
  int64_t zero;
  ElementType accumulator;
};

/// Computes one element of a result, as sum(input * weight) / divisor + bias.
struct DotProduct {
  struct Term {
    Element input, weight;
  };

  Machine &m;
  /// Arithmetic in the result's type.
  FloatArithmetic real;
  ElementType inputType, accumulator;
  /// In the order in which the specification's pseudocode adds them.
  std::vector<Term> terms = {};
  /// The weights whose input position is padding. An implementation may
  /// multiply each by zero, or skip it.
  std::vector<Element> paddingWeights = {};
  std::optional<Element> bias = {};
  /// Only for floats.
  int64_t divisor = 1;
  /// Set for a convolution without `local_bound`. The error bound then treats
  /// every input element as having this magnitude, the largest in the tensor.
  std::optional<double> largestInput = {};

  /// The sum of `terms` in the type of the accumulator, added in order.
  Element accumulate() const;
  /// In bounds mode, every result that the specification accepts. In concrete
  /// mode, the value that its pseudocode computes.
  Element result() const;

private:
  Element inOrder() const;
  Element bound() const;
  long double scale() const;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H
