//===- Gather.cpp - A rule that builds gathers from linalg.generic --------===//
//
// A gather here is a `linalg.generic` whose body reads a tensor, the table,
// with `tensor.extract`. The forms of gather differ in how they compute each
// coordinate of that read.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"
#include "generators/engine/Expression.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace misfold {

namespace {
/// How a number from an index tensor is kept within the table's bounds: by
/// nothing (Trusted) or a `cf.assert` (Asserted), both on data that is in
/// bounds; by a clamp; by a remainder (Wrapped); or by adding the size to a
/// negative number, as Python does (FromEnd).
enum class Guard : uint8_t { Trusted, Asserted, Clamped, Wrapped, FromEnd };

class Gather {
public:
  explicit Gather(Program &p)
      : p(p), table(mainTensor(p, {.leastRank = 1, .notEmpty = true})),
        tableDims(p.dims(table)),
        guard(Guard(p.draw.weighted({4, 3, 1, 1, 1}))),
        coordinates(tableDims.size()) {}

  // The forms of gather. Call exactly one to set up the loops and the
  // coordinates, and then call emit().
  void takeAlongAxis();
  void rows();
  void pointsByCoordinates();
  void computed();
  void shifted();

  Value emit();

private:
  /// Emits one coordinate of the `tensor.extract`, given the block arguments.
  using Coordinate = std::function<Value(ValueRange)>;

  int64_t addLoop(Dim dim) {
    loops.push_back(dim);
    return int64_t(loops.size()) - 1;
  }
  Shape addBatchLoops(size_t most);
  void followLoop(size_t d, Dim dim);
  Value indexTensor(const Dims &dims, int64_t bound);
  void lookUp(size_t d, const Shape &over);
  Value toCoordinate(Value number, size_t d);

  Program &p;
  Value table;
  Dims tableDims;
  Guard guard;
  Dims loops;
  /// The index tensors that are operands of the generic, each with the loops
  /// that index it.
  SmallVector<std::pair<Value, Shape>> inputs;
  std::vector<Coordinate> coordinates;
};
} // namespace

/// Adds up to `most` loops that iterate over an index tensor rather than over
/// the table, and returns their numbers.
Shape Gather::addBatchLoops(size_t most) {
  Shape batch;
  for (Dim dim : drawDims(p, 0, std::min<size_t>(most, 2)))
    batch.push_back(addLoop({std::min<int64_t>(dim.size, 5), dim.isDynamic}));
  return batch;
}

/// Adds a loop of size `dim`, whose index is coordinate `d` of the table.
void Gather::followLoop(size_t d, Dim dim) {
  coordinates[d] = [this, loop = addLoop(dim)](ValueRange) {
    return p.emit<linalg::IndexOp>(loop);
  };
}

Value Gather::indexTensor(const Dims &dims, int64_t bound) {
  using T = ElementType;
  T type =
      p.draw.pick({T::integer(32), T::index(), T::integer(64), T::integer(32),
                   T::index(), T::integer(8), T::integer(16), T::integer(1)});
  Filler filler = anyData;
  if (guard != Guard::Clamped && guard != Guard::Wrapped)
    filler = integersIn(guard == Guard::FromEnd && type.width > 1 ? -bound : 0,
                        bound - 1);
  auto make = [&](const Dims &source) {
    return freshTensor(p, source, p.typeOf(type), filler);
  };
  return p.draw.chance(25) ? throughLayoutOp(p, dims, make) : make(dims);
}

/// Takes coordinate `d` from a new index tensor, indexed by the loops `over`.
void Gather::lookUp(size_t d, const Shape &over) {
  coordinates[d] = [this, d, input = inputs.size()](ValueRange elements) {
    return toCoordinate(elements[input], d);
  };
  inputs.emplace_back(
      indexTensor(varyDynamic(p, select(loops, over)), tableDims[d].size),
      over);
}

