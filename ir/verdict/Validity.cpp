//===- Validity.cpp - MLIR's verifier, and the checks that it lacks -------===//

#include "ir/verdict/Validity.h"

#include "ir/case/Case.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace misfold {

/// Reports an operand whose value has been erased. This must run before the
/// verifier, which would read the freed memory.
static std::optional<Failure> findErasedOperand(ModuleOp module) {
  // Collect uses and not values, because a new value may have been allocated at
  // the address of an erased one.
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

  std::optional<Failure> failure;
  module.walk([&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!failure && !liveUses.contains(&operand))
        failure = {Verdict::InvalidIR,
                   formatv("a value that has been erased is still used, by {0}",
                           op->getName())};
  });
  return failure;
}

/// The end of an error message if the shape of `value` is dynamic or does not
/// match its data; otherwise empty.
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

static std::optional<Failure> findUnsizedVector(ModuleOp module) {
  std::optional<Failure> failure;
  module.walk([&](Operation *op) {
    for (Type result : op->getResultTypes())
      if (auto type = dyn_cast<VectorType>(result);
          type &&
          llvm::any_of(type.getShape(), [](int64_t size) { return size <= 0; }))
        failure = invalidOp(
            op->getName().getStringRef().str(),
            formatv("gives a {0}, whose sizes are not all positive", type));
  });
  return failure;
}

static std::optional<Failure> findUnsizedConstant(ModuleOp module) {
  std::optional<Failure> failure;
  module.walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      return;
    for (NamedAttribute attribute : op->getAttrs())
      if (auto number = dyn_cast<IntegerAttr>(attribute.getValue());
          number && !hasItsTypesWidth(number))
        failure =
            invalidOp(op->getName().getStringRef().str(),
                      formatv("has the type {0}, and a value of another width",
                              number.getType()));
      else if (auto value =
                   dyn_cast<DenseIntOrFPElementsAttr>(attribute.getValue());
               value && !flawOf(value).empty())
        failure = invalidOp(
            op->getName().getStringRef().str(),
            formatv("has the type {0}, {1}", value.getType(), flawOf(value)));
  });
  return failure;
}

static std::optional<Failure> runVerifier(ModuleOp module) {
  std::string message;
  ScopedDiagnosticHandler handler(
      module.getContext(), [&](Diagnostic &diagnostic) {
        if (message.empty() &&
            diagnostic.getSeverity() == DiagnosticSeverity::Error)
          message = StringRef(diagnostic.str()).split('\n').first;
      });
  return failed(mlir::verify(module)) ? std::optional(invalidIR(message))
                                      : std::nullopt;
}

std::optional<Failure> findInvalidIR(ModuleOp module) {
  for (auto check :
       {findErasedOperand, runVerifier, findUnsizedConstant, findUnsizedVector})
    if (std::optional<Failure> failure = check(module))
      return failure;
  return std::nullopt;
}

std::string printIfSafe(ModuleOp module) {
  return findErasedOperand(module) || findUnsizedConstant(module)
             ? ""
             : printProgram(module);
}

} // namespace misfold
