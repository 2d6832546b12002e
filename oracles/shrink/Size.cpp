//===- Size.cpp - The measure that shrinking minimizes --------------------===//

#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Shrink.h"

using namespace mlir;

namespace misfold {

/// The cap on each number that is added to a Size, so that the sums cannot
/// overflow.
static constexpr int64_t maxSummand = int64_t(1) << 40;

/// Estimates the ops in the `@main` that standalone() builds for a lit test:
/// the call, 4 ops to fill each memref argument from a global, and the ops that
/// extract each element of a vector result. Its casts are not counted here,
/// because Size::parts already counts dynamic dimensions.
static int64_t countOpsOfMain(const Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  if (testCase.inputSets.empty())
    return 0;
  int64_t count = testCase.entry != "main" || entry.getNumArguments() > 0;
  count += 4 * llvm::count_if(entry.getArgumentTypes(),
                              llvm::IsaPred<BaseMemRefType>);
  for (Type type : entry.getResultTypes())
    if (auto vector = dyn_cast<VectorType>(type))
      count += 1 + std::min(numElements(vector.getShape().vec()), maxSummand);
  return count;
}

static void countTypes(Size &size, TypeRange types, bool areResults) {
  for (Type type : types) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped)
      continue;
    size.parts += shaped.hasRank() ? shaped.getNumDynamicDims() : 1;
    if (areResults && shaped.hasStaticShape())
      size.elements +=
          std::min(numElements(shaped.getShape().vec()), maxSummand);
  }
}

Size Size::of(const Case &testCase) {
  Size size{.ops = countOps(*testCase.module),
            .steps = std::ssize(testCase.recipe) + std::ssize(testCase.tuning),
            .parts = std::ssize(testCase.inputSets),
            .opsOfMain = countOpsOfMain(testCase)};
  testCase.module.get().walk([&](Operation *op) {
    size.parts += 1 + op->getNumOperands() + optionalAttributes(op).size();
    countTypes(size, op->getResultTypes(), /*areResults=*/true);
    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      size.parts += function.getNumArguments() + function.getNumResults();
      countTypes(size, function.getArgumentTypes(), /*areResults=*/false);
    }
    for (int64_t number : sizesIn(op))
      size.sizes += std::clamp<int64_t>(number, 0, maxSummand);
    if (std::optional<Tensor> data = dataOf(op))
      size.data += dataComplexity(*data);
    size.irregularities += countIrregularities(op);
  });
  for (const Step &step : testCase.recipe)
    size.parts += splitOptions(step.options).size();
  for (const Tensors &inputs : testCase.inputSets)
    for (const Tensor &input : inputs) {
      size.elements += input.elements.size();
      size.data += dataComplexity(input);
    }
  return size;
}

} // namespace misfold
