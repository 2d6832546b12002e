//===- LongData.cpp - Inputs for sums of many terms -----------------------===//

#include "generators/engine/LongData.h"
#include "generators/engine/Choices.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <numeric>

namespace misfold {

/// The terms of one magnitude whose sum is exact in bf16, in any order.
static constexpr int64_t exactTerms = 256;

/// How many diagonals cross each position of the longest dimension.
static int64_t countDiagonals(Indices shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    count += size - 1;
  return shape.empty() ? 1 : count - (std::ranges::max(shape) - 1);
}

/// The distance between the diagonals of Sparse data that are not zero. At
/// least 8 makes the scores nearly equal, if that needs no more phases.
static int64_t spacingFor(ElementType type, Indices shape) {
  int64_t longest = shape.empty() ? 1 : std::ranges::max(shape);
  int64_t terms = type.precision > 11 ? 4 * exactTerms : exactTerms;
  return std::max<int64_t>(llvm::PowerOf2Ceil(llvm::divideCeil(longest, terms)),
                           countDiagonals(shape) >= 8 ? 8 : 1);
}

int64_t countPhases(ElementType type, Indices shape) {
  int64_t spacing = spacingFor(type, shape);
  return countDiagonals(shape) >= spacing ? 1 : spacing;
}

Tensor makeLongTensor(ElementType type, const Shape &shape, LongData data,
                      uint64_t seed, int64_t phase) {
  // On a tie, the tokens are the first of the last two dimensions.
  size_t rank = shape.size(), tokens = rank < 2 ? 0 : rank - 2;
  for (size_t d = 0; d < rank; ++d)
    tokens = shape[d] > shape[tokens] ? d : tokens;
  size_t features = rank < 2 ? 0 : tokens == rank - 1 ? rank - 2 : rank - 1;

  Random random(seed, uint64_t(data));
  int64_t spacing = spacingFor(type, shape);
  auto valueAt = [&](const Shape &point) -> double {
    double sign = random.chance(50) ? 1 : -1;
    if (data == LongData::Dense)
      return double(random.range(-8, 8)) / 4;
    if (data == LongData::Sparse)
      return std::reduce(point.begin(), point.end(), phase) % spacing == 0
                 ? sign / 2
                 : 0;
    // A scalar is most likely a scale.
    if (rank == 0)
      return 0.25;
    if (data == LongData::Matching)
      sign = Random(shape[tokens] - point[tokens], point[features]).chance(50)
                 ? 1
                 : -1;
    return 4 * sign;
  };
  std::vector<Element> elements;
  forEachIndex(shape, [&](const Shape &point) {
    elements.push_back(Element::number(type, valueAt(point)));
  });
  return {type, shape, std::move(elements)};
}

} // namespace misfold
