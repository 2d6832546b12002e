//===- ReplaceByValue.cpp - Replace a value with its run-time contents ----===//
//
// These steps turn a computed value into an argument or a constant that holds
// what the value held when the case was evaluated. The ops that computed it
// become dead, and the rest of the program sees the same data, so the steps add
// no undefined behaviour.
//
//===----------------------------------------------------------------------===//

#include "ir/case/Constants.h"
#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Trace.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

/// The op results in the entry function that have uses, except those of
/// isUncounted() ops and those directly in the body of a linalg op.
static SmallVector<Value> computedValues(Reduction &r) {
  SmallVector<Value> values;
  r.testCase.function().getFunctionBody().walk([&](Operation *op) {
    if (isUncounted(op) || isa<linalg::LinalgOp>(op->getParentOp()))
      return;
    for (Value result : op->getResults())
      if (!result.use_empty())
        values.push_back(result);
  });
  return values;
}

/// A case with no input sets needs no contents for the new argument, so there
/// any value can be replaced, even one that the trace lacks.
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

/// Turns the arguments of an entry function named `@main` into constants. Other
/// steps may have added arguments, and a lit test would then need a second
/// function just to call it.
void inlineMainArguments(Reduction &r) {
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
