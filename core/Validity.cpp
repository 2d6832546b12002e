//===- Validity.cpp - Invalid IR that MLIR's verifier lets by -------------===//

#include "core/Validity.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace misfold {

std::optional<std::string> findErasedOperand(ModuleOp module) {
  // By their uses, since a new value may have the address of an erased one.
  llvm::DenseSet<OpOperand *> liveUses;
  auto note = [&](ValueRange values) {
    for (Value value : values)
      for (OpOperand &use : value.getUses())
        liveUses.insert(&use);
  };
  module.walk([&](Block *block) {
    note(block->getArguments());
    for (Operation &op : *block)
      note(op.getResults());
  });

  std::optional<std::string> message;
  module.walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!message && !liveUses.contains(&operand))
        message = formatv("'{0}' op uses a value that has been erased",
                          op->getName());
  });
  return message;
}

std::optional<std::string> findUnsizedConstant(ModuleOp module) {
  std::optional<std::string> message;
  module.walk([&](arith::ConstantOp op) {
    if (auto type = dyn_cast<ShapedType>(op.getType());
        type && !type.hasStaticShape())
      message = formatv(
          "'arith.constant' op has the type {0}, whose shape is not static",
          type);
  });
  return message;
}

} // namespace misfold
