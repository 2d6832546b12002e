//===- Transfer.cpp - Rules for transfer_read and transfer_write ----------===//

#include "generators/dialects/vector/Transfer.h"

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/vector/Rules.h"

using namespace mlir;

namespace misfold::vectors {

//===-- Places ------------------------------------------------------------===//

static AffineMap mapOf(Program &p, const TransferPlace &place) {
  auto results = llvm::map_to_vector(place.dims, [&](int64_t d) {
    return d == TransferPlace::broadcast ? p.builder.getAffineConstantExpr(0)
                                         : p.builder.getAffineDimExpr(d);
  });
  return AffineMap::get(place.indices.size(), 0, results,
                        p.builder.getContext());
}

/// For each of `vectorRank` vector dimensions, which of the base's `rank`
/// dimensions it runs along. Usually the innermost ones, in order.
static Shape drawAxes(Program &p, size_t rank, size_t vectorRank) {
  Shape dims(rank);
  std::iota(dims.begin(), dims.end(), 0);
  if (p.draw.chance(25))
    dims = p.draw.permutation(rank);
  dims.erase(dims.begin(), dims.end() - vectorRank);
  if (p.draw.chance(15))
    std::ranges::reverse(dims);
  return dims;
}

/// Sets `in_bounds` on most of the dimensions that are known to be in bounds,
/// and on no others.
static void drawInBounds(Program &p, TransferPlace &place, const Shape &sizes) {
  bool marksAll = !p.draw.chance(25);
  place.inBounds.clear();
  for (auto [d, lanes] : llvm::zip_equal(place.dims, place.lanes)) {
    int64_t offset = knownIndex(p, place.indices[d]).value_or(sizes[d]);
    place.inBounds.push_back(offset + lanes <= sizes[d] &&
                             (marksAll || p.draw.chance(40)));
  }
}

/// Gives `place` a mask with a probability of `percent` in 100. A transfer's
/// mask has the vector's sizes, but in the order of the base's dimensions.
static void drawMask(Program &p, TransferPlace &place, unsigned percent) {
  Shape shape;
  for (int64_t d : llvm::seq<int64_t>(place.indices.size()))
    if (auto at = llvm::find(place.dims, d); at != place.dims.end())
      shape.push_back(place.lanes[at - place.dims.begin()]);
  place.mask = optionalMask(p, shape, percent);
  place.isMaskAround = place.mask && p.draw.chance(35);
}

TransferPlace drawPlace(Program &p, const Shape &sizes) {
  size_t rank = std::min(sizes.size(), maxVectorRank);
  if (rank > 0 && p.draw.chance(40))
    rank =
        p.draw.chance(10) ? 0 : p.draw.range(1, std::max<size_t>(rank - 1, 1));
  TransferPlace place{.dims = drawAxes(p, sizes.size(), rank)};

  bool isWhole = !p.draw.chance(65);
  Shape offsets;
  for (int64_t size : sizes)
    offsets.push_back(
        isWhole || !p.draw.chance(55) ? 0 : p.draw.range(0, size - 1));
  for (int64_t d : place.dims) {
    int64_t lanes = sizes[d] - offsets[d];
    unsigned form = isWhole ? 0 : p.draw.weighted({8, 8, 4, 1});
    if (form == 1)
      lanes = p.draw.range(1, lanes);
    else if (form == 2)
      lanes += p.draw.range(1, 2);
    else if (form == 3)
      offsets[d] = sizes[d] + p.draw.range(0, 1);
    place.lanes.push_back(std::min(lanes, maxLanes / numElements(place.lanes)));
  }
  for (int64_t offset : offsets)
    place.indices.push_back(offsetValue(p, offset));
  drawInBounds(p, place, sizes);
  drawMask(p, place, 28);
  return place;
}

TransferPlace nearby(Program &p, TransferPlace place, const Shape &sizes) {
  unsigned form = p.draw.weighted({10, 4, 3, 2, 2, 1});
  if (form == 0 || sizes.empty())
    return place;
  if (form == 1) {
    size_t d = p.draw.below(sizes.size());
    place.indices[d] = offsetValue(p, p.draw.range(0, sizes[d] - 1));
  } else if (form == 2) {
    drawMask(p, place, place.mask ? 40 : 100);
    return place;
  } else if (form == 3) {
    place.dims = p.draw.permutation(sizes.size());
    place.dims.resize(place.lanes.size());
    drawMask(p, place, place.mask ? 100 : 0);
  } else if (form == 4 && !place.lanes.empty()) {
    int64_t &lanes = place.lanes[p.draw.below(place.lanes.size())];
    lanes = p.draw.range(1, lanes + 1);
    drawMask(p, place, place.mask ? 100 : 0);
  }
  drawInBounds(p, place, sizes);
  return place;
}

//===-- The ops -----------------------------------------------------------===//

static void addBroadcasts(Program &p, TransferPlace &place) {
  for (int more = p.draw.pick({1, 1, 2});
       more > 0 && place.dims.size() < maxVectorRank &&
       numElements(place.lanes) <= maxLanes / 3;
       --more) {
    size_t at = p.draw.below(place.dims.size() + 1);
    place.dims.insert(place.dims.begin() + at, TransferPlace::broadcast);
    place.lanes.insert(place.lanes.begin() + at, p.draw.range(1, 3));
    place.inBounds.insert(place.inBounds.begin() + at, !p.draw.chance(25));
  }
}

Value read(Program &p, Value base, TransferPlace place) {
  if (p.draw.chance(18))
    addBroadcasts(p, place);
  Value padding = scalarOperand(p, elementOf(base));
  return underMask(p, place.isMaskAround ? place.mask : Value(),
                   p.emit<vector::TransferReadOp>(
                       Type(withLanes(base, place.lanes)), base, place.indices,
                       mapOf(p, place), padding,
                       place.isMaskAround ? Value() : place.mask,
                       p.builder.getBoolArrayAttr(place.inBounds)));
}

Value write(Program &p, Value vector, Value base, const TransferPlace &place) {
  Value result = underMask(p, place.isMaskAround ? place.mask : Value(),
                           p.emit<vector::TransferWriteOp>(
                               vector, base, place.indices,
                               AffineMapAttr::get(mapOf(p, place)),
                               place.isMaskAround ? Value() : place.mask,
                               p.builder.getBoolArrayAttr(place.inBounds)));
  return result ? p.withSizes(result, p.sizes(base)) : base;
}

//===-- The rules ---------------------------------------------------------===//

/// The transfer op on a tensor that defines `value`, looking through a
/// `vector.mask`; or null if there is none.
static VectorTransferOpInterface definingTransfer(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto around = dyn_cast_if_present<vector::MaskOp>(op))
    op = around.getMaskableOp();
  auto transfer = dyn_cast_if_present<VectorTransferOpInterface>(op);
  return transfer && isa<TensorType>(transfer.getShapedType()) ? transfer
                                                               : nullptr;
}

