//===- DropInputSets.cpp - Drop input sets --------------------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

void dropInputSets(Reduction &r) {
  std::vector<Tensors> kept;
  for (const Tensors &inputs : r.testCase.inputSets)
    if (!r.take())
      kept.push_back(inputs);
  if (!kept.empty())
    r.testCase.inputSets = std::move(kept);
}

} // namespace misfold
