//===- Sparsify.cpp - The step that lowers sparse tensors -----------------===//

#include "generators/recipes/StepRule.h"

namespace misfold {

static StepText sparsify(StepContext &s) {
  return s.draw.pick({"", "", "", "vl=2", "vl=4",
                      "vl=4 enable-simd-index32=false",
                      "parallelization-strategy=any-storage-any-loop",
                      "parallelization-strategy=dense-outer-loop"});
}

static constexpr StepRule rules[] = {
    {"sparsification-and-bufferization", 10, sparseConversion, sparsify}};

StepTable sparseSteps() { return {rules}; }

} // namespace misfold
