//===- Retyping.cpp - Changing a type throughout a case -------------------===//

#include "ir/case/Retyping.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

static bool hasImplicitRegion(Operation *op) {
  return isa<linalg::LinalgOp>(op) &&
         !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op);
}

SmallVector<Operation *> writtenOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  for (auto function : module.getOps<FunctionOpInterface>())
    function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
      ops.push_back(op);
      return hasImplicitRegion(op) ? WalkResult::skip() : WalkResult::advance();
    });
  return ops;
}

bool canBeConstant(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return elementTypeOf(type) &&
         getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat() &&
         (tensor ? !tensor.getEncoding()
                 : isa<VectorType>(type) || !isa<ShapedType>(type));
}

/// Whether the kind of `op` is valid for its element type. Its region builder
/// crashes on an invalid kind, whereas those of other named ops report an
/// error.
static bool hasKindForType(linalg::ElementwiseOp op) {
  StringRef kind = linalg::stringifyElementwiseKind(op.getKind());
  Type type = getElementTypeOrSelf(op.getOutputs().front());
  if (isa<FloatType>(type))
    return !kind.ends_with("_unsigned");
  return !type.isInteger(1) && op.getInputs().size() > 1 && kind != "powf";
}

bool rebuildImplicitRegion(Operation *op) {
  if (!hasImplicitRegion(op))
    return true;
  if (auto named = dyn_cast<linalg::ElementwiseOp>(op);
      named && !hasKindForType(named))
    return false;
  op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  Block &body = op->getRegion(0).front();
  body.clear();
  for (auto [argument, type] :
       llvm::zip(body.getArguments(), op->getOperandTypes()))
    argument.setType(getElementTypeOrSelf(type));

  bool isBuilt = true;
  auto builder = ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), &body);
  cast<linalg::LinalgOp>(op).getRegionBuilder()(
      builder, body, op->getAttrDictionary().getValue(), [&] {
        isBuilt = false;
        return op->emitError();
      });
  return isBuilt;
}

SmallVector<Value> allValues(ModuleOp module) {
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

bool changeTypes(Case &testCase, TypeChange changeType, DataChange changeData) {
  ModuleOp module = *testCase.module;
  for (Value value : allValues(module))
    value.setType(changeType(value.getType()));
  for (Tensors &inputs : testCase.inputSets)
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

/// After an element type has changed, an extension may need to be a truncation
/// or the reverse, or its two types may be equal. Replaces `op` accordingly.
static void repairConversion(Operation *op) {
  if (!isa<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp, arith::ExtUIOp,
           arith::TruncIOp>(op))
    return;
  Value source = op->getOperand(0), result = op->getResult(0), repaired;
  Type type = result.getType();
  unsigned from = getElementTypeOrSelf(source).getIntOrFloatBitWidth();
  unsigned to = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  if (source.getType() == type)
    repaired = source;
  else if (from > to && isa<arith::ExtFOp>(op))
    repaired = arith::TruncFOp::create(builder, type, source);
  else if (from > to && isa<arith::ExtSIOp, arith::ExtUIOp>(op))
    repaired = arith::TruncIOp::create(builder, type, source);
  else if (from < to && isa<arith::TruncFOp>(op))
    repaired = arith::ExtFOp::create(builder, type, source);
  else if (from < to && isa<arith::TruncIOp>(op))
    repaired = arith::ExtSIOp::create(builder, type, source);
  else
    return;
  result.replaceAllUsesWith(repaired);
  op->erase();
}

bool replaceElementType(Case &testCase, Type former, Type element) {
  ElementType from = *elementTypeOf(former), to = *elementTypeOf(element);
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
  if (!changeTypes(testCase, changeType, changeData))
    return false;
  for (Operation *op : writtenOps(*testCase.module)) {
    if (!rebuildImplicitRegion(op))
      return false;
    repairConversion(op);
  }
  return true;
}

} // namespace misfold
