//===- Constants.cpp - Values to and from MLIR types and attributes -------===//

#include "ir/case/Constants.h"

#include "ir/case/ForeignDialects.h"
#include "ir/values/Float.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

std::optional<ElementType> elementTypeOf(Type type) {
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.isScalable())
    return std::nullopt;
  if (isa<TensorType, BaseMemRefType, VectorType>(type))
    type = getElementTypeOrSelf(type);
  else if (isa<OpaqueType>(type) && !holdsPointers(type))
    type = getElementTypeOrSelf(builtinTypeOf(type));
  if (auto integer = dyn_cast<IntegerType>(type)) {
    if (integer.getWidth() < 1 || integer.getWidth() > 64)
      return std::nullopt;
    return ElementType::integer(integer.getWidth());
  }
  if (type.isIndex())
    return ElementType::index();
  if (type.isF32())
    return ElementType::f32();
  if (type.isF16())
    return ElementType::f16();
  if (type.isBF16())
    return ElementType::bf16();
  if (type.isF64())
    return ElementType::f64();
  return std::nullopt;
}

bool hasSizes(ShapedType type, ArrayRef<int64_t> sizes) {
  return !type.hasRank() ||
         llvm::equal(
             type.getShape(), sizes, [](int64_t promised, int64_t size) {
               return ShapedType::isDynamic(promised) || promised == size;
             });
}

bool fitsType(const Tensor &value, Type type) {
  type = builtinTypeOf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  return elementTypeOf(type) == value.type &&
         (shaped ? hasSizes(shaped, value.shape) : value.shape.empty());
}

Type toType(MLIRContext *context, ElementType type) {
  Builder builder(context);
  if (type.isIndex())
    return builder.getIndexType();
  if (!type.isFloat())
    return builder.getIntegerType(type.width);
  if (type.width == 16)
    return type == ElementType::f16() ? builder.getF16Type()
                                      : builder.getBF16Type();
  return type.width == 32 ? builder.getF32Type() : builder.getF64Type();
}

std::optional<Tensor> toTensor(Attribute attribute) {
  auto typed = dyn_cast<TypedAttr>(attribute);
  auto type = typed ? elementTypeOf(typed.getType()) : std::nullopt;
  if (!type)
    return std::nullopt;

  Tensor tensor{*type};
  auto append = [&](const APInt &bits) {
    uint64_t word = bits.getZExtValue();
    tensor.elements.push_back(isSignalling(*type, word)
                                  ? Element::unknown()
                                  : Element::fromBits(*type, word));
  };
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    append(integer.getValue());
  } else if (auto real = dyn_cast<FloatAttr>(attribute)) {
    append(real.getValue().bitcastToAPInt());
  } else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute)) {
    tensor.shape = dense.getType().getShape().vec();
    if (type->isFloat())
      for (const APFloat &value : dense.getValues<APFloat>())
        append(value.bitcastToAPInt());
    else
      llvm::for_each(dense.getValues<APInt>(), append);
  } else {
    return std::nullopt;
  }
  return tensor;
}

static APInt toAPInt(ElementType type, const Element &element) {
  return {type.width, element.toBits(type)};
}

TypedAttr toAttribute(Type type, const Element &element) {
  APInt bits = toAPInt(*elementTypeOf(type), element);
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

DenseElementsAttr toAttribute(MLIRContext *context, const Tensor &tensor) {
  auto type = RankedTensorType::get(tensor.shape, toType(context, tensor.type));
  auto bits = llvm::map_to_vector(tensor.elements, [&](const Element &element) {
    return toAPInt(tensor.type, element);
  });
  auto real = dyn_cast<FloatType>(type.getElementType());
  if (!real)
    return DenseElementsAttr::get(type, bits);
  return DenseElementsAttr::get(
      type, llvm::map_to_vector(bits, [&](const APInt &pattern) {
        return APFloat(real.getFloatSemantics(), pattern);
      }));
}

Value buildConstant(OpBuilder &builder, Type type, const Tensor &value) {
  if (Type builtin = builtinTypeOf(type); builtin != type)
    return castFromBuiltin(builder, buildConstant(builder, builtin, value),
                           type);
  Location loc = builder.getUnknownLoc();
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return arith::ConstantOp::create(builder, loc,
                                     toAttribute(type, value.elements.front()));
  DenseElementsAttr dense = toAttribute(builder.getContext(), value);
  if (shaped.hasStaticShape())
    dense = dense.bitcast(shaped.getElementType()).reshape(shaped);
  Value constant = arith::ConstantOp::create(builder, loc, dense);
  if (constant.getType() == type)
    return constant;
  return tensor::CastOp::create(builder, loc, type, constant);
}

} // namespace misfold
