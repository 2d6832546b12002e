//===- Validity.cpp - Invalid IR that MLIR's verifier lets by -------------===//

#include "ir/verdict/Validity.h"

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
        message = formatv("a value that has been erased is still used, by {0}",
                          op->getName());
  });
  return message;
}

/// What is wrong with the size of `value`, if anything.
static StringRef flawOf(DenseIntOrFPElementsAttr value) {
  if (llvm::any_of(value.getType().getShape(),
                   [](int64_t size) { return size < 0; }))
    return "whose shape is not static";
  bool isSplat = value.isSplat();
  if (!isSplat && !DenseElementsAttr::isValidRawBuffer(
                      value.getType(), value.getRawData(), isSplat))
    return "and data of another size";
  return "";
}

static bool hasItsTypesWidth(IntegerAttr number) {
  Type type = number.getType();
  return number.getValue().getBitWidth() ==
         (type.isIndex() ? IndexType::kInternalStorageBitWidth
                         : type.getIntOrFloatBitWidth());
}

std::optional<std::string> findUnsizedVector(ModuleOp module) {
  std::optional<std::string> message;
  module.walk([&](Operation *op) {
    for (Type result : op->getResultTypes())
      if (auto type = dyn_cast<VectorType>(result);
          type &&
          llvm::any_of(type.getShape(), [](int64_t size) { return size <= 0; }))
        message =
            formatv("'{0}' op gives a {1}, whose sizes are not all positive",
                    op->getName(), type);
  });
  return message;
}

std::optional<std::string> findUnsizedConstant(ModuleOp module) {
  std::optional<std::string> message;
  module.walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      return;
    for (NamedAttribute attribute : op->getAttrs())
      if (auto number = dyn_cast<IntegerAttr>(attribute.getValue());
          number && !hasItsTypesWidth(number))
        message =
            formatv("'{0}' op has the type {1}, and a value of another width",
                    op->getName(), number.getType());
      else if (auto value =
                   dyn_cast<DenseIntOrFPElementsAttr>(attribute.getValue());
               value && !flawOf(value).empty())
        message = formatv("'{0}' op has the type {1}, {2}", op->getName(),
                          value.getType(), flawOf(value));
  });
  return message;
}

} // namespace misfold
