//===- Operands.cpp - Types, attributes and operands for the tosa rules ---===//

#include "generators/dialects/tosa/Operands.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace misfold::tosa_rules {

/// Entry `i` is the type for bit `i` of a Types mask.
static constexpr ElementType allTypes[] = {
    ElementType::integer(1),  ElementType::integer(8),
    ElementType::integer(16), ElementType::integer(32),
    ElementType::integer(64), ElementType::f32(),
    ElementType::f16(),       ElementType::bf16()};

Types setOf(Type element) {
  return (1U << (llvm::find(allTypes, elementTypeOf(element)) - allTypes)) &
         any;
}

Type drawType(Program &p, Types types) {
  Type own = p.typeOf(p.style.element);
  if ((setOf(own) & types) && !p.draw.chance(20))
    return own;
  unsigned weights[] = {2, 3, 2, 5, 1, 5, 2, 2};
  for (auto [bit, weight] : llvm::enumerate(weights))
    weight *= types >> bit & 1;
  return p.typeOf(allTypes[p.draw.weighted(weights)]);
}

Types castTargets(Type element) {
  constexpr Types narrow = i8 | i16 | i32;
  switch (Types own = setOf(element)) {
  case i1:
    return narrow;
  case i64:
    return i32;
  case f32:
    return narrow | f16 | bf16;
  case f16:
  case bf16:
    return narrow | f32;
  default:
    return (i1 | narrow | floats | (own == i32 ? i64 : 0)) & ~own;
  }
}

Element summable(ElementType type, Flavour flavour, int64_t position,
                 Random &random) {
  Element element = anyData(type, flavour, position, random);
  if (flavour != Flavour::Wild || type.isFloat() || type.width < 32)
    return element;
  return Element::integer(type, element.asSigned(type) >> 6);
}

Element withoutNaNs(ElementType type, Flavour flavour, int64_t position,
                    Random &random) {
  Element element = anyData(type, flavour, position, random);
  return type.isFloat() && std::isnan(element.low()) ? Element::real(2.5)
                                                     : element;
}

/// The context of `p`, after loading the tosa dialect into it.
static MLIRContext *tosaContext(Program &p) {
  return p.builder.getContext()
      ->getOrLoadDialect<tosa::TosaDialect>()
      ->getContext();
}

static Value create(Program &p, StringRef name, Type type, ValueRange operands,
                    const Attributes &attributes) {
  return p.builder
      .create(p.builder.getUnknownLoc(),
              StringAttr::get(tosaContext(p), "tosa." + name), operands, type,
              attributes)
      ->getResult(0);
}

Value emit(Program &p, StringRef name, const Dims &dims, Type element,
           ValueRange operands, const Attributes &attributes) {
  // Occasionally declare more sizes dynamic than necessary, as frontends do
  // when they leave result types to shape inference.
  Dims declared = dims;
  if (p.style.dynamicPercent > 0 && p.draw.chance(3))
    for (Dim &dim : declared)
      dim.isDynamic |= drawDynamic(p);
  return p.withSizes(
      create(p, name, tensorType(declared, element), operands, attributes),
      sizesOf(dims));
}

NamedAttribute axisAttribute(Program &p, int64_t axis) {
  return {"axis", p.builder.getI32IntegerAttr(int32_t(axis))};
}

NamedAttribute drawNanMode(Program &p) {
  using enum tosa::NanPropagationMode;
  return {"nan_mode", tosa::NanPropagationModeAttr::get(
                          tosaContext(p), p.draw.pick({PROPAGATE, IGNORE}))};
}

NamedAttribute roundingMode(Program &p, bool isDouble) {
  using enum tosa::RoundingMode;
  return {"rounding_mode",
          tosa::RoundingModeAttr::get(tosaContext(p),
                                      isDouble ? DOUBLE_ROUND : SINGLE_ROUND)};
}

NamedAttribute resizeMode(Program &p, bool isBilinear) {
  using enum tosa::ResizeMode;
  return {"mode",
          tosa::ResizeModeAttr::get(tosaContext(p),
                                    isBilinear ? BILINEAR : NEAREST_NEIGHBOR)};
}

Value constantShape(Program &p, const Shape &numbers) {
  return create(p, "const_shape",
                tosa::shapeType::get(tosaContext(p), int(numbers.size())), {},
                {{"values", p.builder.getIndexTensorAttr(numbers)}});
}

