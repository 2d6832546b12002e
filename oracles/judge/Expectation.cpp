//===- Expectation.cpp - What a case must give ----------------------------===//

#include "oracles/judge/Expectation.h"

#include "oracles/evaluator/Evaluator.h"
#include "values/Compare.h"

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

static Judgement compareOne(const Tensors &expected, const Outcome &outcome) {
  if (outcome.failure && outcome.failure->verdict == Verdict::Undefined)
    return {.verdict = Verdict::WrongResult,
            .reason =
                "introduces undefined behaviour: " + outcome.failure->reason,
            .culprit = {.op = outcome.failure->op},
            .onlyUndefined = true};
  if (outcome.failure)
    return Judgement::of(*outcome.failure);
  if (std::optional<Mismatch> mismatch =
          findMismatch(expected, outcome.outputs))
    return {.verdict = Verdict::WrongResult,
            .reason = mismatch->description,
            .onlyUndefined = mismatch->onlyUndefined};

  Information information = measureInformation(expected);
  if (information.elements == 0)
    return {Verdict::Inconclusive, "all outputs are empty"};
  if (!information.isEnough())
    return {Verdict::Inconclusive,
            "most outputs are NaN, undefined or too loosely bounded"};
  return {};
}

/// How much a judgement of one input set says about the whole case.
static int weight(const Judgement &judgement) {
  if (isFinding(judgement.verdict))
    return judgement.onlyUndefined ? 3 : 4;
  // A set that could not be compared might have shown a wrong result.
  if (judgement.verdict == Verdict::Unsupported)
    return 2;
  return judgement.verdict == Verdict::Pass ? 1 : 0;
}

Judgement Expectation::compare(ArrayRef<Outcome> outcomes) const {
  if (firstFailure)
    return Judgement::of(*firstFailure);
  std::vector<Judgement> judgements;
  for (auto [right, outcome, number] :
       llvm::zip_equal(expected, outcomes, numbers)) {
    judgements.push_back(compareOne(right, outcome));
    judgements.back().inputSet = number;
  }
  return std::ranges::max(judgements, {}, weight);
}

Judgement Expectation::compare(ModuleOp rewritten) const {
  std::vector<Outcome> outcomes;
  outcomes.reserve(inputs.size());
  for (const Tensors &arguments : inputs)
    outcomes.push_back(evaluateConcrete(rewritten, entry, arguments));
  return compare(outcomes);
}

} // namespace misfold
