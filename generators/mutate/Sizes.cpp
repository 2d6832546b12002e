//===- Sizes.cpp - Switch sizes between static and dynamic ----------------===//

#include "generators/mutate/Mutation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace misfold {

namespace {
/// One entry of a mixed static and dynamic list, such as the sizes of a slice.
/// The attribute `name` holds the list, with kDynamic for each of `operands`.
struct ListEntry {
  Operation *op;
  StringRef name;
  MutableOperandRange operands;
  unsigned position;

  ArrayRef<int64_t> list() const {
    return op->getAttrOfType<DenseI64ArrayAttr>(name).asArrayRef();
  }
  /// The entry's position in `operands`; for a static entry, the position that
  /// it would get by becoming dynamic.
  unsigned operandNumber() const {
    return llvm::count_if(list().take_front(position), ShapedType::isDynamic);
  }
};
} // namespace

static void
forEachList(Operation *op,
            function_ref<void(StringRef, const MutableOperandRange &)> visit) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp,
            tensor::ParallelInsertSliceOp, memref::SubViewOp>([&](auto slice) {
        visit("static_offsets", slice.getOffsetsMutable());
        visit("static_sizes", slice.getSizesMutable());
        visit("static_strides", slice.getStridesMutable());
      })
      .Case([&](tensor::PadOp pad) {
        visit("static_low", pad.getLowMutable());
        visit("static_high", pad.getHighMutable());
      })
      .Case<linalg::PackOp, linalg::UnPackOp>([&](auto pack) {
        visit("static_inner_tiles", pack.getInnerTilesMutable());
      })
      .Case<vector::ExtractOp, vector::InsertOp>([&](auto access) {
        visit("static_position", access.getDynamicPositionMutable());
      })
      .Case<affine::AffineDelinearizeIndexOp, affine::AffineLinearizeIndexOp>(
          [&](auto index) {
            visit("static_basis", index.getDynamicBasisMutable());
          })
      .Case([&](scf::ForallOp loop) {
        visit("staticLowerBound", loop.getDynamicLowerBoundMutable());
        visit("staticUpperBound", loop.getDynamicUpperBoundMutable());
        visit("staticStep", loop.getDynamicStepMutable());
      });
}

static std::optional<ListEntry> pickEntry(Mutation &m, bool isDynamic) {
  SmallVector<ListEntry, 0> entries;
  for (Operation *op : writtenOps(*m.testCase.module))
    forEachList(op, [&](StringRef name, const MutableOperandRange &operands) {
      ListEntry entry{op, name, operands, 0};
      for (; entry.position < entry.list().size(); ++entry.position)
        if (ShapedType::isDynamic(entry.list()[entry.position]) == isDynamic)
          entries.push_back(entry);
    });
  return entries.empty() ? std::nullopt : std::optional(m.draw.pick(entries));
}

static ShapedType withSize(Type type, unsigned d, int64_t size) {
  Shape shape = cast<ShapedType>(type).getShape().vec();
  shape[d] = size;
  return cast<ShapedType>(type).clone(shape);
}

/// The operand or result whose type has `entry` as a dimension, and the number
/// of that dimension. The value is null if no type depends on `entry`.
static std::pair<Value, unsigned> dependentDimension(const ListEntry &entry) {
  Operation *op = entry.op;
  auto shapeOf = [](Value value) {
    return cast<ShapedType>(value.getType()).getShape();
  };
  if (entry.name == "static_inner_tiles") {
    Value packed = op->getOperand(isa<linalg::PackOp>(op) ? 1 : 0);
    return {packed,
            shapeOf(packed).size() - entry.list().size() + entry.position};
  }
  if (entry.name != "static_sizes")
    return {};
  Value slice = isa<tensor::ExtractSliceOp, memref::SubViewOp>(op)
                    ? op->getResult(0)
                    : op->getOperand(0);
  auto dropped = computeRankReductionMask(entry.list(), shapeOf(slice));
  if (!dropped || dropped->contains(entry.position))
    return {};
  return {slice, llvm::count_if(llvm::seq(entry.position), [&](unsigned d) {
            return !dropped->contains(d);
          })};
}

