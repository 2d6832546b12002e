//===- Sparsify.cpp - The step that lowers sparse tensors -----------------===//

#include "generators/recipes/StepRule.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace misfold {

static StepText sparsify(StepContext &s) {
  // A filed bug miscompiles every vectorized loop over a list of coordinates,
  // with many signatures.
  auto makesList = [](sparse_tensor::ConvertOp op) {
    auto encoding = sparse_tensor::getSparseTensorEncoding(op.getType());
    return encoding && !encoding.getCOOSegments().empty();
  };
  if (s.draw.chance(35) && s.ops<sparse_tensor::ConvertOp>(makesList).empty())
    return s.draw.pick({"vl=2", "vl=4", "vl=4 enable-simd-index32=false"});
  return s.draw.pick({"", "", "parallelization-strategy=any-storage-any-loop",
                      "parallelization-strategy=dense-outer-loop"});
}

static constexpr StepRule rules[] = {
    {.name = "sparsification-and-bufferization",
     .weight = 10,
     .needs = sparseConversion,
     .draw = sparsify,
     .isSpecificToIR = true}};

StepTable sparseSteps() { return {rules}; }

} // namespace misfold
