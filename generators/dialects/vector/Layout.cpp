//===- Layout.cpp - Rules for vector ops that rearrange lanes -------------===//

#include "generators/dialects/vector/Rules.h"
#include "generators/dialects/vector/Vectors.h"

#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace misfold::vectors {

//===-- Whole vectors -----------------------------------------------------===//

/// A size for a new dimension, small enough that `shape` with that dimension
/// stays within `maxLanes`.
static int64_t drawFactor(Program &p, const Shape &shape) {
  return std::clamp<int64_t>(maxLanes / numElements(shape), 1,
                             drawLaneCount(p));
}

void broadcast(Program &p) {
  bool isSplat = p.draw.chance(20);
  Value source = isSplat ? scalarOperand(p, drawElementType(p)) : mainVector(p);
  Shape shape = isSplat ? drawShape(p) : shapeOf(source);
  for (int64_t &size : shape)
    if (size == 1 && p.draw.chance(50))
      size = drawFactor(p, shape);
  for (int more = isSplat ? 0 : p.draw.pick({1, 1, 0, 2});
       more > 0 && shape.size() < maxVectorRank; --more)
    shape.insert(shape.begin(), drawFactor(p, shape));
  offerLanes(p, p.emit<vector::BroadcastOp>(withLanes(source, shape), source));
}

void shapeCast(Program &p) {
  Value source = mainVector(p);
  offerLanes(p,
             p.emit<vector::ShapeCastOp>(
                 withLanes(source, drawReshape(p, shapeOf(source))), source));
}

void transpose(Program &p) {
  // Occasionally use 4x8 or 16x16 of f32, which have special shuffle-based
  // lowerings.
  Value source =
      p.draw.chance(4)
          ? freshVector(
                p, VectorType::get(p.draw.pick({Shape{4, 8}, Shape{4, 1, 8},
                                                Shape{16, 16}}),
                                   p.builder.getF32Type()))
          : mainVector(p, {.leastRank = p.draw.chance(10) ? 0U : 2U});
  Shape order = p.draw.permutation(shapeOf(source).size());
  if (llvm::is_sorted(order) && !p.draw.chance(15))
    std::ranges::reverse(order);
  offerLanes(p, p.emit<vector::TransposeOp>(source, order));
}

/// A mask for a `vector.shuffle` whose operands have `count` rows together, of
/// which `first` are in the first operand. It is random, selects one whole
/// operand, or interleaves the two; and one entry may then be changed.
static Shape drawShuffleMask(Program &p, int64_t first, int64_t count) {
  unsigned form = p.draw.weighted({5, 1, 1, 1});
  Shape rows(form == 0   ? p.draw.range(1, std::min<int64_t>(count, 6))
             : form == 1 ? first
                         : count - (form == 2 ? first : 0));
  for (auto [i, row] : llvm::enumerate(rows))
    row = form == 0   ? p.draw.range(0, count - 1)
          : form == 3 ? std::min<int64_t>(i / 2 + i % 2 * first, count - 1)
                      : i + (form == 2 ? first : 0);
  if (p.draw.chance(20))
    rows[p.draw.below(rows.size())] = p.draw.range(0, count - 1);
  return rows;
}

void shuffle(Program &p) {
  Value first = mainVector(p);
  Shape shape = shapeOf(first);
  int64_t firstRows = shape.empty() ? 1 : shape.front();
  if (!shape.empty() && p.draw.chance(60))
    shape.front() = p.draw.range(1, 4);
  int64_t count = firstRows + (shape.empty() ? 1 : shape.front());
  Shape rows = drawShuffleMask(p, firstRows, count);
  bool isUnused = *llvm::max_element(rows) < firstRows;
  Value second = isUnused && p.draw.chance(40)
                     ? p.emit<ub::PoisonOp>(withLanes(first, shape))
                     : vectorOperand(p, withLanes(first, shape));
  offerLanes(p, p.emit<vector::ShuffleOp>(first, second, ArrayRef(rows)));
}

void interleave(Program &p) {
  Value even = mainVector(p);
  offerLanes(p, p.emit<vector::InterleaveOp>(even, siblingOf(p, even)));
}

void deinterleave(Program &p) {
  Value source = mainVector(p, {.leastRank = 1});
  if (shapeOf(source).back() % 2 != 0)
    source = p.emit<vector::InterleaveOp>(source, siblingOf(p, source));
  for (Value half : p.emit<vector::DeinterleaveOp>(source).getResults())
    offerLanes(p, half);
}

