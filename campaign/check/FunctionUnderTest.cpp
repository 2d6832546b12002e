//===- FunctionUnderTest.cpp - A user's function and its inputs -----------===//

#include "campaign/check/FunctionUnderTest.h"

#include "generators/inputs/EdgeInputs.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Functions.h"
#include "oracles/evaluator/Evaluator.h"

namespace misfold {

void FunctionUnderTest::setRecipe(const Recipe &recipe) {
  testCase.recipe = recipeFor(recipe, nesting);
}

/// Finds a result or a memref argument that the evaluator cannot bound on any
/// input set, as happens with fastmath flags. Any value of it would be
/// accepted, and the other outputs would still be enough for a pass.
static std::optional<Failure> findUnknownResult(const Case &testCase) {
  // The outputs start with these, in this order.
  std::vector<std::string> names;
  for (unsigned number : llvm::seq(testCase.function().getNumResults()))
    names.push_back(formatv("result {0}", number));
  for (auto [number, type] :
       llvm::enumerate(testCase.function().getArgumentTypes()))
    if (isa<mlir::BaseMemRefType>(type))
      names.push_back(formatv("argument {0}", number));
  unsigned count = names.size();
  if (count < 2)
    return std::nullopt;
  llvm::BitVector isUnknown(count), isKnown(count);
  for (const Tensors &inputs : testCase.inputSets) {
    Outcome outcome =
        evaluateExpected(*testCase.module, testCase.entry, inputs, {});
    for (unsigned number : llvm::seq(outcome.failure ? 0 : count))
      for (const Element &x : outcome.outputs[number].elements) {
        if (x.isKnown())
          isKnown.set(number);
        else if (x.state() == Element::State::Unknown)
          isUnknown.set(number);
      }
    if (isUnknown.reset(isKnown).none())
      return std::nullopt;
  }
  return Failure{Verdict::Inconclusive,
                 names[isUnknown.find_first()] + " is unknown on all inputs"};
}

void FunctionUnderTest::findInputs(InputFilter isAllowed, bool hasEdges) {
  testCase.inputSets.clear();
  blindSpot.reset();
  bool hasKnownOutputs = false;
  auto take = [&](InputSearchResult made) {
    hasKnownOutputs |= made.hasKnownOutputs;
    llvm::append_range(testCase.inputSets, std::move(made.sets));
    obstacle = std::move(made.failure);
    if (made.blindSpot)
      blindSpot = std::move(made.blindSpot);
  };
  take(testCase.function().getNumArguments() == 0
           ? InputSearchResult{{Tensors()}}
           : makeInputs(*testCase.module, testCase.entry, seed, given,
                        isAllowed));
  plainSets = testCase.inputSets.size();
  if (obstacle || !hasEdges || isKernel(testCase.function()))
    return;
  take(makeEdgeInputs(testCase, seed, [&](size_t i) {
    return i < given.size() && given[i] && !given[i]->elements.empty();
  }));
  if (isAllowed)
    testCase.inputSets.erase(
        std::remove_if(testCase.inputSets.begin() + ptrdiff_t(plainSets),
                       testCase.inputSets.end(), std::not_fn(isAllowed)),
        testCase.inputSets.end());
  if (!blindSpot && !isOwnTest && !hasKnownOutputs)
    blindSpot = findUnknownResult(testCase);
}

FunctionUnderTest
FunctionUnderTest::withCase(Case changed,
                            ArrayRef<std::optional<Tensor>> inputs) const {
  FunctionUnderTest variant{.testCase = std::move(changed),
                            .name = name,
                            .line = line,
                            .source = source,
                            .nesting = nesting,
                            .given = inputs,
                            .seed = seed};
  variant.findInputs();
  return variant;
}

} // namespace misfold
