//===- Plan.cpp - What a run is to do -------------------------------------===//

#include "campaign/Plan.h"

namespace misfold {

/// One of `rows`, each as often as its share.
template <typename Row>
static const Row *pickByShare(ArrayRef<const Row *> rows, Random &random) {
  auto shares =
      llvm::map_range(rows, [](const Row *row) { return row->share; });
  int64_t point = random.range(1, llvm::sum_of(shares));
  return *llvm::find_if(
      rows, [&](const Row *row) { return (point -= row->share) <= 0; });
}

Draw Plan::draw(uint64_t index) const {
  Random random(~seed, index);
  return {pickByShare<Family>(families, random),
          &pickByShare<TargetEntry>(targets, random)->target,
          randomChoices(seed, index)};
}

Generated Plan::generate(mlir::MLIRContext &context, const Draw &draw) const {
  Generated generated = misfold::generate(context, *draw.family, draw.choices);
  if (passes)
    generated.testCase.recipe = *passes;
  return generated;
}

} // namespace misfold
