//===- Types.cpp - Change an element type or a size everywhere ------------===//

#include "generators/mutate/Mutation.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

using TypeChange = function_ref<Type(Type)>;
using DataChange = function_ref<Tensor(const Tensor &)>;

static SmallVector<Value> allValues(ModuleOp module) {
  SmallVector<Value> values;
  module.walk([&](Block *block) {
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  return values;
}

/// Applies `changeType` to a type attribute. If `holdsData`, applies both
/// changes to the value of a constant or a global. Returns null if that value
/// cannot be converted.
static Attribute changeAttribute(Attribute attribute, bool holdsData,
                                 TypeChange changeType, DataChange changeData) {
  if (auto holder = dyn_cast<TypeAttr>(attribute)) {
    auto function = dyn_cast<FunctionType>(holder.getValue());
    return TypeAttr::get(
        function ? function.clone(
                       llvm::map_to_vector(function.getInputs(), changeType),
                       llvm::map_to_vector(function.getResults(), changeType))
                 : changeType(holder.getValue()));
  }
  auto typed = dyn_cast<TypedAttr>(attribute);
  Type type = holdsData && typed ? changeType(typed.getType()) : nullptr;
  if (!type || type == typed.getType())
    return attribute;
  std::optional<Tensor> data = toTensor(attribute);
  if (!data || !data->isExact() || !canBeConstant(type))
    return nullptr;
  Tensor value = changeData(*data);
  if (!fitsType(value, type))
    return nullptr;
  if (auto shaped = dyn_cast<ShapedType>(type))
    return toAttribute(type.getContext(), value).reshape(shaped);
  return toAttribute(type, value.elements.front());
}

/// Applies the changes to every type, constant and input of the case. Returns
/// false if a constant cannot be converted.
static bool changeAll(Mutation &m, TypeChange changeType,
                      DataChange changeData) {
  ModuleOp module = *m.testCase.module;
  for (Value value : allValues(module))
    value.setType(changeType(value.getType()));
  for (Tensors &inputs : m.testCase.inputSets)
    for (Tensor &input : inputs)
      input = changeData(input);

  WalkResult walked = module.walk([&](Operation *op) {
    bool holdsData =
        op->hasTrait<OpTrait::ConstantLike>() || isa<memref::GlobalOp>(op);
    for (NamedAttribute named : op->getAttrDictionary()) {
      Attribute value = changeAttribute(
          named.getValue(), holdsData && named.getName() != "alignment",
          changeType, changeData);
      if (!value)
        return WalkResult::interrupt();
      if (value != named.getValue())
        op->setAttr(named.getName(), value);
    }
    return WalkResult::advance();
  });
  return !walked.wasInterrupted();
}

//===-- Element types -----------------------------------------------------===//

/// After an element type has changed, an extension may need to be a truncation
/// or the reverse, or its two types may be equal. Replaces `op` accordingly.
static void repairConversion(Mutation &m, Operation *op) {
  if (!isa<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp, arith::ExtUIOp,
           arith::TruncIOp>(op))
    return;
  Value source = op->getOperand(0), result = op->getResult(0), repaired;
  Type type = result.getType();
  unsigned from = getElementTypeOrSelf(source).getIntOrFloatBitWidth();
  unsigned to = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  m.builder.setInsertionPoint(op);
  if (source.getType() == type)
    repaired = source;
  else if (from > to && isa<arith::ExtFOp>(op))
    repaired = m.emit<arith::TruncFOp>(type, source);
  else if (from > to && isa<arith::ExtSIOp, arith::ExtUIOp>(op))
    repaired = m.emit<arith::TruncIOp>(type, source);
  else if (from < to && isa<arith::TruncFOp>(op))
    repaired = m.emit<arith::ExtFOp>(type, source);
  else if (from < to && isa<arith::TruncIOp>(op))
    repaired = m.emit<arith::ExtSIOp>(type, source);
  else
    return;
  result.replaceAllUsesWith(repaired);
  op->erase();
}

bool changeElementType(Mutation &m) {
  llvm::SetVector<Type> present;
  for (Value value : allValues(*m.testCase.module))
    if (Type type = getElementTypeOrSelf(value);
        canBeConstant(type) && type.isIntOrFloat() && !type.isInteger(1))
      present.insert(type);
  if (present.empty())
    return false;
  Type former = m.draw.pick(present);
  ElementType from = *elementTypeOf(former);
  ElementType to = from.isFloat()
                       ? m.draw.pick({ElementType::f64(), ElementType::f32(),
                                      ElementType::f16(), ElementType::bf16()})
                       : ElementType::integer(m.draw.pick({64, 32, 16, 8}));
  Type element = toType(former.getContext(), to);

  auto changeType = [&](Type type) -> Type {
    auto shaped = dyn_cast<ShapedType>(type);
    if (getElementTypeOrSelf(type) != former)
      return type;
    return shaped ? shaped.clone(element) : element;
  };
  auto changeData = [&](const Tensor &data) {
    Tensor value = data;
    if (value.type != from)
      return value;
    value.type = to;
    for (Element &x : value.elements.edit())
      x = to.isFloat() ? Element::number(to, x.low())
                       : Element::integer(to, x.asSigned(from));
    return value;
  };
  if (to == from || !changeAll(m, changeType, changeData))
    return false;
  for (Operation *op : writtenOps(*m.testCase.module)) {
    if (!rebuildImplicitRegion(op))
      return false;
    repairConversion(m, op);
  }
  return true;
}

//===-- Sizes -------------------------------------------------------------===//

/// Truncates or repeats the elements of `data`, which must not be empty, to
/// fill `shape`.
static Tensor resized(const Tensor &data, const Shape &shape) {
  Tensor value{data.type, shape};
  for (int64_t i = 0, count = numElements(shape); i < count; ++i)
    value.elements.push_back(data.elements[i % data.elements.size()]);
  return value;
}

/// Changes every dimension of one size to another size. This assumes that equal
/// sizes are related and that no size is computed from another; where that is
/// wrong, the verifier rejects the mutant.
bool changeSize(Mutation &m) {
  llvm::SetVector<int64_t> present;
  for (Value value : allValues(*m.testCase.module))
    if (auto type = dyn_cast<ShapedType>(value.getType());
        type && type.hasRank())
      for (int64_t size : type.getShape())
        if (size > 1)
          present.insert(size);
  if (present.empty())
    return false;
  int64_t from = m.draw.pick(present);
  int64_t to = m.draw.pick<int64_t>(
      {1, 1, from - 1, from + 1, m.draw.pick(present), 2 * from});
  auto changeShape = [&](ArrayRef<int64_t> sizes) {
    Shape shape = sizes.vec();
    std::ranges::replace(shape, from, to);
    return shape;
  };

  auto changeType = [&](Type type) -> Type {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      return type;
    return shaped.clone(changeShape(shaped.getShape()));
  };
  bool isTooLarge = false;
  auto changeData = [&](const Tensor &data) {
    Shape shape = changeShape(data.shape);
    isTooLarge |= numElements(shape) > maxMutantSteps;
    return isTooLarge ? data : resized(data, shape);
  };
  if (to == from || !changeAll(m, changeType, changeData) || isTooLarge)
    return false;

  for (Operation *op : writtenOps(*m.testCase.module)) {
    for (StringRef name :
         {"static_sizes", "static_output_shape", "static_inner_tiles"})
      if (auto list = op->getAttrOfType<DenseI64ArrayAttr>(name))
        op->setAttr(name, m.builder.getDenseI64ArrayAttr(changeShape(list)));
    if (auto view = dyn_cast<memref::SubViewOp>(op))
      view.getResult().setType(
          cast<MemRefType>(inferViewType(op, view.getType().getShape())));
    // The cached indexing maps of a convolution may hold the old sizes.
    op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  }
  return true;
}

} // namespace misfold