void bitcast(Program &p) {
  Value source = mainVector(p);
  if (elementOf(source).isIndex())
    source = convertLanes(p, source, p.builder.getI64Type());
  int64_t width = elementOf(source).getIntOrFloatBitWidth();
  Shape shape = shapeOf(source);
  ElementType to = drawAnyElementType(p.draw);
  int64_t bits = shape.empty() ? width : shape.back() * width;
  if (to.isIndex() || bits % to.width != 0 ||
      (shape.empty() && to.width != width) ||
      numElements(shape) * width > maxLanes * to.width)
    to = ElementType::integer(width);
  if (!shape.empty())
    shape.back() = bits / to.width;
  offerLanes(p, p.emit<vector::BitCastOp>(VectorType::get(shape, p.typeOf(to)),
                                          source));
}

//===-- Rows and lanes ----------------------------------------------------===//

/// A position in the first `depth` dimensions of `shape`. Dynamic indices are
/// mostly in the innermost dimension, since only those can be lowered to LLVM.
static SmallVector<OpFoldResult> drawPosition(Program &p, const Shape &shape,
                                              size_t depth) {
  return llvm::map_to_vector(llvm::seq(depth), [&](size_t d) {
    return mixed(p, Dim{p.draw.range(0, shape[d] - 1),
                        p.draw.chance(d + 1 == shape.size() ? 25 : 7)});
  });
}

static size_t drawDepth(Program &p, size_t rank) {
  return rank == 0 || p.draw.chance(4) ? 0 : p.draw.range(1, rank);
}

void extract(Program &p) {
  Value source = mainVector(p);
  Shape shape = shapeOf(source);
  offerLanes(p,
             p.emit<vector::ExtractOp>(
                 source, drawPosition(p, shape, drawDepth(p, shape.size()))));
}

/// Emits a chain of `vector.insert` ops that overwrites every row of `target`,
/// or every row but one.
static Value insertRows(Program &p, Value target) {
  Shape shape = shapeOf(target), rows = p.draw.permutation(shape.front());
  if (p.draw.chance(25))
    rows.back() = rows.front();
  else if (p.draw.chance(50))
    target = p.emit<ub::PoisonOp>(target.getType());
  shape.erase(shape.begin());
  for (int64_t row : rows)
    target = p.emit<vector::InsertOp>(lanesOperand(p, shape, elementOf(target)),
                                      target, row);
  return target;
}

void insert(Program &p) {
  Value target = mainVector(p), piece;
  Shape shape = shapeOf(target);
  if (!shape.empty() && shape.front() <= 4 && p.draw.chance(15))
    return offerLanes(p, insertRows(p, target));

  size_t depth = drawDepth(p, shape.size());
  if (!shape.empty() && shape.size() < maxVectorRank && p.draw.chance(30)) {
    shape.insert(shape.begin(), drawFactor(p, shape));
    piece = std::exchange(target, vectorOperand(p, withLanes(target, shape)));
    depth = 1;
  } else {
    piece = lanesOperand(p, Shape(shape.begin() + depth, shape.end()),
                         elementOf(target));
  }
  offerLanes(p, p.emit<vector::InsertOp>(piece, target,
                                         drawPosition(p, shape, depth)));
}

void extractSlice(Program &p) {
  Value source = mainVector(p, {.leastRank = 1});
  Shape sizes = shapeOf(source), offsets;
  if (p.draw.chance(30))
    sizes.resize(p.draw.range(1, sizes.size()));
  for (int64_t &size : sizes) {
    bool isPart = p.draw.chance(65);
    offsets.push_back(isPart ? p.draw.range(0, size - 1) : 0);
    size = isPart ? p.draw.range(1, size - offsets.back()) : size;
  }
  offerLanes(p, p.emit<vector::ExtractStridedSliceOp>(source, offsets, sizes,
                                                      Shape(sizes.size(), 1)));
}

/// Inserts the slice that `op` extracted back into its source, either at the
/// same offsets or at offset 0.
static Value insertBack(Program &p, vector::ExtractStridedSliceOp op) {
  Shape offsets(op.getType().getRank()), strides(offsets.size(), 1);
  if (!p.draw.chance(30))
    for (auto [offset, given] :
         llvm::zip(offsets, op.getOffsets().getAsRange<IntegerAttr>()))
      offset = given.getInt();
  return p.emit<vector::InsertStridedSliceOp>(op, op.getSource(), offsets,
                                              strides);
}

