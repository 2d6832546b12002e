//===- Attention.h - Error bounds for fused attention ops -----------------===//
//
// Shared by the attention ops of IREE and torch. The bounds cover the usual
// ways to implement attention: the scale may be applied to Q, to K or to their
// product; the softmax may be computed in one pass or in tiles; and the weights
// may be truncated to V's type before or after they are divided by their sum. A
// row whose keys are all masked is unknown, since IREE gives NaN for it and
// PyTorch gives 0.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_NUMERICS_ATTENTION_H
#define MISFOLD_ORACLES_EVALUATOR_NUMERICS_ATTENTION_H

#include "oracles/evaluator/Machine.h"

#include "llvm/ADT/SmallBitVector.h"

namespace misfold {

/// The operands of an attention op. Each array is a view with one dimension per
/// loop of the op, as alongLoops() makes, so one point indexes them all.
struct Attention {
  /// What a loop iterates over.
  enum class Role : uint8_t {
    /// A batch, a head or a query: each point has a softmax of its own.
    Row,
    /// Summed over in Q·K.
    Feature,
    /// Runs over the keys.
    Key,
    /// Runs over the columns of V and of the result.
    Column,
  };

  /// The role of each loop.
  std::vector<Role> roles;
  Array query, key, value, result;
  /// A float mask is added to the scores. An integer mask hides the keys at
  /// which it is false.
  std::optional<Array> mask;
  /// The running maximum and sum of online attention. If they are present, they
  /// and `result` hold the state from earlier tiles, are updated in place, and
  /// `result` is not divided by the sum.
  std::optional<Array> maximum, sum;

  Element scale;
  /// The types that the scale and the scores are computed in.
  ElementType scaleType, scoreType;
  /// Scores and `maximum` are multiplied by log2(e), for use with exp2 rather
  /// than exp.
  bool isBase2 = false;
  /// If set, maps the score at a point to a new score, before `mask` is
  /// applied.
  std::function<Element(const Element &, Indices)> adjustScore;
  /// The loops that need run only the rows of the machine's RowSample. May be
  /// null.
  const llvm::SmallBitVector *sparseLoops = nullptr;
};

/// Returns a view of `array` whose sizes are `loops`. Dimension d of `array` is
/// indexed by loop `along[d]`, and must have that loop's size. The view is
/// broadcast along the other loops.
Array alongLoops(Machine &m, const Array &array, Indices along,
                 const Shape &loops);

/// The steps for an attention whose loops have these roles and sizes.
int64_t stepsOfAttention(ArrayRef<Attention::Role> roles, Indices sizes);

/// Stores softmax(Q·K × scale + mask) · V in `attention.result`.
void evaluateAttention(Machine &m, const Attention &attention);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_NUMERICS_ATTENTION_H
