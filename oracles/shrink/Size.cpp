//===- Size.cpp - How much there is to read in a case ---------------------===//

#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Shrink.h"

using namespace mlir;

namespace misfold {

/// No one number counts for more, so that the sums cannot overflow.
static constexpr int64_t most = int64_t(1) << 40;

/// What standalone() adds: a call, a buffer filled from a global for a memref,
/// and a vector's elements one by one. Its casts count as dynamic sizes.
static int64_t countOpsOfMain(const Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  if (testCase.inputSets.empty())
    return 0;
  int64_t count = testCase.entry != "main" || entry.getNumArguments() > 0;
  count += 4 * llvm::count_if(entry.getArgumentTypes(),
                              llvm::IsaPred<BaseMemRefType>);
  for (Type type : entry.getResultTypes())
    if (auto vector = dyn_cast<VectorType>(type))
      count += 1 + std::min(numElements(vector.getShape().vec()), most);
  return count;
}

static void countTypes(Size &size, TypeRange types, bool areResults) {
  for (Type type : types) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped)
      continue;
    size.parts += shaped.hasRank() ? shaped.getNumDynamicDims() : 1;
    if (areResults && shaped.hasStaticShape())
      size.elements += std::min(numElements(shaped.getShape().vec()), most);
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
      size.sizes += std::clamp<int64_t>(number, 0, most);
    if (std::optional<Tensor> data = dataOf(op))
      size.data += dataComplexity(*data);
    size.data += oddities(op);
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
