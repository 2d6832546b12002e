//===- KeepOneOp.cpp - Keep any one op of a program that is not run -------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace misfold {

/// Makes `op` all that the entry does. What it uses becomes an argument, unless
/// that is a constant.
static void makeBodyOf(Reduction &r, Operation *op) {
  FunctionOpInterface function = r.testCase.function();
  llvm::SetVector<Value> used(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), used);

  Region body;
  OpBuilder builder(op->getContext());
  Block *block = builder.createBlock(&body);
  IRMapping mapping;
  for (Value value : used)
    if (matchPattern(value, m_Constant()))
      builder.clone(*value.getDefiningOp(), mapping);
    else
      mapping.map(value, block->addArgument(value.getType(), value.getLoc()));
  ValueRange results = builder.clone(*op, mapping)->getResults();
  builder.clone(*exitsOf(function).front())->setOperands(results);

  function.getFunctionBody().takeBody(body);
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  r.updateSignature();
}

/// This reaches into regions that cannot be unwrapped, such as linalg's bodies.
void keepOneOp(Reduction &r) {
  FunctionOpInterface function = r.testCase.function();
  if (!r.testCase.inputSets.empty() || exitsOf(function).empty())
    return;
  Operation *kept = nullptr;
  function.getFunctionBody().walk([&](Operation *op) {
    if (!isFree(op) && op->getNumSuccessors() == 0 && r.take())
      kept = op;
  });
  if (kept)
    makeBodyOf(r, kept);
}

} // namespace misfold