/// Casts `number` to an index into dimension `d`, and applies `guard` to it.
Value Gather::toCoordinate(Value number, size_t d) {
  using enum arith::CmpIPredicate;
  bool asUnsigned = number.getType().isInteger(1) ||
                    (guard != Guard::FromEnd && p.draw.chance(25));
  Value x = convert(p, number, p.builder.getIndexType(), asUnsigned);
  if (guard == Guard::Trusted)
    return x;

  auto sizeOfTable = [&]() -> Value { return p.emit<tensor::DimOp>(table, d); };
  Value size = p.draw.chance(50) ? sizeOfTable() : p.outside(sizeOfTable);
  if (guard == Guard::Wrapped)
    return p.emit<arith::RemUIOp>(x, size);
  Value zero = constant(p, x.getType(), 0);
  if (guard == Guard::Clamped) {
    Value last = p.emit<arith::SubIOp>(size, constant(p, x.getType(), 1));
    return p.emit<arith::MinSIOp>(p.emit<arith::MaxSIOp>(x, zero), last);
  }
  if (guard == Guard::FromEnd) {
    Value isNegative = p.emit<arith::CmpIOp>(slt, x, zero);
    return p.emit<arith::SelectOp>(isNegative, p.emit<arith::AddIOp>(x, size),
                                   x);
  }
  p.emit<cf::AssertOp>(p.emit<arith::CmpIOp>(sge, x, zero),
                       "index is negative");
  p.emit<cf::AssertOp>(p.emit<arith::CmpIOp>(slt, x, size),
                       "index is too large");
  return x;
}

/// For example, result[i, j] = table[i, indices[i, j]].
void Gather::takeAlongAxis() {
  size_t axis = p.draw.below(tableDims.size());
  for (auto [d, dim] : llvm::enumerate(tableDims)) {
    if (d == axis)
      addLoop(drawDim(p));
    else
      followLoop(d, p.draw.chance(20) ? Dim{p.draw.range(1, dim.size)} : dim);
  }
  lookUp(axis, complement(loops.size(), {}));
}

/// For example, result[i, j] = table[indices[i], j].
void Gather::rows() {
  size_t axis = p.draw.chance(30) ? p.draw.below(tableDims.size()) : 0;
  for (auto [d, dim] : llvm::enumerate(tableDims)) {
    if (d == axis)
      lookUp(d, addBatchLoops(maxRank + 1 - tableDims.size()));
    else
      followLoop(d, dim);
  }
}

/// For example, result[i, k] = table[indices[i, 0], indices[i, 1], k].
void Gather::pointsByCoordinates() {
  size_t depth = p.draw.range(1, tableDims.size());
  Shape batch = addBatchLoops(maxRank + depth - tableDims.size());
  Shape looked = p.draw.permutation(tableDims.size());
  looked.resize(depth);
  for (int64_t d : complement(tableDims.size(), looked))
    followLoop(d, tableDims[d]);
  if (p.draw.chance(40)) {
    for (int64_t d : looked)
      lookUp(d, batch);
    return;
  }

  Dims dims = select(loops, batch);
  dims.push_back({int64_t(depth)});
  Value points =
      indexTensor(dims, std::ranges::min(sizesOf(select(tableDims, looked))));
  for (auto [column, d] : llvm::enumerate(looked))
    coordinates[d] = [this, batch, points, column, d](ValueRange) {
      SmallVector<Value> at;
      for (int64_t loop : batch)
        at.push_back(p.emit<linalg::IndexOp>(loop));
      at.push_back(constantIndex(p, column));
      return toCoordinate(p.emit<tensor::ExtractOp>(points, at), d);
    };
}

/// Coordinates are computed from the loop indices, and wrap around. For
/// example, result[i, j] = table[(2 * i + j + 1) mod 3, j].
void Gather::computed() {
  for (Dim dim : drawDims(p, 1, 3))
    addLoop(dim);
  guard = Guard::Wrapped;
  for (auto [d, dim] : llvm::enumerate(tableDims))
    coordinates[d] = [this, d, size = dim.size](ValueRange) -> Value {
      if (p.draw.chance(20))
        return indexValue(p, p.draw.range(0, size - 1));
      SmallVector<Value> at(p.draw.range(1, 2));
      for (Value &index : at)
        index = p.emit<linalg::IndexOp>(p.draw.below(loops.size()));
      if (p.draw.chance(50))
        return toCoordinate(Expression(p, at).build(at[0].getType(), 2), d);
      AffineExpr sum = p.builder.getAffineConstantExpr(p.draw.range(0, 2));
      for (size_t i = 0; i < at.size(); ++i)
        sum = sum + p.builder.getAffineDimExpr(i) * p.draw.pick({1, 2, -1, 3});
      return p.emit<affine::AffineApplyOp>(
          AffineMap::get(at.size(), 0, sum.floorDiv(p.draw.range(1, 2)) % size),
          at);
    };
}

