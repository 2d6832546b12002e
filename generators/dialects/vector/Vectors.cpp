//===- Vectors.cpp - Types and operands for the vector rules --------------===//

#include "generators/dialects/vector/Vectors.h"

using namespace mlir;

namespace misfold::vectors {

static constexpr int64_t maxFreshLanes = 48;

static VectorType withLanes(VectorType type, const Shape &shape) {
  return VectorType::get(shape, type.getElementType());
}

//===-- Types -------------------------------------------------------------===//

int64_t drawLaneCount(Program &p) {
  static constexpr int64_t counts[] = {2, 1, 4, 3, 8, 6, 5, 16};
  return counts[p.draw.weighted({26, 24, 20, 16, 6, 4, 3, 1})];
}

Shape drawShape(Program &p, size_t leastRank, size_t mostRank) {
  size_t rank = std::clamp<size_t>(p.draw.weighted({1, 10, 14, 7, 2}),
                                   leastRank, mostRank);
  Shape shape;
  while (shape.size() < rank)
    shape.push_back(
        std::min(drawLaneCount(p), maxFreshLanes / numElements(shape)));
  return shape;
}

/// Splits dimension `d` of `shape` into two adjacent dimensions.
static void split(Program &p, Shape &shape, size_t d) {
  int64_t factor = p.draw.range(1, std::max<int64_t>(shape[d] / 2, 1));
  while (shape[d] % factor != 0)
    ++factor;
  shape[d] /= factor;
  shape.insert(shape.begin() + d + p.draw.chance(50), factor);
}

Shape drawReshape(Program &p, Shape shape) {
  for (int edits = p.draw.pick({1, 1, 2, 3}); edits > 0; --edits) {
    unsigned form = p.draw.weighted({4, 4, 3, 3, 1});
    bool hasRoom = shape.size() < maxVectorRank;
    if (form == 0 && shape.size() > 1) {
      size_t d = p.draw.below(shape.size() - 1);
      shape[d] *= shape[d + 1];
      shape.erase(shape.begin() + d + 1);
    } else if (form <= 1 && hasRoom && !shape.empty()) {
      split(p, shape, p.draw.below(shape.size()));
    } else if (form == 2 && llvm::is_contained(shape, 1)) {
      shape.erase(llvm::find(shape, 1));
    } else if (form <= 3 && hasRoom) {
      shape.insert(shape.begin() + p.draw.below(shape.size() + 1), 1);
    } else {
      std::ranges::reverse(shape);
    }
  }
  return shape;
}

//===-- Between tensors and vectors ---------------------------------------===//

static Dims staticDims(const Shape &shape) {
  return llvm::map_to_vector(shape, [](int64_t size) { return Dim{size}; });
}

static SmallVector<Value> origin(Program &p, size_t rank) {
  return SmallVector<Value>(rank, rank ? constantIndex(p, 0) : Value());
}

static Value readWhole(Program &p, Value tensor) {
  Shape sizes = p.sizes(tensor);
  SmallVector<bool> inBounds(sizes.size(), true);
  return p.emit<vector::TransferReadOp>(
      withLanes(tensor, sizes), tensor, origin(p, sizes.size()),
      constant(p, elementOf(tensor), 0.0), ArrayRef(inBounds));
}

static Value toResult(Program &p, Value vector) {
  vector = storable(p, vector);
  Shape shape = shapeOf(vector);
  SmallVector<bool> inBounds(shape.size(), true);
  return p.emitTensor<vector::TransferWriteOp>(
      shape, vector, emptyTensor(p, staticDims(shape), elementOf(vector)),
      origin(p, shape.size()), ArrayRef(inBounds));
}

static bool mustWiden(Program &p, Value value) {
  return elementOf(value).isInteger(1) && !p.draw.chance(5);
}

Value storable(Program &p, Value vector) {
  return mustWiden(p, vector)
             ? convertLanes(p, vector, p.builder.getI8Type(), true)
             : vector;
}

Value mainMemoryTensor(Program &p, size_t leastRank) {
  Value tensor = mainTensor(p, {.leastRank = leastRank, .notEmpty = true});
  return mustWiden(p, tensor) ? convert(p, tensor, p.builder.getI8Type(), true)
                              : tensor;
}

void offerLanes(Program &p, Value value) {
  if (isa<VectorType>(value.getType()))
    p.offer(p.withSizes(value, shapeOf(value)), toResult);
  else
    p.offer(value);
}

//===-- New vectors -------------------------------------------------------===//

Value offsetValue(Program &p, int64_t number) {
  return drawDynamic(p) ? indexValue(p, number) : constantIndex(p, number);
}

Value splat(Program &p, VectorType type, const Element &element) {
  Attribute lane = toAttribute(type.getElementType(), element);
  return p.emit<arith::ConstantOp>(DenseElementsAttr::get(type, lane));
}

static Value transposeOfFresh(Program &p, VectorType type,
                              const Filler &filler) {
  Shape order = p.draw.permutation(type.getRank()), shape(order.size());
  for (auto [d, size] : llvm::zip_equal(order, type.getShape()))
    shape[d] = size;
  return p.emit<vector::TransposeOp>(
      freshVector(p, withLanes(type, shape), filler), order);
}

static Value broadcastOfFresh(Program &p, VectorType type,
                              const Filler &filler) {
  Shape shape = type.getShape().take_back(p.draw.below(type.getRank() + 1));
  for (int64_t d : p.draw.subset(shape.size(), 30))
    shape[d] = 1;
  Value source = freshVector(p, withLanes(type, shape), filler);
  if (shape.empty() && !p.draw.chance(30))
    source = p.emit<vector::ExtractOp>(source);
  return p.emit<vector::BroadcastOp>(type, source);
}

static Value shapeCastOfFresh(Program &p, VectorType type,
                              const Filler &filler) {
  Shape shape = drawReshape(p, type.getShape());
  return p.emit<vector::ShapeCastOp>(
      type, freshVector(p, withLanes(type, shape), filler));
}

static Value rowOfFresh(Program &p, VectorType type, const Filler &filler) {
  Shape shape = type.getShape();
  if (shape.empty() || shape.size() >= maxVectorRank ||
      numElements(shape) > maxFreshLanes / 2)
    return shapeCastOfFresh(p, type, filler);
  shape.insert(shape.begin(), p.draw.range(1, 2));
  return p.emit<vector::ExtractOp>(
      freshVector(p, withLanes(type, shape), filler),
      p.draw.range(0, shape.front() - 1));
}

static Value constantVector(Program &p, VectorType type, const Filler &filler,
                            bool isSplat) {
  auto flavour = Flavour(p.draw.weighted({3, 2, 1}));
  Tensor data = makeTensor(*elementTypeOf(type), type.getShape(), filler,
                           flavour, p.draw.seed());
  return isSplat ? splat(p, type, data.elements.front())
                 : buildConstant(p.builder, type, data);
}

Value freshVector(Program &p, VectorType type, const Filler &filler) {
  static constexpr std::array producers = {transposeOfFresh, broadcastOfFresh,
                                           shapeCastOfFresh, rowOfFresh};
  unsigned form = p.draw.weighted({24, 4, 2, 3, 5, 3, 1});
  if (form == 3 && type.getRank() < 2)
    form = 0;
  if (form >= 3)
    return producers[form - 3](p, type, filler);
  if (type.getElementType().isInteger(1))
    return freshMask(p, type.getShape());
  if (form > 0)
    return constantVector(p, type, filler, form == 2);

  Shape shape = type.getShape();
  Type tensor = RankedTensorType::get(shape, type.getElementType());
  return readWhole(p, p.argument(tensor, shape, filler));
}

//===-- Operands ----------------------------------------------------------===//

Value vectorOperand(Program &p, VectorType type) {
  auto earlier = p.values([&](Value value) { return value.getType() == type; });
  if (!earlier.empty() && !p.draw.chance(40))
    return p.draw.recent(earlier);
  if (p.draw.chance(10))
    return splat(p, type, drawConstant(p.draw, *elementTypeOf(type)));
  // Often broadcast the same scalar as the latest broadcast, since folders
  // match two splats of one value.
  auto last = p.latest<vector::BroadcastOp>();
  if (last && last.getSourceType() == type.getElementType() &&
      p.draw.chance(30))
    return p.emit<vector::BroadcastOp>(type, last.getSource());
  if (p.draw.chance(10))
    return p.emit<vector::BroadcastOp>(type,
                                       scalarOperand(p, type.getElementType()));
  return freshVector(p, type);
}

Value lanesOperand(Program &p, const Shape &shape, Type element) {
  return shape.empty() ? scalarOperand(p, element)
                       : vectorOperand(p, VectorType::get(shape, element));
}

Value siblingOf(Program &p, Value vector) {
  Operation *op = vector.getDefiningOp();
  if (!op || op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      p.draw.chance(35))
    return p.draw.chance(25) ? vectorOperand(p, vectorTypeOf(vector))
                             : freshVector(p, vectorTypeOf(vector));
  Type type = op->getOperand(0).getType();
  Value source = isa<VectorType>(type)
                     ? freshVector(p, llvm::cast<VectorType>(type))
                     : scalarOperand(p, type);
  Operation *sibling = p.builder.clone(*op);
  sibling->setOperand(0, source);
  return sibling->getResult(0);
}

Value mainVector(Program &p, const OperandNeeds &wanted) {
  auto fits = [&](Value value) {
    Shape sizes = p.sizes(value);
    return sizes.size() >= wanted.leastRank &&
           sizes.size() <= std::min(wanted.mostRank, maxVectorRank) &&
           numElements(sizes) > 0 && numElements(sizes) <= maxLanes &&
           (!wanted.floats || elementOf(value).isFloat());
  };
  // An i1 vector that already has uses is usually another op's mask, so seldom
  // take it as the main operand.
  bool takesMasks = p.draw.chance(20);
  auto earlier = p.values([&](Value value) {
    bool isBoolean = elementOf(value).isInteger(1);
    if (isa<TensorType>(value.getType()))
      return value.use_empty() && !isBoolean && fits(value);
    return isa<VectorType>(value.getType()) && fits(value) &&
           (!isBoolean || value.use_empty() || takesMasks);
  });

  Value vector;
  if (!earlier.empty() && !p.draw.chance(6)) {
    Value value = p.draw.recent(earlier);
    if (isa<VectorType>(value.getType()))
      return value;
    vector = readWhole(p, value);
  } else {
    Shape shape = drawShape(p, wanted.leastRank,
                            std::min(wanted.mostRank, maxVectorRank));
    vector = freshVector(p, VectorType::get(shape, wanted.floats
                                                       ? drawFloatType(p)
                                                       : drawElementType(p)));
  }
  p.share(p.withSizes(vector, shapeOf(vector)));
  return vector;
}

} // namespace misfold::vectors
