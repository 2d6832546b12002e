//===- Bypass.cpp - Use another value in place of a result ----------------===//

#include "ir/case/Constants.h"
#include "oracles/shrink/Reduction.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

/// The values that are sure to be in scope wherever the results of `op` are:
/// its operands, theirs, and its block's arguments.
static llvm::SetVector<Value> valuesBehind(Operation *op) {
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
      for (Value other : valuesBehind(op))
        if (other.getType() == result.getType() && r.take())
          result.replaceAllUsesWith(other);

      // A value in a region has no single value to be replaced by.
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

/// Other steps leave copies of a constant, which one can stand for.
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
