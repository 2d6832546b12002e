//===- Expectation.cpp - What a case must give ----------------------------===//

#include "oracles/judge/Expectation.h"

#include "oracles/evaluator/Evaluator.h"

namespace misfold {

Expectation::Expectation(const Case &testCase, const Profile &profile)
    : entry(testCase.entry) {
  for (auto [number, arguments] : llvm::enumerate(testCase.inputSets)) {
    Outcome outcome =
        evaluateExpected(*testCase.module, entry, arguments, profile);
    if (!outcome.failure) {
      inputs.push_back(arguments);
      expected.push_back(std::move(outcome.outputs));
      numbers.push_back(number);
    } else if (!firstFailure) {
      firstFailure = outcome.failure;
    }
  }
  if (!inputs.empty())
    firstFailure.reset();
}

Judgement Expectation::compare(ArrayRef<Outcome> outcomes) const {
  if (firstFailure)
    return Judgement::of(*firstFailure);
  Comparison comparison = compareOutcomes(expected, outcomes);
  return {.verdict = comparison.verdict,
          .reason = comparison.reason,
          .culprit = {.op = comparison.op},
          .inputSet = numbers[comparison.run],
          .onlyUndefined = comparison.onlyUndefined,
          .launches = comparison.launches,
          .symptom = comparison.hasRunOnDevice ? comparison.symptom() : ""};
}

Judgement Expectation::compare(ModuleOp rewritten) const {
  std::vector<Outcome> outcomes;
  outcomes.reserve(inputs.size());
  for (const Tensors &arguments : inputs)
    outcomes.push_back(evaluateConcrete(rewritten, entry, arguments));
  return compare(outcomes);
}

} // namespace misfold