/// Emits `expr`, whose dimensions are the loops of the enclosing generic, as an
/// `affine.apply` or as arith ops on `linalg.index` values.
static Value atIndices(Program &p, AffineExpr expr, size_t loopCount) {
  AffineMap map = AffineMap::get(loopCount, 0, expr);
  SmallVector<Value> at;
  for (unsigned loop : llvm::seq(map.getNumDims()))
    if (map.isFunctionOfDim(loop))
      at.push_back(p.emit<linalg::IndexOp>(loop));
  map = compressUnusedDims(map);
  if (p.draw.chance(30))
    return p.emit<affine::AffineApplyOp>(map, at);
  return affine::expandAffineExpr(p.builder, p.builder.getUnknownLoc(),
                                  map.getResult(0), at, {});
}

/// For example, result[i, j] = table[n, 2 * j + i + n].
///
/// These coordinates are in bounds without a guard, so the linalg vectorizer
/// may classify the read as a contiguous load. It does that only if all loops
/// but one have size 1, so only one or two loops here are longer.
void Gather::shifted() {
  for (int64_t count = p.draw.range(1, 3); count > 0; --count)
    addLoop({1});
  for (int count = p.draw.pick({1, 1, 2}); count > 0; --count) {
    int64_t most = p.draw.recent(tableDims).size;
    loops[p.draw.recent(complement(loops.size(), {}))] = {
        p.draw.range(std::min<int64_t>(most, 2), most), drawDynamic(p)};
  }
  // A part of one row, which the last loop runs along.
  bool isRow = p.draw.chance(40);
  for (auto [d, dim] : llvm::enumerate(tableDims)) {
    Subscript subscript{p.builder.getAffineConstantExpr(0), 1};
    for (int tries = isRow && d + 1 < tableDims.size() ? 0 : 2; tries > 0;
         --tries) {
      int64_t loop = isRow ? loops.size() - 1 : p.draw.below(loops.size());
      Subscript drawn =
          p.draw.chance(50)
              ? drawSubscript(p, loops, loop)
              : Subscript{p.builder.getAffineDimExpr(loop), loops[loop].size};
      if (drawn.extent <= dim.size && drawn.extent >= subscript.extent)
        subscript = drawn;
    }
    int64_t offset = p.draw.range(0, dim.size - subscript.extent);
    coordinates[d] = [this, subscript, offset](ValueRange) -> Value {
      Value x = atIndices(p, subscript.expr, loops.size());
      if (!p.draw.chance(50))
        return x;
      return p.emit<arith::AddIOp>(
          x, p.outside([&] { return indexValue(p, offset); }));
    };
  }
}

Value Gather::emit() {
  SmallVector<Access> accesses;
  for (auto &[indices, over] : inputs)
    accesses.push_back({indices, loopMap(p, loops.size(), over)});
  Shape order = p.draw.chance(15) ? p.draw.permutation(loops.size())
                                  : complement(loops.size(), {});
  Type element = elementOf(table);
  Dims dims = varyDynamic(p, select(loops, order));
  bool readsOutput = p.draw.chance(8);
  Access output{readsOutput ? tensorOperand(p, dims, element)
                            : destination(p, dims, element),
                loopMap(p, loops.size(), order)};
  return generic(p, accesses, output, [&](ValueRange elements) {
    auto point = llvm::map_to_vector(
        coordinates, [&](const Coordinate &build) { return build(elements); });
    Value value = p.emit<tensor::ExtractOp>(table, point);
    if (p.draw.chance(20))
      value = Expression(p, value).build(element, 2);
    return SmallVector<Value>{readsOutput ? combine(p, elements.back(), value)
                                          : value};
  })[0];
}

void rules::gather(Program &p) {
  // Sometimes make the table a slice. It bufferizes to a subview, whose strides
  // cannot be derived from its sizes.
  if (p.draw.chance(25))
    extractSlice(p);
  Gather gather(p);
  (gather.*p.draw.pick({&Gather::rows, &Gather::takeAlongAxis,
                        &Gather::pointsByCoordinates, &Gather::computed,
                        &Gather::shifted}))();
  p.offer(gather.emit());
}

} // namespace misfold
