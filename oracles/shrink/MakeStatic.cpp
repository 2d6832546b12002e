//===- MakeStatic.cpp - Make dynamic sizes and offsets static -------------===//

#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Trace.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace misfold {

namespace {
/// Replaces dynamic sizes, offsets and strides with the values that they had
/// when the case was evaluated. `choose` is called with each value, or with
/// kDynamic for an unranked type, and returns whether to replace it.
class Freezer {
public:
  Freezer(Reduction &r, function_ref<bool(int64_t)> choose)
      : r(r), choose(choose), trace(r.testCase) {}

  void run();

private:
  void freezeType(Value value);
  void freezeList(Operation *op, StringRef name, MutableOperandRange operands);
  void freezeOp(Operation *op);

  Reduction &r;
  function_ref<bool(int64_t)> choose;
  Trace trace;
};
} // namespace

/// The operands that give the dynamic sizes of the result, if any do.
static std::optional<MutableOperandRange> sizeOperands(Operation *op) {
  using Result = std::optional<MutableOperandRange>;
  return llvm::TypeSwitch<Operation *, Result>(op)
      .Case<tensor::EmptyOp, tensor::SplatOp, memref::AllocOp,
            memref::AllocaOp>(
          [](auto maker) { return maker.getDynamicSizesMutable(); })
      .Case([](tensor::GenerateOp maker) {
        return maker.getDynamicExtentsMutable();
      })
      .Default([](Operation *) { return std::nullopt; });
}

void Freezer::freezeType(Value value) {
  std::optional<Shape> sizes = trace.sizes(value);
  auto type = dyn_cast<ShapedType>(value.getType());
  if (!sizes || !type)
    return;
  if (!type.hasRank()) {
    if (choose(ShapedType::kDynamic))
      value.setType(type.clone(*sizes));
    return;
  }
  Shape shape = type.getShape().vec();
  for (unsigned d = shape.size(); d-- > 0;) {
    if (!type.isDynamicDim(d) || !choose((*sizes)[d]))
      continue;
    shape[d] = (*sizes)[d];
    if (Operation *op = value.getDefiningOp())
      if (std::optional<MutableOperandRange> operands = sizeOperands(op))
        operands->erase(type.getDynamicDimIndex(d));
  }
  value.setType(type.clone(shape));
}

/// Moves run-time values from `operands` into the static list in the attribute
/// `name`, which has a kDynamic entry for each operand.
void Freezer::freezeList(Operation *op, StringRef name,
                         MutableOperandRange operands) {
  Shape list = op->getAttrOfType<DenseI64ArrayAttr>(name).asArrayRef().vec();
  unsigned next = 0;
  for (int64_t &entry : list) {
    if (!ShapedType::isDynamic(entry))
      continue;
    std::optional<int64_t> number = trace.index(operands[next].get());
    if (number && *number >= 0 && choose(*number)) {
      entry = *number;
      operands.erase(next);
    } else {
      ++next;
    }
  }
  op->setAttr(name, DenseI64ArrayAttr::get(op->getContext(), list));
}

void Freezer::freezeOp(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp,
            tensor::ParallelInsertSliceOp, memref::SubViewOp>([&](auto slice) {
        freezeList(op, "static_offsets", slice.getOffsetsMutable());
        freezeList(op, "static_strides", slice.getStridesMutable());
        freezeList(op, "static_sizes", slice.getSizesMutable());
      })
      .Case([&](tensor::PadOp pad) {
        freezeList(op, "static_low", pad.getLowMutable());
        freezeList(op, "static_high", pad.getHighMutable());
      })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto expand) {
        freezeList(op, "static_output_shape", expand.getOutputShapeMutable());
      })
      .Case<linalg::PackOp, linalg::UnPackOp>([&](auto pack) {
        freezeList(op, "static_inner_tiles", pack.getInnerTilesMutable());
      });
  for (Value result : op->getResults())
    freezeType(result);
}

void Freezer::run() {
  r.testCase.function().walk([&](Block *block) {
    for (Value argument : block->getArguments())
      freezeType(argument);
    for (Operation &op : *block)
      freezeOp(&op);
  });
  r.updateTypes();
  for (Operation *op : r.ops())
    if (isa<tensor::CastOp, memref::CastOp>(op) &&
        op->getOperand(0).getType() == op->getResult(0).getType())
      op->replaceAllUsesWith(op->getOperands());
  r.sweep();
}

/// All dynamic numbers with the same value are one opportunity, because the IR
/// often verifies only if related sizes become static together.
void makeStatic(Reduction &r) {
  std::map<int64_t, bool> chosen;
  Freezer(r, [&](int64_t number) {
    if (!chosen.contains(number))
      chosen[number] = r.take();
    return chosen[number];
  }).run();
}

/// Like makeStatic, but each dynamic number is its own opportunity.
void makeEachStatic(Reduction &r) {
  Freezer(r, [&](int64_t) { return r.take(); }).run();
}

} // namespace misfold
