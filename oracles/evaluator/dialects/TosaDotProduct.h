//===- TosaDotProduct.h - Sums of products in the tosa ops ----------------===//
//
// The specification gives reduce_sum, matmul, avg_pool2d and the convolutions
// one bound, that of a dot product.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H

#include "oracles/evaluator/dialects/Tosa.h"

namespace misfold {

/// An operand whose elements are taken relative to a zero point, in the type of
/// an accumulator.
struct ZeroPointOperand {
  ZeroPointOperand(Machine &m, Value value, size_t rank, Value zero,
                   ElementType accumulator);

  Element at(Indices point) const;

  Machine &m;
  Array array;
  int64_t zero;
  ElementType accumulator;
};

/// One element of a result: a sum of products, divided by `divisor`, plus
/// `bias`.
struct DotProduct {
  struct Term {
    Element input, weight;
  };

  Machine &m;
  /// In the type of the result.
  FloatArithmetic real;
  ElementType inputType, accumulator;
  /// In the order of the specification's loops.
  std::vector<Term> terms = {};
  /// The weights that meet padding. An implementation may multiply each by
  /// zero, or skip it.
  std::vector<Element> paddingWeights = {};
  std::optional<Element> bias = {};
  /// Only for floats.
  int64_t divisor = 1;
  /// Without `local_bound`, the bound takes every input to be this large.
  std::optional<double> largestInput = {};

  /// The sum of `terms` in the type of the accumulator, added in order.
  Element accumulate() const;
  /// All that the specification accepts; or without a profile, the value that
  /// its pseudocode gives.
  Element result() const;

private:
  Element inOrder() const;
  Element bound() const;
  long double scale() const;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSADOTPRODUCT_H
