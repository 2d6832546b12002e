//===- PlantedAttention.cpp - Faults in paged attention -------------------===//
//
// `--plant-attention=fault=NAME` makes IREE's gathers always take `page` 0, or
// its attention ignore the `scale` or an additive `mask`.
//
//===----------------------------------------------------------------------===//

#include "tests/PlantedPasses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace misfold {

static void replaceByNumber(OpOperand &operand, double number) {
  ImplicitLocOpBuilder b(operand.get().getLoc(), operand.getOwner());
  Value old = operand.get();
  Type element = getElementTypeOrSelf(old);
  Value value = arith::ConstantOp::create(
      b, element.isFloat() ? TypedAttr(b.getFloatAttr(element, number))
                           : b.getIntegerAttr(element, int64_t(number)));
  if (isa<TensorType>(old.getType()))
    value = linalg::FillOp::create(b, value, old).getResult(0);
  operand.set(value);
}

namespace {
struct PlantedAttention
    : PassWrapper<PlantedAttention, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedAttention)

  PlantedAttention() = default;
  PlantedAttention(const PlantedAttention &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant-attention"; }

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      StringRef name = op->getName().getStringRef();
      if (name == "iree_linalg_ext.gather" && fault == "page")
        replaceByNumber(op->getOpOperand(1), 0);
      if (name.ends_with("attention") && fault == "scale")
        replaceByNumber(op->getOpOperand(3), 1);
      if (name.ends_with("attention") && fault == "mask")
        replaceByNumber(op->getOpOperand(4), 0);
    });
  }

  Option<std::string> fault{*this, "fault"};
};
} // namespace

void registerPlantedAttention() { PassRegistration<PlantedAttention>(); }

} // namespace misfold