void insertSlice(Program &p) {
  if (auto op = p.latest<vector::ExtractStridedSliceOp>();
      op && p.draw.chance(25))
    return offerLanes(p, insertBack(p, op));

  Value given = mainVector(p, {.leastRank = 1}), piece = given, target = given;
  Shape shape = shapeOf(given);
  if (p.draw.chance(50)) {
    if (p.draw.chance(35))
      shape.erase(shape.begin(), shape.begin() + p.draw.below(shape.size()));
    for (int64_t d : p.draw.subset(shape.size(), 65))
      shape[d] = p.draw.range(1, shape[d]);
    piece = vectorOperand(p, withLanes(given, shape));
  } else {
    for (int64_t d : p.draw.subset(shape.size(), 60))
      if (numElements(shape) <= maxLanes / 3)
        shape[d] += p.draw.range(1, 2);
    if (shape.size() < maxVectorRank && p.draw.chance(30))
      shape.insert(shape.begin(), drawFactor(p, shape));
    target = vectorOperand(p, withLanes(given, shape));
  }

  Shape offsets = shapeOf(target), sizes = shapeOf(piece);
  Shape strides(sizes.size(), 1);
  sizes.insert(sizes.begin(), offsets.size() - sizes.size(), 1);
  for (auto [offset, size] : llvm::zip_equal(offsets, sizes))
    offset = p.draw.range(0, offset - size);
  offerLanes(
      p, p.emit<vector::InsertStridedSliceOp>(piece, target, offsets, strides));
}

//===-- Scalars -----------------------------------------------------------===//

/// The most lanes that a rule splits a vector into. Each lane may take an op,
/// so more would make programs long.
static constexpr int64_t maxScalars = 12;

/// The main vector, cut down to a row or a slice of at most `maxScalars` lanes.
static Value shortMainVector(Program &p) {
  Value source = mainVector(p);
  while (numElements(shapeOf(source)) > maxScalars) {
    Shape shape = shapeOf(source);
    if (shape.size() > 1)
      source = p.emit<vector::ExtractOp>(source, p.draw.range(0, shape[0] - 1));
    else
      source = p.emit<vector::ExtractStridedSliceOp>(
          source, Shape{0}, Shape{maxScalars / 2}, Shape{1});
  }
  return source;
}

/// The lanes of `source` as scalars, from one `vector.to_elements` or from a
/// `vector.extract` for each.
static SmallVector<Value> scalarsOf(Program &p, Value source) {
  if (!p.draw.chance(40))
    return ValueRange(p.emit<vector::ToElementsOp>(source).getResults());
  Shape shape = shapeOf(source);
  return llvm::map_to_vector(
      llvm::seq(numElements(shape)), [&](int64_t lane) -> Value {
        return p.emit<vector::ExtractOp>(source, delinearize(lane, shape));
      });
}

void fromElements(Program &p) {
  Value source = shortMainVector(p);
  SmallVector<Value> all = scalarsOf(p, source), lanes = all;
  unsigned form = p.draw.weighted({3, 3, 3, 2, 2});
  if (form == 1) {
    size_t count = p.draw.range(1, all.size());
    lanes = llvm::to_vector(
        ArrayRef(all).slice(p.draw.range(0, all.size() - count), count));
  } else if (form == 2) {
    if (p.draw.chance(50))
      all.append(scalarsOf(p, siblingOf(p, source)));
    for (Value &lane : lanes)
      lane = p.draw.pick(all);
  } else if (form == 3) {
    for (Value &lane : lanes)
      lane = scalarOperand(p, elementOf(source));
  } else if (form == 4) {
    lanes[p.draw.below(lanes.size())] = p.draw.pick(all);
  }
  Shape shape = {std::ssize(lanes)};
  if (p.draw.chance(50))
    shape = drawReshape(p, shape);
  offerLanes(p,
             p.emit<vector::FromElementsOp>(withLanes(source, shape), lanes));
}

void toElements(Program &p) {
  auto op = p.emit<vector::ToElementsOp>(shortMainVector(p));
  for (int count = p.draw.pick({1, 2, 3}); count > 0; --count)
    p.offer(op.getResult(p.draw.below(op.getNumResults())));
}

} // namespace misfold::vectors
