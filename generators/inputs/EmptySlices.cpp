//===- EmptySlices.cpp - Inputs for sparse tensors ------------------------===//

#include "generators/inputs/EmptySlices.h"

#include "llvm/ADT/BitVector.h"

namespace misfold {

Tensors withEmptySlices(Tensors inputs, Random &random,
                        function_ref<bool(size_t)> isFixed) {
  for (auto [i, input] : llvm::enumerate(inputs)) {
    if (isFixed(i) || input.type.isFloat() || input.isHuge() ||
        input.shape.empty())
      continue;
    std::vector<llvm::BitVector> isEmpty;
    for (int64_t size : input.shape) {
      llvm::BitVector &slices = isEmpty.emplace_back(size);
      for (int64_t at = 0; at < size; ++at)
        slices[at] = random.chance(25);
    }
    for (auto [position, element] : llvm::enumerate(input.elements.edit())) {
      bool isZero = random.chance(20);
      for (auto [d, at] :
           llvm::enumerate(delinearize(int64_t(position), input.shape)))
        isZero |= isEmpty[d][at];
      if (isZero)
        element = Element::integer(input.type, 0);
    }
  }
  return inputs;
}

} // namespace misfold
