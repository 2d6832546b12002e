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
  /// For a few queries over many keys, when the softmax is summed in 16 bits.
  /// The queries are all 4. Up to 64 evenly spaced tokens are 4 in a feature of
  /// their own and 0 in the others, and all other tokens are -4. So only those
  /// keys have weight, and each of them alone makes a column of the result.
  OneHot,
  /// Like OneHot, but only the first or the last two keys have weight, with
  /// different scores. The ratio of their weights shows a wrong scale.
  TwoScores,
};

/// One of the input sets for long sums.
struct LongSet {
  LongData data;
  /// Sparse and OneHot data need several sets for every token to matter. This
  /// is the number of the set among them.
  int64_t phase = 0;
  /// The longest dimension of any float argument.
  int64_t tokens = 0;
};

/// How many phases of `data` it takes for each position along the longest
/// dimension of a tensor to matter in one of them.
int64_t countPhases(ElementType type, Indices shape, LongData data);

/// A tensor of the float `type`. If it has over maxDenseElements, it repeats
/// along its leading dimensions, such as the heads.
Tensor makeLongTensor(ElementType type, const Shape &shape, const LongSet &set,
                      uint64_t seed);

/// Whether `data` suits a tensor of `shape`. It does not if even one head has
/// over maxDenseElements. Dense data must not repeat at all, since it is to
/// tell the heads apart.
bool fitsLongData(Indices shape, LongData data);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_LONGDATA_H
