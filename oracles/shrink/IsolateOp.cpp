//===- IsolateOp.cpp - Reduce a program to one arith or math op -----------===//

#include "oracles/blame/Isolate.h"
#include "oracles/shrink/Reduction.h"

namespace misfold {

/// Replaces the program with one of its arith or math ops, applied to operand
/// values that the op had when the program was evaluated. Each distinct kind of
/// op is an opportunity. Once only one op is left, each sample of operand
/// values is an opportunity to drop that sample.
void isolateOp(Reduction &r) {
  std::optional<OpSamples> kept;
  for (OpSamples &kind : sampleOps(r.testCase)) {
    if (countOps(*r.testCase.module) == 1)
      std::erase_if(kind.samples, [&](auto &) { return !r.take(); });
    else if (!r.take())
      continue;
    if (!kind.samples.empty())
      kept = kind;
  }
  if (kept)
    r.testCase = kept->alone(r.testCase);
}

} // namespace misfold
