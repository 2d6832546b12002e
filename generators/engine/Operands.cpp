//===- Operands.cpp - Random types, shapes and operands for rules ---------===//

#include "generators/engine/Operands.h"

#include "generators/engine/Builders.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace misfold {

static constexpr int64_t maxFreshElements = 96;

ElementType drawAnyElementType(Choices &draw) {
  using T = ElementType;
  static constexpr T types[] = {
      T::integer(32), T::f32(), T::integer(8), T::integer(64), T::integer(16),
      T::index(),     T::f16(), T::bf16(),     T::f64(),       T::integer(1)};
  return types[draw.weighted({6, 6, 3, 2, 2, 2, 2, 2, 2, 2})];
}

Type drawElementType(Program &p) {
  return p.typeOf(p.draw.chance(20) ? drawAnyElementType(p.draw)
                                    : p.style.element);
}

Type drawFloatType(Program &p) {
  using T = ElementType;
  if (p.style.element.isFloat())
    return p.typeOf(p.style.element);
  return p.typeOf(
      p.draw.pick({T::f32(), T::f32(), T::f16(), T::bf16(), T::f64()}));
}

bool drawDynamic(Program &p) { return p.draw.chance(p.style.dynamicPercent); }

Dim drawDim(Program &p) {
  static constexpr int64_t sizes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 0};
  unsigned empty = p.style.hasEmptySizes ? 14 : 0;
  return {sizes[p.draw.weighted({18, 22, 18, 16, 6, 6, 3, 5, 2, 1, 1, empty})],
          drawDynamic(p)};
}

Dims drawDims(Program &p, size_t leastRank, size_t mostRank) {
  size_t rank = std::clamp<size_t>(p.draw.weighted({2, 12, 18, 10, 4, 2}),
                                   leastRank, mostRank);
  Dims dims;
  for (int64_t count = 1; dims.size() < rank;) {
    Dim dim = drawDim(p);
    dim.size = std::min(dim.size, maxFreshElements / count);
    count *= std::max<int64_t>(dim.size, 1);
    dims.push_back(dim);
  }
  return dims;
}

Dims varyDynamic(Program &p, Dims dims) {
  if (p.style.dynamicPercent > 0 && p.draw.chance(30))
    for (Dim &dim : dims)
      dim.isDynamic = drawDynamic(p);
  return dims;
}

Value constantIndex(Program &p, int64_t number) {
  return p.emit<arith::ConstantIndexOp>(number);
}

/// A `tensor.dim` of an earlier tensor's dimension of `size`, or null if no
/// tensor has such a dimension.
static Value dimOfSize(Program &p, int64_t size) {
  auto tensors = p.values([&](Value value) {
    return isa<TensorType>(value.getType()) &&
           llvm::is_contained(p.sizes(value), size);
  });
  if (tensors.empty())
    return nullptr;
  Value tensor = p.draw.recent(tensors);
  Shape sizes = p.sizes(tensor);
  return p.emit<tensor::DimOp>(tensor, llvm::find(sizes, size) - sizes.begin());
}

/// Computes `number` with an arith or affine op from an earlier index whose
/// value is known. There must be at least one such index.
static Value derivedIndex(Program &p, int64_t number) {
  auto [base, known] = p.draw.recent(p.pinned());
  if (p.draw.chance(50))
    return p.emit<arith::AddIOp>(base, constantIndex(p, number - known));
  AffineExpr x = p.builder.getAffineSymbolExpr(0);
  int64_t factor = p.draw.range(1, 3);
  if (p.draw.chance(30) && number <= known)
    return p.emit<affine::AffineMinOp>(
        AffineMap::get(0, 1, {x, p.builder.getAffineConstantExpr(number)},
                       x.getContext()),
        base);
  return p.emit<affine::AffineApplyOp>(
      AffineMap::get(0, 1, x * factor + (number - known * factor)), base);
}

Value indexValue(Program &p, int64_t number) {
  // The forms are 0: a constant, 1 and 3: an earlier value, 2: a `tensor.dim`,
  // 4: arithmetic. If the form is not possible, add a function argument.
  unsigned form = p.draw.weighted({7, 5, 5, 3, 1});
  if (form == 0)
    return constantIndex(p, number);
  if (form == 2)
    if (Value dim = dimOfSize(p, number))
      return p.pin(dim, number);
  if (form <= 3)
    for (auto [value, known] : llvm::reverse(p.pinned()))
      if (known == number)
        return value;
  if (form == 4 && !p.pinned().empty())
    return p.pin(derivedIndex(p, number), number);
  return p.pin(p.argument(p.builder.getIndexType(),
                          [&](Flavour) {
                            return Tensor{ElementType::index(),
                                          {},
                                          {Element::index(number)}};
                          }),
               number);
}

