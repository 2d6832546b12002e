//===- Hlo.cpp - Helpers that build ops of StableHLO ----------------------===//

#include "backends/xla/generator/Hlo.h"

#include "ir/case/Constants.h"

using namespace mlir;

namespace misfold {

Shape axesBelow(size_t count, ArrayRef<int64_t> skipped) {
  Shape axes;
  for (int64_t axis = 0; axis < int64_t(count); ++axis)
    if (!llvm::is_contained(skipped, axis))
      axes.push_back(axis);
  return axes;
}

Type HloBuilder::drawElement() const {
  Type type = drawElementType(p);
  bool isOdd = type.isIndex() ||
               (!type.isInteger(1) && type.getIntOrFloatBitWidth() % 8 != 0) ||
               (type.isFloat() && type.getIntOrFloatBitWidth() == 8);
  return isOdd ? p.builder.getF32Type() : type;
}

Value HloBuilder::fresh(const Shape &sizes, Type element,
                        const Filler &filler) const {
  if (!p.draw.chance(15) || numElements(sizes) > p.style.mostElements)
    return p.argument(RankedTensorType::get(sizes, element), sizes, filler);
  Tensor data = makeTensor(*elementTypeOf(element), sizes, filler,
                           Flavour(p.draw.below(2)), p.draw.seed());
  return op("constant", {}, sizes, {{"value", toAttribute(element, data)}},
            element);
}

Value HloBuilder::sameType(Value model) const {
  auto earlier =
      p.values([&](Value value) { return value.getType() == model.getType(); });
  if (!earlier.empty() && p.draw.chance(40))
    return p.draw.recent(earlier);
  if (!p.draw.chance(25))
    return fresh(p.sizes(model), elementOf(model));
  ElementType type = *elementTypeOf(model.getType());
  Tensor data{type, p.sizes(model)};
  data.elements =
      std::vector(numElements(data.shape), drawConstant(p.draw, type));
  return op("constant", {}, data.shape,
            {{"value", toAttribute(elementOf(model), data)}}, elementOf(model));
}

Value HloBuilder::mainTensor(size_t leastRank) const {
  auto earlier =
      p.values([&](Value value) { return p.sizes(value).size() >= leastRank; });
  if (!earlier.empty() && !p.draw.chance(8))
    return p.draw.recent(earlier);
  Shape sizes = sizesOf(drawDims(p, leastRank));
  std::ranges::replace(sizes, 0, 1);
  Value tensor = fresh(sizes, drawElement());
  p.share(tensor);
  return tensor;
}

Value HloBuilder::splat(const Shape &sizes, Type element, double number) const {
  ElementType type = *elementTypeOf(element);
  Value scalar =
      op("constant", {}, {},
         {{"value",
           toAttribute(element, {type, {}, {Element::number(type, number)}})}},
         element);
  return sizes.empty() ? scalar : broadcast(scalar, sizes, {});
}

Value HloBuilder::op(StringRef name, ValueRange operands, const Shape &sizes,
                     Attributes attributes, Type element,
                     unsigned regions) const {
  Type type = RankedTensorType::get(
      sizes, element ? element : elementOf(operands.front()));
  return p.withSizes(
      p.emit(("stablehlo." + name).str(), operands, type, attributes, regions)
          ->getResult(0),
      sizes);
}

Value HloBuilder::elementwise(StringRef name, ValueRange operands) const {
  return op(name, operands, p.sizes(operands.back()), {},
            elementOf(operands.back()));
}

Value HloBuilder::compare(StringRef direction, Value a, Value b) const {
  return op("compare", {a, b}, p.sizes(a),
            own("comparison_direction", "comparison_direction " + direction),
            p.builder.getI1Type());
}

Value HloBuilder::convert(Value tensor, Type element) const {
  return elementOf(tensor) == element
             ? tensor
             : op("convert", tensor, p.sizes(tensor), {}, element);
}

Value HloBuilder::iota(const Shape &sizes, Type element, int64_t axis) const {
  return op("iota", {}, sizes, integer("iota_dimension", axis), element);
}

Value HloBuilder::broadcast(Value tensor, const Shape &sizes,
                            const Shape &axes) const {
  return op("broadcast_in_dim", tensor, sizes,
            integers("broadcast_dimensions", axes));
}

Value HloBuilder::dot(Value a, Value b, AxisPairs batch, AxisPairs contracted,
                      Type element) const {
  auto left = [](AxisPairs pairs) {
    return Shape(llvm::make_first_range(pairs).begin(),
                 llvm::make_first_range(pairs).end());
  };
  auto right = [](AxisPairs pairs) {
    return Shape(llvm::make_second_range(pairs).begin(),
                 llvm::make_second_range(pairs).end());
  };
  SmallVector<std::pair<int64_t, int64_t>> all(batch);
  llvm::append_range(all, contracted);
  Shape sizes;
  for (const auto &[tensor, axes] :
       {std::pair(a, left(batch)),
        {a, axesBelow(p.sizes(a).size(), left(all))},
        {b, axesBelow(p.sizes(b).size(), right(all))}})
    for (int64_t axis : axes)
      sizes.push_back(p.sizes(tensor)[axis]);
  return op("dot_general", {a, b}, sizes,
            own("dot_dimension_numbers",
                formatv("dot<lhs_batching_dimensions = {0}, "
                        "rhs_batching_dimensions = {1}, "
                        "lhs_contracting_dimensions = {2}, "
                        "rhs_contracting_dimensions = {3}>",
                        formatIndices(left(batch)), formatIndices(right(batch)),
                        formatIndices(left(contracted)),
                        formatIndices(right(contracted)))),
            element);
}

StringRef HloBuilder::drawCombiner(Type element) const {
  if (element.isInteger(1))
    return p.draw.pick({"or", "and", "xor"});
  return p.draw.pick({"add", "add", "maximum", "minimum", "multiply"});
}

Value HloBuilder::identityOf(StringRef combiner, Type element) const {
  if (combiner != "maximum" && combiner != "minimum")
    return splat({}, element,
                 combiner == "multiply" || combiner == "and" ? 1 : 0);
  ElementType type = *elementTypeOf(element);
  bool isMax = combiner == "maximum";
  Element limit =
      type.isFloat()
          ? Element::real(isMax ? -INFINITY : INFINITY)
          : Element::integer(type, isMax ? type.minSigned() : type.maxSigned());
  return op("constant", {}, {},
            {{"value", toAttribute(element, {type, {}, {limit}})}}, element);
}

void HloBuilder::fill(Region &region, TypeRange arguments,
                      function_ref<SmallVector<Value>(ValueRange)> body) const {
  p.within(region, arguments, [&](ValueRange values) {
    for (Value value : values)
      p.withSizes(value, cast<ShapedType>(value.getType()).getShape().vec());
    p.emit("stablehlo.return", body(values), {});
  });
}

Value HloBuilder::withCombiner(Value result, StringRef combiner) const {
  Type scalar = RankedTensorType::get({}, elementOf(result));
  fill(result.getDefiningOp()->getRegion(0), {scalar, scalar},
       [&](ValueRange x) {
         return SmallVector{combiner.empty() ? x[1] : elementwise(combiner, x)};
       });
  return result;
}

Value HloBuilder::reduce(Value tensor, const Shape &axes,
                         StringRef combiner) const {
  Shape sizes;
  for (int64_t axis : axesBelow(p.sizes(tensor).size(), axes))
    sizes.push_back(p.sizes(tensor)[axis]);
  return withCombiner(
      op("reduce", {tensor, identityOf(combiner, elementOf(tensor))}, sizes,
         integers("dimensions", axes), nullptr, /*regions=*/1),
      combiner);
}

NamedAttribute HloBuilder::integer(StringRef name, int64_t number) const {
  return {name, p.builder.getI64IntegerAttr(number)};
}

NamedAttribute HloBuilder::integers(StringRef name,
                                    const Shape &numbers) const {
  return {name, p.builder.getDenseI64ArrayAttr(numbers)};
}

NamedAttribute HloBuilder::own(StringRef name, const Twine &text) const {
  return {name, OpaqueAttr::get(p.builder.getStringAttr("stablehlo"),
                                text.str(), p.builder.getNoneType())};
}

} // namespace misfold
