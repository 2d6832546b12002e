//===- Locals.cpp - Makes a function's local data visible -----------------===//

#include "campaign/check/Locals.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

/// Replaces `allocation` with a new argument of `entry`, which is not freed.
static void makeArgument(func::FuncOp entry, Operation *allocation) {
  Value buffer = allocation->getResult(0);
  for (Operation *user : llvm::make_early_inc_range(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
  Builder builder(entry);
  unsigned number = entry.getNumArguments();
  (void)entry.insertArgument(number, buffer.getType(),
                             builder.getDictionaryAttr(builder.getNamedAttr(
                                 "llvm.noalias", builder.getUnitAttr())),
                             buffer.getLoc());
  buffer.replaceAllUsesWith(entry.getArgument(number));
  allocation->erase();
}

std::optional<Case> withLocalsVisible(const Case &testCase) {
  Case visible = testCase.clone();
  visible.inputSets.clear();
  auto entry = dyn_cast<func::FuncOp>(*visible.function());
  if (!entry || !entry.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(entry.front().back()) ||
      !entry.symbolKnownUseEmpty(*visible.module))
    return std::nullopt;

  Operation *last = &entry.front().back();
  SmallVector<Operation *> allocations;
  for (Operation &op : entry.front().without_terminator()) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op) && !op.use_empty() &&
        elementTypeOf(op.getResult(0).getType()))
      allocations.push_back(&op);
    for (Value result : op.getResults())
      if (result.use_empty() && !isUncounted(&op) &&
          !isa<BaseMemRefType>(result.getType()) &&
          tensorTypeOf(result.getType()))
        last->insertOperands(last->getNumOperands(), result);
  }
  for (Operation *allocation : allocations)
    makeArgument(entry, allocation);
  entry.setType(FunctionType::get(entry.getContext(), entry.getArgumentTypes(),
                                  last->getOperandTypes()));
  entry.removeResAttrsAttr();
  if (entry.getFunctionType() == testCase.function().getFunctionType())
    return std::nullopt;
  return visible;
}

} // namespace misfold
