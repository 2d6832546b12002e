//===- SimplifyData.cpp - Make the inputs easy to read --------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

/// 1, 2, 3, ..., in which a misplaced element is plain to see.
static Element counting(const Tensor &tensor, size_t position) {
  return Element::number(tensor.type, double(position + 1));
}

int64_t dataComplexity(const Tensor &tensor) {
  int64_t complexity = 0;
  for (auto [i, element] : llvm::enumerate(tensor.elements))
    if (element != counting(tensor, i))
      complexity += element.str(tensor.type).size();
  return complexity;
}

void simplifyData(Reduction &r) {
  for (Tensors &inputs : r.testCase.inputSets)
    for (Tensor &input : inputs)
      for (auto [i, element] : llvm::enumerate(input.elements))
        if (r.take())
          element = counting(input, i);
}

} // namespace misfold