Value constantTensor(Program &p, const Tensor &value) {
  DenseElementsAttr values = toAttribute(p.builder.getContext(), value);
  return p.withSizes(
      create(p, "const", values.getType(), {}, {{"values", values}}),
      value.shape);
}

Value single(Program &p, Type type, const Element &element) {
  return constantTensor(p, {*elementTypeOf(type), {1}, {element}});
}

Value single(Program &p, Type type, double number) {
  return single(p, type, Element::number(*elementTypeOf(type), number));
}

int64_t drawZeroPoint(Program &p, Type type) {
  return type.isInteger(8) ? p.draw.pick({0, 0, 1, -3, 17, -128, 127}) : 0;
}

Value fresh(Program &p, const Dims &dims, Type element, const Filler &filler,
            unsigned constantPercent) {
  Filler data = filler ? filler : p.draw.pick<Filler>({summable, anyData});
  if (!p.draw.chance(constantPercent))
    return freshTensor(p, dims, element, data);
  ElementType type = *elementTypeOf(element);
  auto flavour = Flavour(p.draw.weighted({2, 2, 2}));
  Tensor value = makeTensor(type, sizesOf(dims), data, flavour, p.draw.seed());
  if (p.draw.chance(55))
    llvm::fill(value.elements.edit(), filler ? Element(value.elements.front())
                                             : drawConstant(p.draw, type));
  return constantTensor(p, value);
}

Value input(Program &p, const Input &wanted) {
  bool mayCast = p.draw.chance(20);
  auto earlier = p.values([&](Value value) {
    if (!isa<TensorType>(value.getType()) || !setOf(elementOf(value)))
      return false;
    Shape sizes = p.sizes(value);
    Types types =
        setOf(elementOf(value)) | (mayCast ? castTargets(elementOf(value)) : 0);
    return (types & wanted.types) && numElements(sizes) > 0 &&
           sizes.size() <= wanted.mostRank &&
           sizes.size() + 2 >= wanted.leastRank;
  });
  if (earlier.empty() || p.draw.chance(8)) {
    Dims dims = drawDims(p, wanted.leastRank, wanted.mostRank);
    for (Dim &dim : dims)
      dim.size = std::max<int64_t>(dim.size, 1);
    Value tensor = fresh(p, dims, drawType(p, wanted.types), wanted.filler);
    p.share(tensor);
    return tensor;
  }

  Value tensor = p.draw.recent(earlier);
  if (!(setOf(elementOf(tensor)) & wanted.types))
    tensor = emit(p, "cast", p.dims(tensor),
                  drawType(p, castTargets(elementOf(tensor)) & wanted.types),
                  tensor);
  Shape sizes = p.sizes(tensor);
  if (sizes.size() >= wanted.leastRank)
    return tensor;
  while (sizes.size() < wanted.leastRank)
    sizes.insert(sizes.begin() + p.draw.below(sizes.size() + 1), 1);
  return reshaped(p, tensor, sizes);
}

Value reshaped(Program &p, Value tensor, const Shape &sizes) {
  Shape numbers = sizes;
  Dims dims =
      llvm::map_to_vector(sizes, [](int64_t size) { return Dim{size}; });
  if (!sizes.empty() && p.draw.chance(30)) {
    size_t open = p.draw.below(sizes.size());
    numbers[open] = -1;
    dims[open].isDynamic = !cast<ShapedType>(tensor.getType()).hasStaticShape();
  }
  return emit(p, "reshape", dims, elementOf(tensor),
              {tensor, constantShape(p, numbers)});
}

Value permuted(Program &p, Value tensor, const Shape &permutation) {
  SmallVector<int32_t> perms(permutation.begin(), permutation.end());
  return emit(p, "transpose", select(p.dims(tensor), permutation),
              elementOf(tensor), tensor,
              {{"perms", p.builder.getDenseI32ArrayAttr(perms)}});
}

Value padded(Program &p, Value tensor, const Shape &padding, Value filler) {
  Dims dims = p.dims(tensor);
  for (auto [d, dim] : llvm::enumerate(dims))
    dim.size += padding[2 * d] + padding[2 * d + 1];
  return emit(p, "pad", dims, elementOf(tensor),
              {tensor, constantShape(p, padding), filler});
}

Shape latestPermutation(Program &p, size_t rank) {
  tosaContext(p);
  auto op = p.latest<tosa::TransposeOp>();
  if (!op || op.getPerms().size() != rank)
    return p.draw.permutation(rank);
  return {op.getPerms().begin(), op.getPerms().end()};
}

} // namespace misfold::tosa_rules
