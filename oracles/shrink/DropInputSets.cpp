//===- DropInputSets.cpp - Drop input sets --------------------------------===//

#include "oracles/evaluator/Evaluator.h"
#include "oracles/shrink/Reduction.h"

namespace misfold {

/// False if the evaluator does not support the program. The case can then only
/// be compiled, so even its last input set may be dropped.
static bool needsInputs(const Case &testCase) {
  Outcome outcome = evaluateConcrete(*testCase.module, testCase.entry,
                                     testCase.inputSets.front());
  return !outcome.failure || outcome.failure->verdict != Verdict::Unsupported;
}

void dropInputSets(Reduction &r) {
  std::vector<Tensors> kept;
  for (const Tensors &inputs : r.testCase.inputSets)
    if (!r.take())
      kept.push_back(inputs);
  if (!kept.empty() ||
      (!r.testCase.inputSets.empty() && !needsInputs(r.testCase)))
    r.testCase.inputSets = std::move(kept);
}

} // namespace misfold
