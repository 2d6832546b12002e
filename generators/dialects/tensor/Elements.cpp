//===- Elements.cpp - Rules for element access and for arithmetic ---------===//

#include "generators/dialects/tensor/Links.h"
#include "generators/dialects/tensor/Rules.h"

using namespace mlir;

namespace misfold {

/// Random in-bounds indices into `tensor`.
static SmallVector<Value> drawPoint(Program &p, Value tensor) {
  // If `tensor` comes from a `tensor.insert`, often use the same position. The
  // indices may be other SSA values, so the compiler cannot always tell.
  auto last = tensor.getDefiningOp<tensor::InsertOp>();
  bool isSame = last && p.draw.chance(40), isPlain = p.draw.chance(35);
  SmallVector<Value> point;
  for (auto [d, dim] : llvm::enumerate(p.dims(tensor))) {
    // Often avoid index 0, at which a wrong stride gives the right address.
    int64_t at = p.draw.range(dim.size > 1 && p.draw.chance(50), dim.size - 1);
    if (isSame)
      at = knownIndex(p, last.getIndices()[d]).value_or(at);
    point.push_back(isPlain ? constantIndex(p, at) : indexValue(p, at));
  }
  return point;
}

void rules::dim(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1});
  unsigned d = p.draw.below(p.sizes(tensor).size());
  Value which = p.draw.chance(10) ? indexValue(p, d) : constantIndex(p, d);
  p.offer(p.pin(p.emit<tensor::DimOp>(tensor, which), p.sizes(tensor)[d]));
}

void rules::extract(Program &p) {
  Value tensor = mainTensor(p, {.notEmpty = true});
  p.offer(p.emit<tensor::ExtractOp>(tensor, drawPoint(p, tensor)));
}

void rules::insert(Program &p) {
  Value tensor = mainTensor(p, {.notEmpty = true});
  Value scalar = scalarOperand(p, elementOf(tensor));
  p.offer(p.emitTensor<tensor::InsertOp>(p.sizes(tensor), scalar, tensor,
                                         drawPoint(p, tensor)));
}

void rules::splat(Program &p) {
  Dims dims = drawDims(p);
  Value scalar = scalarOperand(p, drawElementType(p));
  p.offer(p.emitTensor<tensor::SplatOp>(sizesOf(dims), scalar,
                                        tensorType(dims, scalar.getType()),
                                        dynamicSizes(p, dims)));
}

void rules::fromElements(Program &p) {
  Shape sizes(p.draw.pick({1, 1, 2, 2, 2, 2, 3, 0}));
  for (int64_t &size : sizes)
    size = sizes.size() > 2 ? p.draw.range(1, 2) : p.draw.pick({1, 2, 2, 3, 4});
  Type element = drawElementType(p);
  SmallVector<Value> scalars(numElements(sizes));
  // Often use distinct constants. Reused scalars tend to repeat, and swapping
  // two equal elements would go unnoticed.
  bool areDistinct = p.draw.chance(50);
  for (auto [i, scalar] : llvm::enumerate(scalars))
    scalar = areDistinct && !p.draw.chance(15)
                 ? constant(p, element, double(i + 1))
                 : scalarOperand(p, element);
  p.offer(p.emitTensor<tensor::FromElementsOp>(
      sizes, RankedTensorType::get(sizes, element), scalars));
}

void rules::generate(Program &p) {
  Dims dims = drawDims(p);
  Type element = drawElementType(p);
  auto op = p.emit<tensor::GenerateOp>(tensorType(dims, element),
                                       dynamicSizes(p, dims));
  p.within(op.getBody(),
           SmallVector<Type>(dims.size(), p.builder.getIndexType()),
           [&](ValueRange point) {
             if (p.draw.chance(20))
               point = point.take_front(p.draw.below(point.size() + 1));
             p.emit<tensor::YieldOp>(Expression(p, point).build(element, 2));
           });
  p.offer(p.withSizes(op, sizesOf(dims)));
}

void rules::scalarArithmetic(Program &p) {
  SmallVector<Value> leaves(p.draw.range(1, 2));
  Type type = drawElementType(p);
  for (Value &leaf : leaves)
    leaf = scalarOperand(p, type);
  p.offer(Expression(p, leaves).build(nullptr, 5));
}

void rules::tensorArithmetic(Program &p) {
  SmallVector<Value> leaves = {mainTensor(p)};
  if (p.draw.chance(50))
    leaves.push_back(tensorOperand(p, p.dims(leaves[0]), elementOf(leaves[0])));
  p.offer(Expression(p, leaves).build(nullptr));
}

/// Emits a `linalg.generic` with several short expressions, each evaluated on
/// 16 to 32 values that are rich in special cases. Many values make it likely
/// that one triggers a wrong rewrite. The expressions are short because later
/// ops often mask a wrong intermediate value.
void rules::sampledArithmetic(Program &p) {
  Dims dims = {{p.draw.range(16, 32)}};
  Type type = drawElementType(p);
  AffineMap map = loopMap(p, 1, Shape{0});
  SmallVector<Access> inputs(2), outputs(p.draw.range(2, 4));
  for (Access &input : inputs)
    input = {freshTensor(p, dims, type, edgeCaseData), map};
  for (Access &output : outputs)
    output = {emptyTensor(p, dims, type), map};
  auto body = [&](ValueRange elements) {
    return llvm::map_to_vector(outputs, [&](const Access &) {
      return Expression(p, elements.take_front(p.draw.range(1, 2)), 65)
          .build(type, 2);
    });
  };
  for (Value result : misfold::generic(p, inputs, outputs, body))
    p.offer(result);
}

void rules::selectTensor(Program &p) {
  Value tensor = mainTensor(p);
  Value other = tensorOperand(p, p.dims(tensor), elementOf(tensor));
  if (p.draw.chance(50))
    std::swap(tensor, other);
  Value condition = scalarOperand(p, p.builder.getI1Type());
  p.offer(emitNamed(p, "arith.select", {condition, tensor, other}));
}

/// Emits integer arithmetic on values that are first clamped to a small range,
/// to exercise integer range analysis.
void rules::boundedArithmetic(Program &p) {
  Dims dims = {{p.draw.range(4, 12)}};
  ElementType type = drawAnyElementType(p.draw);
  if (type.isFloat())
    type = ElementType::integer(type.width);
  AffineMap map = loopMap(p, 1, Shape{0});
  SmallVector<Access> inputs(p.draw.range(1, 2));
  for (Access &input : inputs)
    input = {freshTensor(p, dims, p.typeOf(type)), map};
  Access output{emptyTensor(p, dims, p.typeOf(type)), map};

  p.offer(misfold::generic(p, inputs, output, [&](ValueRange elements) {
    Expression e(p, {});
    auto operands = llvm::map_to_vector(elements.drop_back(),
                                        [&](Value x) { return bounded(e, x); });
    Value x = operands.front();
    for (int64_t count = p.draw.range(1, 3); count > 0; --count) {
      Value y =
          p.draw.chance(40) ? someConstant(e, x) : p.draw.recent(operands);
      x = anyBinary(e, x, y);
      operands.insert(operands.begin(), x);
    }
    // A wrong range only changes the result if something is folded because of
    // it, so often end in a comparison.
    if (p.draw.chance(50))
      x = castSafely(e, compared(p, x, someConstant(e, x)), x.getType());
    return SmallVector<Value>{Expression(p, x).build(x.getType(), 1)};
  })[0]);
}

} // namespace misfold