static TransferPlace placeOf(VectorTransferOpInterface op) {
  TransferPlace place{.indices = ValueRange(op.getIndices()),
                      .mask = op.getMask()};
  if (auto around = dyn_cast<vector::MaskOp>(op->getParentOp())) {
    place.mask = around.getMask();
    place.isMaskAround = true;
  }
  for (unsigned v : llvm::seq(op.getTransferRank())) {
    if (op.isBroadcastDim(v))
      continue;
    place.dims.push_back(op.getPermutationMap().getDimPosition(v));
    place.lanes.push_back(op.getVectorType().getDimSize(v));
    place.inBounds.push_back(op.isDimInBounds(v));
  }
  return place;
}

void transferRead(Program &p) {
  unsigned producer = p.draw.weighted({15, 4, 1});
  if (producer > 0)
    (producer == 1 ? rules::extractSlice : rules::pad)(p);
  Value tensor = mainMemoryTensor(p);
  Shape sizes = p.sizes(tensor);
  VectorTransferOpInterface written = definingTransfer(tensor);
  offerLanes(p, read(p, tensor,
                     written && !p.draw.chance(25)
                         ? nearby(p, placeOf(written), sizes)
                         : drawPlace(p, sizes)));
}

static Value writeSome(Program &p, Value tensor, const TransferPlace &place) {
  return write(p, vectorOperand(p, withLanes(tensor, place.lanes)), tensor,
               place);
}

