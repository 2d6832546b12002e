//===- Shrink.cpp - Making a failing case small ---------------------------===//

#include "oracles/shrink/Shrink.h"

#include "oracles/shrink/Reduction.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;

namespace misfold {

using ShrinkStep = void (*)(Reduction &);

/// Those that cut the most come first.
static constexpr ShrinkStep shrinkSteps[] = {
    dropInputSets,      dropSteps,         dropResults,    dropOps,
    returnEarlier,      replaceByArgument, bypassOps,      replaceByConstant,
    dropLinalgOperands, dropArguments,     applyFirstStep, dropOptions,
    isolateOp,          simplifyData,
};

Size Size::of(const Case &testCase) {
  Size size{countOps(*testCase.module),
            std::ssize(testCase.recipe) + std::ssize(testCase.tuning)};
  testCase.module.get().walk([&](Operation *op) {
    size.parts += 1 + op->getNumOperands();
    for (Type type : op->getResultTypes())
      if (auto shaped = dyn_cast<RankedTensorType>(type))
        size.elements += shaped.hasStaticShape() ? shaped.getNumElements() : 0;
  });
  size.parts +=
      testCase.function().getNumArguments() + testCase.inputSets.size();
  for (const Step &step : testCase.recipe)
    size.parts += !step.options.empty();
  for (const Tensors &inputs : testCase.inputSets)
    for (const Tensor &input : inputs) {
      size.elements += input.elements.size();
      size.data += dataComplexity(input);
    }
  return size;
}

namespace {
class Search {
public:
  Search(Compiler &compiler, Case start, const ShrinkGoal &goal)
      : best(std::move(start)), compiler(compiler), goal(goal) {}

  /// Tries the step's opportunities in ever smaller runs, as delta debugging
  /// does. Returns whether the case has shrunk.
  bool run(ShrinkStep step) {
    Size before = Size::of(best);
    int count = attempt(step, 0, 0);
    for (int length = count; length > 0; length /= 2) {
      // From the last, which is nearest to the results.
      for (int end = count; end > 0 && !goal.shouldStop(); end -= length)
        attempt(step, std::max(end - length, 0), end);
      count = attempt(step, 0, 0);
    }
    return Size::of(best) < before;
  }

  Case best;

private:
  /// Takes the opportunities in [begin, end), and returns how many there were.
  int attempt(ShrinkStep step, int begin, int end) {
    Reduction reduction(compiler, best.clone(), begin, end);
    step(reduction);
    if (begin < end && Size::of(reduction.testCase) < Size::of(best) &&
        goal.stillFails(reduction.testCase))
      best = std::move(reduction.testCase);
    return reduction.opportunities();
  }

  Compiler &compiler;
  const ShrinkGoal &goal;
};
} // namespace

Case shrink(Compiler &compiler, Case start, const ShrinkGoal &goal) {
  Search search(compiler, std::move(start), goal);
  for (bool progressed = true; progressed && !goal.shouldStop();) {
    progressed = false;
    for (ShrinkStep step : shrinkSteps)
      progressed |= search.run(step);
  }
  return std::move(search.best);
}

} // namespace misfold