std::optional<int64_t> knownIndex(Program &p, OpFoldResult index) {
  for (auto [value, number] : p.pinned())
    if (OpFoldResult(value) == index)
      return number;
  return getConstantIntValue(index);
}

OpFoldResult mixed(Program &p, Dim dim) {
  if (dim.isDynamic)
    return indexValue(p, dim.size);
  return p.builder.getIndexAttr(dim.size);
}

SmallVector<OpFoldResult> mixed(Program &p, ArrayRef<Dim> dims) {
  return llvm::map_to_vector(dims, [&](Dim dim) { return mixed(p, dim); });
}

SmallVector<Value> dynamicSizes(Program &p, ArrayRef<Dim> dims) {
  SmallVector<Value> sizes;
  for (Dim dim : dims)
    if (dim.isDynamic)
      sizes.push_back(indexValue(p, dim.size));
  return sizes;
}

Value constant(Program &p, Type type, const Element &element) {
  auto build = [&]() -> Value {
    return p.emit<arith::ConstantOp>(toAttribute(type, element));
  };
  return p.draw.chance(30) ? build() : p.outside(build);
}

Value constant(Program &p, Type type, double value) {
  return constant(p, type, Element::number(*elementTypeOf(type), value));
}

Value scalarOperand(Program &p, Type type) {
  auto earlier = p.values([&](Value value) { return value.getType() == type; });
  if (!earlier.empty() && !p.draw.chance(35))
    return p.draw.recent(earlier);
  Value scalar = p.outside([&] {
    return p.draw.chance(40)
               ? p.argument(type, Shape())
               : constant(p, type, drawConstant(p.draw, *elementTypeOf(type)));
  });
  p.share(scalar);
  return scalar;
}

Value freshTensor(Program &p, const Dims &dims, Type element,
                  const Filler &filler) {
  Type type = tensorType(dims, element);
  Shape sizes = sizesOf(dims);
  // 0: an argument, 1: a dense constant, 2: a splat, 3: a layout op.
  unsigned form = p.draw.weighted({13, 3, 2, 2});
  if (form == 0)
    return p.argument(type, sizes, filler);
  if (form == 3)
    return throughLayoutOp(p, dims, [&](const Dims &source) {
      return freshTensor(p, source, element, filler);
    });

  auto flavour = Flavour(p.draw.weighted({3, 2, 1}));
  Tensor data = makeTensor(*elementTypeOf(element), sizes, filler, flavour,
                           p.draw.seed());
  if (form == 2 && !data.elements.empty())
    llvm::fill(data.elements.edit(), Element(data.elements.front()));
  return p.withSizes(buildConstant(p.builder, type, data), sizes);
}

Value tensorOperand(Program &p, const Dims &dims, Type element) {
  auto earlier = p.values([&](Value value) {
    return isa<TensorType>(value.getType()) && elementOf(value) == element &&
           p.sizes(value) == sizesOf(dims);
  });
  if (!earlier.empty() && !p.draw.chance(50))
    return castTo(p, p.draw.recent(earlier), dims);
  if (p.draw.chance(25))
    return filled(p, dims, scalarOperand(p, element));
  return freshTensor(p, dims, element);
}

Value destination(Program &p, const Dims &dims, Type element) {
  switch (p.draw.weighted({15, 4, 1})) {
  case 0:
    return emptyTensor(p, dims, element);
  case 1:
    return tensorOperand(p, dims, element);
  default:
    return throughLayoutOp(p, dims, [&](const Dims &source) {
      return emptyTensor(p, source, element);
    });
  }
}

Value mainTensor(Program &p, const OperandNeeds &wanted) {
  auto earlier = p.values([&](Value value) {
    if (!isa<TensorType>(value.getType()))
      return false;
    Shape sizes = p.sizes(value);
    return sizes.size() >= wanted.leastRank &&
           sizes.size() <= wanted.mostRank &&
           (!wanted.notEmpty || numElements(sizes) > 0) &&
           (!wanted.floats || elementOf(value).isFloat());
  });
  if (!earlier.empty() && !p.draw.chance(8))
    return p.draw.recent(earlier);

  Dims dims = drawDims(p, wanted.leastRank, wanted.mostRank);
  for (Dim &dim : dims)
    dim.size = std::max<int64_t>(dim.size, wanted.notEmpty);
  Value tensor = freshTensor(
      p, dims, wanted.floats ? drawFloatType(p) : drawElementType(p));
  p.share(tensor);
  return tensor;
}

} // namespace misfold
