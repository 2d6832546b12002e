//===- Reduction.cpp - Rules for vector reductions and contractions -------===//

#include "generators/dialects/vector/Rules.h"
#include "generators/dialects/vector/Vectors.h"

using namespace mlir;

namespace misfold::vectors {

using vector::CombiningKind;

/// A combining kind for the element type of `value`: `add`, or with a
/// probability of `otherPercent` in 100 another kind.
static CombiningKind drawKind(Program &p, Value value, unsigned otherPercent) {
  using enum CombiningKind;
  if (!p.draw.chance(otherPercent))
    return ADD;
  if (elementOf(value).isFloat())
    return p.draw.pick({MUL, MAXIMUMF, MINIMUMF, MAXNUMF, MINNUMF});
  return p.draw.pick({MUL, MAXSI, MINSI, MAXUI, MINUI, AND, OR, XOR});
}

static Shape sizesAt(const Shape &shape, const Shape &dims) {
  Shape sizes;
  llvm::transform(dims, std::back_inserter(sizes),
                  [&](int64_t d) { return shape[d]; });
  return sizes;
}

/// An accumulator operand. It is often a constant zero, which folders match.
static Value accumulator(Program &p, const Shape &shape, Type element) {
  if (!p.draw.chance(25))
    return lanesOperand(p, shape, element);
  Element zero = Element::number(*elementTypeOf(element), 0);
  return shape.empty() ? constant(p, element, zero)
                       : splat(p, VectorType::get(shape, element), zero);
}

static Type widerThan(Program &p, Type type) {
  if (type.isIndex() || type.getIntOrFloatBitWidth() >= 32)
    return type;
  return type.isFloat() ? Type(p.builder.getF32Type()) : p.builder.getI32Type();
}

/// Often extends the elements of `vector`, as real code does before a
/// reduction.
static Value maybeWidened(Program &p, Value vector) {
  if (!p.draw.chance(40))
    return vector;
  Type wide = elementOf(vector).isInteger(32) ? p.builder.getI64Type()
                                              : widerThan(p, elementOf(vector));
  return convertLanes(p, vector, wide, p.draw.chance(35));
}

void reduction(Program &p) {
  Value source = mainVector(p);
  Shape shape = shapeOf(source);
  if (shape.size() > 1) {
    shape = {numElements(shape)};
    source = p.emit<vector::ShapeCastOp>(withLanes(source, shape), source);
  }
  source = maybeWidened(p, source);
  Value acc =
      p.draw.chance(50) ? accumulator(p, {}, elementOf(source)) : Value();
  Value mask = optionalMask(p, shape, 30);
  p.offer(underMask(
      p, mask,
      p.emit<vector::ReductionOp>(drawKind(p, source, 50), source, acc)));
}

void multiReduction(Program &p) {
  Value source = maybeWidened(p, mainVector(p, {.leastRank = 1}));
  if (p.draw.chance(20))
    source =
        emitNamed(p, elementOf(source).isFloat() ? "arith.mulf" : "arith.muli",
                  {source, siblingOf(p, source)});
  Shape shape = shapeOf(source), dims = p.draw.subset(shape.size(), 45);
  if (dims.empty() && !p.draw.chance(3))
    dims = {p.draw.below(shape.size())};
  Value acc = accumulator(p, sizesAt(shape, complement(shape.size(), dims)),
                          elementOf(source));
  if (p.draw.chance(10))
    std::ranges::reverse(dims);
  Value mask = optionalMask(p, shape, 30);
  offerLanes(
      p, underMask(p, mask,
                   p.emit<vector::MultiDimReductionOp>(
                       drawKind(p, source, 50), source, acc, ArrayRef(dims))));
}

void outerProduct(Program &p) {
  Value lhs = mainVector(p, {.leastRank = 1, .mostRank = 1});
  Shape shape = shapeOf(lhs), columns;
  if (!p.draw.chance(25))
    columns = {p.draw.range(1, 3)};
  Value rhs = lanesOperand(p, columns, elementOf(lhs));
  llvm::append_range(shape, columns);
  Value acc =
      p.draw.chance(70) ? accumulator(p, shape, elementOf(lhs)) : Value();
  Value mask = acc ? optionalMask(p, shape, 30) : Value();
  offerLanes(p, underMask(p, mask,
                          p.emit<vector::OuterProductOp>(
                              Type(withLanes(lhs, shape)), lhs, rhs, acc,
                              drawKind(p, lhs, 40))));
}

void scan(Program &p) {
  Value source = mainVector(p, {.leastRank = 1});
  Shape across = shapeOf(source);
  uint64_t d = p.draw.below(across.size());
  across.erase(across.begin() + d);
  Value initial = vectorOperand(p, withLanes(source, across));
  auto op = p.emit<vector::ScanOp>(drawKind(p, source, 55), source, initial, d,
                                   /*inclusive=*/p.draw.chance(50));
  offerLanes(p, op.getAccumulatedValue());
  offerLanes(p, op.getDest());
}

//===-- Contractions ------------------------------------------------------===//

namespace {
/// The role of a loop in a contraction, in the loop order of a batch matmul.
enum class Role : uint8_t { Batch, Row, Column, Sum };

/// The size and the role of each loop of a `vector.contract`, and the loops
/// that index each of its operands.
struct Loops {
  Shape sizes, lhs, rhs, acc;
  SmallVector<Role> roles;
};
} // namespace

static Loops drawLoops(Program &p, const Shape &lhsShape) {
  using enum Role;
  Shape sizes = lhsShape;
  auto roles = llvm::map_to_vector(sizes, [&](int64_t) {
    return p.draw.pick({Row, Row, Row, Row, Batch, Sum});
  });
  roles[roles.size() - 1 - p.draw.below(roles.size())] = Sum;
  for (int more = p.draw.pick({1, 1, 1, 0, 0, 2}); more > 0; --more) {
    sizes.push_back(p.draw.range(1, numElements(sizes) > 24 ? 1 : 4));
    roles.push_back(Column);
  }

  auto order = llvm::to_vector(llvm::seq<int64_t>(sizes.size()));
  llvm::sort(order, [&](int64_t a, int64_t b) {
    return std::pair(roles[a], a) < std::pair(roles[b], b);
  });
  Loops loops{.lhs = Shape(lhsShape.size())};
  for (int64_t d : maybeShuffled(p, Shape(order.begin(), order.end()), 20)) {
    int64_t loop = std::ssize(loops.sizes);
    loops.sizes.push_back(sizes[d]);
    loops.roles.push_back(roles[d]);
    if (roles[d] != Column)
      loops.lhs[d] = loop;
    if (roles[d] != Row)
      loops.rhs.push_back(loop);
    if (roles[d] != Sum)
      loops.acc.push_back(loop);
  }
  loops.rhs = maybeShuffled(p, loops.rhs, 70);
  loops.acc = maybeShuffled(p, loops.acc, 35);
  return loops;
}

void contract(Program &p) {
  Value lhs = mainVector(p, {.leastRank = 1, .mostRank = 3});
  Loops loops = drawLoops(p, shapeOf(lhs));
  Value rhs = vectorOperand(p, withLanes(lhs, sizesAt(loops.sizes, loops.rhs)));
  Type element = elementOf(lhs);
  if (p.draw.chance(40))
    element = widerThan(p, element);
  if (p.draw.chance(50)) {
    bool asUnsigned = p.draw.chance(25);
    lhs = convertLanes(p, lhs, element, asUnsigned);
    rhs = convertLanes(p, rhs, element, asUnsigned);
  }
  if (p.draw.chance(25)) {
    std::swap(lhs, rhs);
    std::swap(loops.lhs, loops.rhs);
  }

  Value acc = accumulator(p, sizesAt(loops.sizes, loops.acc), element);
  Value mask = optionalMask(p, loops.sizes, 20);
  size_t count = loops.sizes.size();
  ArrayAttr maps = p.builder.getAffineMapArrayAttr(
      {loopMap(p, count, loops.lhs), loopMap(p, count, loops.rhs),
       loopMap(p, count, loops.acc)});
  auto iterators =
      llvm::map_to_vector(loops.roles, [&](Role role) -> Attribute {
        using enum vector::IteratorType;
        return p.builder.getAttr<vector::IteratorTypeAttr>(
            role == Role::Sum ? reduction : parallel);
      });
  Value result =
      underMask(p, mask,
                p.emit<vector::ContractionOp>(lhs, rhs, acc, maps,
                                              p.builder.getArrayAttr(iterators),
                                              drawKind(p, acc, 12)));
  if (p.draw.chance(25))
    result = combineLanes(
        p, result, lanesOperand(p, sizesAt(loops.sizes, loops.acc), element));
  offerLanes(p, result);
}

} // namespace misfold::vectors
