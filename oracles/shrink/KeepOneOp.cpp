//===- KeepOneOp.cpp - Reduce a compile-only case to one op ---------------===//

#include "oracles/shrink/Reduction.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace misfold {

/// Replaces the body of the entry function with a copy of `op`. The constants
/// that `op` uses are copied too, and its other inputs become arguments.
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

/// Applies only to a case with no input sets, because the new arguments have no
/// values. Unlike unwrapRegions, it can extract an op from the body of a linalg
/// op.
void keepOneOp(Reduction &r) {
  FunctionOpInterface function = r.testCase.function();
  if (!r.testCase.inputSets.empty() || exitsOf(function).empty())
    return;
  Operation *kept = nullptr;
  function.getFunctionBody().walk([&](Operation *op) {
    if (!isUncounted(op) && op->getNumSuccessors() == 0 && r.take())
      kept = op;
  });
  if (kept)
    makeBodyOf(r, kept);
}

} // namespace misfold
