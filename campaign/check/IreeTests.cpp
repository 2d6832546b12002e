//===- IreeTests.cpp - Turns IREE's end-to-end tests into functions -------===//

#include "campaign/check/IreeTests.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/Checks.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace misfold {

/// A function that calls itself must keep its type.
static bool canChangeType(const Case &testCase) {
  bool isCalled = false;
  testCase.module.get().walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      isCalled |= name.getRootReference() == testCase.entry;
    });
  });
  return !isCalled;
}

void returnChecked(Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  if (!entry.getFunctionBody().hasOneBlock() || !canChangeType(testCase))
    return;
  Operation *exit = &entry.front().back();
  for (Operation &op : llvm::make_early_inc_range(entry.front())) {
    if (!isCheck(&op) || &op == exit)
      continue;
    for (Value operand : op.getOperands()) {
      if (matchPattern(operand, m_Constant()))
        continue;
      exit->insertOperands(exit->getNumOperands(), operand);
      (void)entry.insertResult(entry.getNumResults(), operand.getType(), {});
    }
    op.erase();
  }
}

static bool isLifted(Operation &op, bool allTensors) {
  StringRef name = op.getName().getStringRef();
  if (op.getNumResults() != 1 || op.use_empty())
    return false;
  if (name == "util.unfoldable_constant" ||
      name == "flow.tensor.dynamic_constant")
    return true;
  return allTensors &&
         (name == "torch.vtensor.literal" || name == "stablehlo.constant" ||
          (name == "arith.constant" &&
           isa<TensorType>(op.getResult(0).getType())));
}

Tensors liftConstants(Case &testCase, bool allTensors) {
  Tensors values;
  if (!canChangeType(testCase))
    return values;
  FunctionOpInterface entry = testCase.function();
  // A kernel cannot take a tensor. Its constants are offsets and masks.
  allTensors &= !isKernel(entry);
  for (Operation &op : llvm::make_early_inc_range(entry.front())) {
    if (!isLifted(op, allTensors) || !op.getAttr("value"))
      continue;
    Type type = op.getResult(0).getType();
    std::optional<Tensor> value = toTensor(op.getAttr("value"));
    if (!value || !value->isExact() || !fitsType(*value, type))
      continue;
    (void)entry.insertArgument(entry.getNumArguments(), type, {}, op.getLoc());
    op.replaceAllUsesWith(ValueRange(entry.getArguments().back()));
    op.erase();
    values.push_back(std::move(*value));
  }
  return values;
}

void removeBarriers(Case &testCase) {
  testCase.module->walk([](Operation *op) {
    StringRef name = op->getName().getStringRef();
    ValueRange passed = op->getOperands().take_front(op->getNumResults());
    if ((name == "util.optimization_barrier" ||
         name == "flow.tensor.tie_shape") &&
        passed.getTypes() == op->getResultTypes()) {
      op->replaceAllUsesWith(passed);
      op->erase();
    }
  });
}

} // namespace misfold
