//===- IsolateOp.cpp - Keep one arith or math op alone --------------------===//

#include "oracles/blame/Isolate.h"
#include "oracles/shrink/Reduction.h"

namespace misfold {

/// The opportunities are the sorts of op; and once there is no other op, the
/// operands to keep.
void isolateOp(Reduction &r) {
  std::optional<OpSamples> kept;
  for (OpSamples &sort : sampleOps(r.testCase)) {
    if (countOps(*r.testCase.module) == 1)
      std::erase_if(sort.samples, [&](auto &) { return !r.take(); });
    else if (!r.take())
      continue;
    if (!sort.samples.empty())
      kept = sort;
  }
  if (kept)
    r.testCase = kept->alone(r.testCase);
}

} // namespace misfold