/// Sets `entry` to `number`, which may be kDynamic, and updates the types that
/// depend on it.
static void setListEntry(Mutation &m, const ListEntry &entry, int64_t number) {
  Operation *op = entry.op;
  auto [dependent, d] = dependentDimension(entry);
  Shape list = entry.list().vec();
  list[entry.position] = number;
  op->setAttr(entry.name, m.builder.getDenseI64ArrayAttr(list));

  ShapedType type =
      dependent ? withSize(dependent.getType(), d, number) : nullptr;
  if (auto view = dyn_cast<memref::SubViewOp>(op)) {
    m.retype(view, inferViewType(op, type ? type.getShape()
                                          : view.getType().getShape()));
  } else if (dependent && dependent.getDefiningOp() == op) {
    m.retype(dependent, type);
  } else if (dependent) {
    bool isPack = isa<linalg::PackOp>(op);
    op->setOperand(isPack ? 1 : 0, m.castTo(type, dependent));
    if (isPack && op->getNumResults() == 1)
      m.retype(op->getResult(0), type);
  }
}

bool numberToValue(Mutation &m) {
  std::optional<ListEntry> entry = pickEntry(m, /*isDynamic=*/false);
  if (!entry)
    return false;
  m.buildBefore(entry->op);
  SmallVector<Value> values(entry->operands.getAsOperandRange());
  values.insert(
      values.begin() + entry->operandNumber(),
      m.integer(m.builder.getIndexType(), entry->list()[entry->position]));
  entry->operands.assign(values);
  setListEntry(m, *entry, ShapedType::kDynamic);
  return true;
}

bool valueToNumber(Mutation &m) {
  std::optional<ListEntry> entry = pickEntry(m, /*isDynamic=*/true);
  if (!entry)
    return false;
  std::optional<int64_t> number =
      m.numberOf(entry->operands[entry->operandNumber()].get());
  if (!number || *number < 0)
    return false;
  m.buildBefore(entry->op);
  entry->operands.erase(entry->operandNumber());
  setListEntry(m, *entry, *number);
  return true;
}

static bool isCastable(Value value) {
  return isa<RankedTensorType, MemRefType>(value.getType()) &&
         cast<ShapedType>(value.getType()).getRank() > 0;
}

/// The type of `value` with one static dimension made dynamic, or one dynamic
/// dimension set to its run-time size. Null if that size is unknown.
static ShapedType drawOtherType(Mutation &m, Value value) {
  auto type = cast<ShapedType>(value.getType());
  unsigned d = m.draw.below(type.getRank());
  if (!type.isDynamicDim(d))
    return withSize(type, d, ShapedType::kDynamic);
  std::optional<Shape> sizes = m.sizesOf(value);
  return sizes ? withSize(type, d, (*sizes)[d]) : nullptr;
}

bool castOperands(Mutation &m) {
  OpOperand *operand = m.pickOperand([](OpOperand &use) {
    return isCastable(use.get()) &&
           !use.getOwner()->hasTrait<OpTrait::IsTerminator>();
  });
  Type type = operand ? drawOtherType(m, operand->get()) : nullptr;
  if (!type)
    return false;
  Operation *op = operand->getOwner();
  Type former = operand->get().getType();
  m.buildBefore(op);
  operand->set(m.castTo(type, operand->get()));

  auto style = dyn_cast<DestinationStyleOpInterface>(op);
  if (m.draw.chance(20)) {
    operand->set(m.castTo(former, operand->get()));
  } else if (style && style.isDpsInit(operand) && isa<TensorType>(type)) {
    m.retype(style.getTiedOpResult(operand), type);
  } else if (op->hasTrait<OpTrait::Elementwise>()) {
    for (OpOperand &other : op->getOpOperands())
      if (other.get().getType() == former)
        other.set(m.castTo(type, other.get()));
    for (Value result : op->getResults())
      m.retype(result, cast<ShapedType>(type).clone(
                           getElementTypeOrSelf(result.getType())));
  }
  return true;
}

bool castArgument(Mutation &m) {
  BlockArgument argument = m.pickArgument(isCastable);
  Type type = argument ? drawOtherType(m, argument) : nullptr;
  if (!type)
    return false;
  m.retype(argument, type);
  m.updateArguments();
  return true;
}

} // namespace misfold
