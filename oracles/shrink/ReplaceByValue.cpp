//===- ReplaceByValue.cpp - Replace a value by what it was ----------------===//
//
// This cuts off all the ops that led up to a value and leaves the rest of the
// program computing what it did, so it adds no undefined behaviour.
//
//===----------------------------------------------------------------------===//

#include "ir/case/Constants.h"
#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Trace.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

/// The results that are used in the entry, but for those of linalg's bodies.
static SmallVector<Value> computedValues(Reduction &r) {
  SmallVector<Value> values;
  r.testCase.function().getFunctionBody().walk([&](Operation *op) {
    if (isFree(op) || isa<linalg::LinalgOp>(op->getParentOp()))
      return;
    for (Value result : op->getResults())
      if (!result.use_empty())
        values.push_back(result);
  });
  return values;
}

/// With no input sets, any value can become an argument.
void replaceByArgument(Reduction &r) {
  Trace trace(r.testCase);
  FunctionOpInterface function = r.testCase.function();
  for (Value value : computedValues(r)) {
    if ((!r.testCase.inputSets.empty() && !trace.knows(value)) || !r.take())
      continue;
    for (Tensors &inputs : r.testCase.inputSets)
      inputs.push_back(trace.contents(value));
    (void)function.insertArgument(function.getNumArguments(), value.getType(),
                                  {}, value.getLoc());
    value.replaceAllUsesWith(r.body().getArguments().back());
  }
  r.sweep();
}

void replaceByConstant(Reduction &r) {
  Trace trace(r.testCase);
  for (Value value : computedValues(r)) {
    OpBuilder builder(value.getDefiningOp());
    if (trace.knows(value) && !isa<BaseMemRefType>(value.getType()) && r.take())
      value.replaceAllUsesWith(
          buildConstant(builder, value.getType(), trace.contents(value)));
  }
  r.sweep();
}

/// A `@main` that has gained arguments needs a caller, unless they can all be
/// constants.
void closeMain(Reduction &r) {
  if (r.testCase.entry != "main" || r.testCase.inputSets.size() != 1 ||
      llvm::any_of(r.body().getArgumentTypes(),
                   llvm::IsaPred<BaseMemRefType>) ||
      !r.take())
    return;
  auto builder = OpBuilder::atBlockBegin(&r.body());
  while (r.body().getNumArguments() > 0) {
    Value argument = r.body().getArgument(0);
    const Tensor &input = r.testCase.inputSets.front().front();
    if (!input.isExact() || !fitsType(input, argument.getType()))
      break;
    argument.replaceAllUsesWith(
        buildConstant(builder, argument.getType(), input));
    r.eraseArgument(0);
  }
  r.sweep();
}

} // namespace misfold
