//===- LongData.h - Inputs for sums of many terms ---------------*- C++ -*-===//
//
// On arbitrary data, the error that any order of summation is allowed grows
// with the square of the number of terms, and soon hides a dropped term. These
// inputs keep the bounds tight at any length. They need no knowledge of the
// program: the longest dimension of a tensor is taken for the tokens, and the
// last of the others for the features.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_LONGDATA_H
#define MISFOLD_GENERATORS_ENGINE_LONGDATA_H

#include "ir/values/Tensor.h"

namespace misfold {

/// A dimension of at least this size is long.
inline constexpr int64_t longSize = 128;

enum class LongData : uint8_t {
  /// Small multiples of 1/4. The scores of an attention differ by a few units,
  /// so a wrong scale or a wrong exponential shows.
  Dense,
  /// 1/2 or -1/2 on evenly spaced diagonals, and 0 elsewhere. A sum has so few
  /// terms that it is exact even in bf16, and each term changes it. The scores
  /// are nearly equal, so every key has weight.
  Sparse,
  /// 4 or -4, by a code that depends only on the position along the longest
  /// dimension, counted from its end, and on the feature. So each query matches
  /// its own key, and all other keys are negligible.
  Matching,
  /// 4 or -4 at random, so that each query picks a few keys anywhere.
  Peaked,
};

/// How many tensors of Sparse data, with the `phase`s from 0 up, it takes for
/// each position along the longest dimension to be non-zero in some row.
int64_t countPhases(ElementType type, Indices shape);

/// A tensor of the float `type`.
Tensor makeLongTensor(ElementType type, const Shape &shape, LongData data,
                      uint64_t seed, int64_t phase = 0);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_LONGDATA_H
