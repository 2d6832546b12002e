//===- Shrink.cpp - The search that drives the shrink steps ---------------===//

#include "oracles/shrink/Shrink.h"

#include "oracles/shrink/Reduction.h"

#include <unordered_set>

using namespace mlir;

namespace misfold {

using ShrinkStep = void (*)(Reduction &);

static constexpr ShrinkStep shrinkSteps[] = {
#define SHRINK_STEP(name) name,
#include "oracles/shrink/Steps.def"
};

/// Identifies a candidate, so that the search does not test it twice.
static size_t hashOf(const Case &testCase) {
  std::string text = testCase.entry + toString(testCase.recipe) + ";" +
                     toString(testCase.tuning);
  llvm::raw_string_ostream os(text);
  // The generic form is safe for IR that does not verify.
  testCase.module.get().print(os, OpPrintingFlags().printGenericOpForm());
  llvm::hash_code hash = llvm::hash_combine(text, testCase.inputSets.size());
  for (const Tensors &inputs : testCase.inputSets)
    for (const Tensor &input : inputs) {
      hash = llvm::hash_combine(hash, input.typeStr());
      for (const Element &element : input.elements.pattern())
        if (element.isExact())
          hash = llvm::hash_combine(hash, element.toBits(input.type));
    }
  return hash;
}

namespace {
class Search {
public:
  Search(CompilerSet &compilers, Case start, const ShrinkCallbacks &goal)
      : best(std::move(start)), compilers(compilers), goal(goal) {}

  /// Tries to take all the step's opportunities at once, then halves of them,
  /// quarters and so on, as delta debugging does. Returns whether the case has
  /// shrunk.
  bool run(ShrinkStep step) {
    Size before = size;
    int count = goal.shouldStop() ? 0 : attempt(step, 0, 0);
    for (int length = count; length > 0; length /= 2) {
      // Start from the last opportunities, which are nearest to the function's
      // results.
      Size earlier = size;
      for (int end = count; end > 0 && !goal.shouldStop(); end -= length) {
        int seen = attempt(step, std::max(end - length, 0), end);
        end = std::min(end, seen + length);
      }
      if (size < earlier)
        count = attempt(step, 0, 0);
    }
    return size < before;
  }

  /// Tries all the step's opportunities at once, ignoring `goal.shouldStop`.
  void runAllAtOnce(ShrinkStep step) { attempt(step, 0, INT_MAX); }

  Case best;

private:
  /// Runs `step` on a copy of `best`, taking the opportunities in [begin, end),
  /// and offers the result. Returns the total number of opportunities, so an
  /// empty range just counts them.
  int attempt(ShrinkStep step, int begin, int end) {
    Reduction reduction(compilers, best.clone(), begin, end);
    step(reduction);
    if (begin < std::min(end, reduction.opportunities()))
      offer(std::move(reduction.testCase));
    return reduction.opportunities();
  }

  /// Makes `candidate` the best case if it is smaller and still fails.
  void offer(Case candidate) {
    Size next = Size::of(candidate);
    if (next < size && tried.insert(hashOf(candidate)).second &&
        goal.stillFails(candidate)) {
      best = std::move(candidate);
      size = next;
    }
  }

  CompilerSet &compilers;
  const ShrinkCallbacks &goal;
  Size size = Size::of(best);
  std::unordered_set<size_t> tried;
};
} // namespace

/// Renames an entry function `@main` that has arguments to `@kernel`, because a
/// lit test needs the name `@main` for the function that calls it. Keeps the
/// old name if the failure depends on it.
static Case renameMainIfItHasArguments(Case testCase,
                                       const ShrinkCallbacks &goal) {
  if (testCase.entry != "main" || testCase.function().getNumArguments() == 0)
    return testCase;
  Case renamed = testCase.clone();
  renameSymbolAway(*renamed.module, "kernel");
  (void)SymbolTable(*renamed.module).rename(renamed.function(), "kernel");
  renamed.entry = "kernel";
  return std::move(goal.stillFails(renamed) ? renamed : testCase);
}

Case shrink(CompilerSet &compilers, Case start, const ShrinkCallbacks &goal) {
  Search search(compilers, std::move(start), goal);
  for (bool progressed = true; progressed && !goal.shouldStop();) {
    progressed = false;
    for (ShrinkStep step : shrinkSteps)
      progressed |= search.run(step);
  }
  search.runAllAtOnce(dropArguments);
  return renameMainIfItHasArguments(std::move(search.best), goal);
}

} // namespace misfold
