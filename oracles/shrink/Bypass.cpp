//===- Bypass.cpp - Replace a result with an existing value ---------------===//

#include "ir/case/Constants.h"
#include "oracles/shrink/Reduction.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

/// Values that dominate `op`, and so can replace its results: its operands, the
/// operands of their defining ops, and the arguments of its block.
static llvm::SetVector<Value> replacementsFor(Operation *op) {
  llvm::SetVector<Value> values(llvm::from_range, op->getOperands());
  for (Value operand : op->getOperands())
    if (Operation *producer = operand.getDefiningOp())
      values.insert_range(producer->getOperands());
  values.insert_range(op->getBlock()->getArguments());
  return values;
}

void bypassOps(Reduction &r) {
  for (Operation *op : r.ops()) {
    if (op->hasTrait<OpTrait::ConstantLike>())
      continue;
    for (Value result : op->getResults()) {
      for (Value other : replacementsFor(op))
        if (other.getType() == result.getType() && r.take())
          result.replaceAllUsesWith(other);

      // Also try the constants 0 and 1 for a scalar outside the entry block.
      // Such a value may differ from one iteration to the next, so
      // replaceByConstant has no single right value for it.
      std::optional<ElementType> type = elementTypeOf(result.getType());
      if (op->getBlock() == &r.body() || !type ||
          isa<ShapedType>(result.getType()) || result.use_empty())
        continue;
      for (int number : {0, 1}) {
        OpBuilder builder(op);
        if (r.take())
          result.replaceAllUsesWith(
              buildConstant(builder, result.getType(),
                            {*type, {}, {Element::number(*type, number)}}));
      }
    }
  }
  r.sweep();
}

/// Replaces a constant with an identical earlier one. Other steps leave such
/// duplicates behind.
void mergeConstants(Reduction &r) {
  SmallVector<Operation *> earlier;
  for (Operation *op : r.ops()) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      continue;
    auto *same = llvm::find_if(earlier, [&](Operation *other) {
      return other->getBlock()->findAncestorOpInBlock(*op) &&
             OperationEquivalence::isEquivalentTo(
                 op, other, OperationEquivalence::IgnoreLocations);
    });
    if (same != earlier.end() && r.take())
      op->replaceAllUsesWith(*same);
    else
      earlier.push_back(op);
  }
  r.sweep();
}

} // namespace misfold
