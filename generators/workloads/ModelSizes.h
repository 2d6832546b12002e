//===- ModelSizes.h - Sizes and data as real models have them ---*- C++ -*-===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_MODELSIZES_H
#define MISFOLD_GENERATORS_WORKLOADS_MODELSIZES_H

#include "generators/engine/LongData.h"
#include "generators/engine/Program.h"
#include "ir/case/Constants.h"

namespace misfold {

/// A size of at most `most` that is a small multiple of a real tile size, and
/// often has a tail or is one short.
inline int64_t drawAroundTiles(Choices &draw, int64_t most) {
  int64_t tile = draw.pick({16, 32, 64, 128, 8});
  int64_t size =
      tile * draw.pick({1, 2, 1, 3, 4}) + draw.pick({0, 1, -1, 0, 5, 0, -3});
  while (size > most)
    size = size / 2 + size % 2;
  return size;
}

/// The types of a model's tensors: f32, f16 or bf16.
inline Type drawModelType(Program &p) {
  return p.typeOf(p.draw.pick(
      {ElementType::f32(), ElementType::f16(), ElementType::bf16()}));
}

/// A float argument with the data of LongData.h. With `isSumNarrow`, it is
/// summed in 16 bits, and the flavours that must give tight bounds are those on
/// which a softmax has only a few terms.
inline Value longArgument(Program &p, const Dims &dims, Type element,
                          bool isSumNarrow) {
  using enum LongData;
  uint64_t seed = p.draw.seed() ^ p.style.dataSeed;
  auto kinds = isSumNarrow ? std::array{Matching, Peaked, Dense}
                           : std::array{Sparse, Dense, Matching};
  return p.argument(tensorType(dims, element), [&](Flavour flavour) {
    return makeLongTensor(*elementTypeOf(element), sizesOf(dims),
                          {kinds[size_t(flavour)]}, seed);
  });
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_MODELSIZES_H
