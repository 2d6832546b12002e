//===- Memory.cpp - Vector loads, stores, gathers and scatters ------------===//

#include "generators/dialects/vector/Rules.h"
#include "generators/dialects/vector/Vectors.h"

using namespace mlir;

namespace misfold::vectors {

namespace {
/// The position in a tensor or a memref at which an access starts.
struct Start {
  Shape offsets;
  /// For each dimension, the number of elements from the offset to the end.
  Shape room;
  /// `offsets` as SSA values.
  SmallVector<Value> indices;
};
} // namespace

static Start drawStart(Program &p, Value base) {
  Start start;
  for (int64_t size : p.sizes(base)) {
    int64_t offset = p.draw.chance(50) ? p.draw.range(0, size - 1) : 0;
    start.offsets.push_back(offset);
    start.room.push_back(size - offset);
    start.indices.push_back(offsetValue(p, offset));
  }
  return start;
}

//===-- Contiguous accesses -----------------------------------------------===//

/// A vector shape that is in bounds from `start`. It usually has rank 1, the
/// only rank whose loads and stores can be lowered to LLVM.
static Shape drawBlock(Program &p, const Start &start) {
  size_t rank = std::min<size_t>(p.draw.chance(8) ? p.draw.pick({0, 2}) : 1,
                                 start.room.size());
  Shape block(start.room.end() - rank, start.room.end());
  for (int64_t &size : block)
    size = p.draw.range(1, std::min<int64_t>(size, 8));
  return block;
}

/// A 1-D mask for an access at `start`. It may extend past the end of the row,
/// with those lanes unset.
static Value drawRowMask(Program &p, const Start &start) {
  int64_t room = std::min<int64_t>(start.room.back(), 16);
  if (!p.draw.chance(25))
    return maskOperand(p, {p.draw.range(1, room)});
  auto type = VectorType::get(room + p.draw.range(1, 3), p.builder.getI1Type());
  return p.emit<vector::CreateMaskOp>(type, ValueRange(offsetValue(p, room)));
}

//===-- Gathers and scatters ----------------------------------------------===//

/// The index vector of a gather or a scatter. Every index stays within the row
/// of `start`, because interpretations of these ops differ on whether an index
/// may cross into another row.
static Value drawOffsets(Program &p, const Start &start, bool areDistinct) {
  Type element = p.typeOf(
      p.draw.pick({ElementType::index(), ElementType::integer(32),
                   ElementType::integer(64), ElementType::integer(8)}));
  int64_t room = std::min<int64_t>(start.room.back(), 16);
  int64_t least =
      p.draw.chance(30) ? -std::min<int64_t>(start.offsets.back(), 8) : 0;
  unsigned form = p.draw.weighted({5, 1, 2});
  if (form == 0 && !areDistinct)
    return freshVector(p, VectorType::get(drawShape(p, 1, 3), element),
                       integersIn(least, room - 1));

  auto type = VectorType::get(p.draw.range(1, room), element);
  if (form == 1)
    return p.emit<vector::StepOp>(type.clone(p.builder.getIndexType()));
  Shape order = p.draw.permutation(room - least);
  if (form == 2)
    llvm::sort(order);
  Tensor offsets{*elementTypeOf(element), type.getShape()};
  for (int64_t at : ArrayRef(order).take_front(type.getNumElements()))
    offsets.elements.push_back(Element::integer(offsets.type, least + at));
  return buildConstant(p.builder, type, offsets);
}

static Value gatherFrom(Program &p, Value base) {
  Start start = drawStart(p, base);
  Value offsets = drawOffsets(p, start, /*areDistinct=*/false);
  Shape shape = shapeOf(offsets);
  VectorType type = withLanes(base, shape);
  Value mask = maskOperand(p, shape), passthru = vectorOperand(p, type);
  Value outer = optionalMask(p, shape, 12);
  Value result = underMask(p, outer,
                           p.emit<vector::GatherOp>(type, base, start.indices,
                                                    offsets, mask, passthru));
  // The lanes that an enclosing `vector.mask` disables are undefined, so
  // replace them with the passthru value.
  return outer ? p.emit<arith::SelectOp>(outer, result, passthru) : result;
}

static Operation *scatterTo(Program &p, Value base, Source source) {
  Start start = drawStart(p, base);
  Value offsets = drawOffsets(p, start, /*areDistinct=*/true);
  Value mask = maskOperand(p, shapeOf(offsets));
  Value lanes = source(withLanes(base, shapeOf(offsets)));
  Type result = dyn_cast<TensorType>(base.getType());
  return p.emit<vector::ScatterOp>(result, base, start.indices, offsets, mask,
                                   lanes);
}

void gather(Program &p) {
  offerLanes(p, gatherFrom(p, mainMemoryTensor(p, 1)));
}

void scatter(Program &p) {
  Value tensor = mainMemoryTensor(p, 1);
  Operation *op = scatterTo(
      p, tensor, [&](VectorType type) { return vectorOperand(p, type); });
  p.offer(p.withSizes(op->getResult(0), p.sizes(tensor)));
}

//===-- A random kind of load or store ------------------------------------===//

Value someLoad(Program &p, Value base) {
  unsigned form = p.draw.weighted({5, 3, 2, 3});
  if (form == 3)
    return gatherFrom(p, base);
  Start start = drawStart(p, base);
  if (form == 0)
    return p.emit<vector::LoadOp>(withLanes(base, drawBlock(p, start)), base,
                                  start.indices);
  Value mask = drawRowMask(p, start);
  VectorType type = withLanes(base, shapeOf(mask));
  Value passthru = vectorOperand(p, type);
  if (form == 1)
    return p.emit<vector::MaskedLoadOp>(type, base, start.indices, mask,
                                        passthru);
  return p.emit<vector::ExpandLoadOp>(type, base, start.indices, mask,
                                      passthru);
}

void someStore(Program &p, Value base, Source source) {
  unsigned form = p.draw.weighted({5, 3, 2, 2});
  if (form == 3) {
    scatterTo(p, base, source);
    return;
  }
  Start start = drawStart(p, base);
  Value mask = form == 0 ? Value() : drawRowMask(p, start);
  Value lanes =
      source(withLanes(base, mask ? shapeOf(mask) : drawBlock(p, start)));
  if (form == 0)
    p.emit<vector::StoreOp>(lanes, base, start.indices);
  else if (form == 1)
    p.emit<vector::MaskedStoreOp>(base, start.indices, mask, lanes);
  else // Pass an alignment: the builder without one swaps `mask` and `lanes`.
    p.emit<vector::CompressStoreOp>(base, start.indices, mask, lanes,
                                    IntegerAttr());
}

} // namespace misfold::vectors