/// Writes at or near the place of the transfer that defines `earlier`, either
/// into the same tensor or into another of the same shape.
static Value writeAgain(Program &p, Value earlier) {
  VectorTransferOpInterface op = definingTransfer(earlier);
  Value tensor = isa<TensorType>(earlier.getType()) ? earlier : op.getBase();
  if (p.draw.chance(40))
    tensor = tensorOperand(p, p.dims(tensor), elementOf(tensor));
  return writeSome(p, tensor, nearby(p, placeOf(op), p.sizes(tensor)));
}

/// Writes `vector` into a tensor whose shape is chosen to fit it, or nearly so.
static Value writeToNew(Program &p, Value vector) {
  TransferPlace place{.lanes = shapeOf(vector)};
  size_t rank =
      std::min(place.lanes.size() + p.draw.pick({0, 0, 1, 2}), maxRank);
  place.dims = drawAxes(p, rank, place.lanes.size());
  Shape sizes(rank, 1);
  for (auto [d, lanes] : llvm::zip_equal(place.dims, place.lanes))
    sizes[d] = lanes;

  bool isExact = !p.draw.chance(55);
  bool isAtOrigin = !p.draw.chance(50);
  Dims dims;
  for (int64_t &size : sizes) {
    bool mayGrow = !isExact && numElements(sizes) <= maxLanes;
    int64_t offset = mayGrow && !isAtOrigin ? p.draw.pick({0, 1, 1, 2}) : 0;
    size = offset + std::max<int64_t>(
                        size + (mayGrow ? p.draw.pick({0, 0, 1, -1}) : 0), 1);
    place.indices.push_back(offsetValue(p, offset));
    dims.push_back({size, drawDynamic(p)});
  }
  drawInBounds(p, place, sizes);
  drawMask(p, place, 28);
  return write(p, vector,
               isExact && !place.mask
                   ? destination(p, dims, elementOf(vector))
                   : tensorOperand(p, dims, elementOf(vector)),
               place);
}

static Value drawWrite(Program &p) {
  auto earlier =
      p.values([](Value value) { return !!definingTransfer(value); });
  if (!earlier.empty() && p.draw.chance(45))
    return writeAgain(p, p.draw.recent(earlier));
  if (!p.draw.chance(40))
    return writeToNew(p, storable(p, mainVector(p)));
  Value tensor = mainMemoryTensor(p);
  return writeSome(p, tensor, drawPlace(p, p.sizes(tensor)));
}

/// Reads the tensor as it was before the write that produced `written`. That
/// read-after-write conflict forces bufferization to copy the buffer.
static void readOldVersion(Program &p, Value written) {
  VectorTransferOpInterface op = definingTransfer(written);
  Value old = op.getBase();
  if (!old.getDefiningOp<tensor::EmptyOp>())
    offerLanes(p, read(p, old, nearby(p, placeOf(op), p.sizes(old))));
}

void transferWrite(Program &p) {
  Value written = drawWrite(p);
  if (p.draw.chance(35))
    readOldVersion(p, written);
  p.offer(written);
  bool isSliced = p.draw.chance(10);
  if (isSliced)
    rules::extractSlice(p);
  if (p.draw.chance(isSliced ? 70 : 15))
    rules::insertSlice(p);
}

} // namespace misfold::vectors
