//===- VectorMemory.cpp - The vector dialect's loads and stores -----------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/Vector.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <set>

using namespace mlir;

namespace misfold {

//===-- Transfers ---------------------------------------------------------===//

/// The point of `memory` that `lane` of a transfer from `start` accesses;
/// nothing if it is masked off, or past the end where it may be.
template <typename Op>
static std::optional<Shape> pointOf(Machine &m, Op op, const Array &memory,
                                    Shape start, Indices lane) {
  // A mask has the dimensions that are not broadcast, in the memory's order.
  Shape maskLane;
  bool isPastEnd = false, isInBounds = true;
  for (size_t d = 0; d < start.size(); ++d) {
    std::optional<unsigned> v = op.getPermutationMap().getResultPosition(
        getAffineDimExpr(d, op.getContext()));
    if (v) {
      maskLane.push_back(lane[*v]);
      start[d] += uint64_t(lane[*v]);
    }
    bool mayPass = v && !op.isDimInBounds(*v);
    isPastEnd |= start[d] >= memory.sizes[d];
    isInBounds &= start[d] >= 0 && (mayPass || start[d] < memory.sizes[d]);
  }
  for (Value mask : {Value(op.getMask()), maskAround(op)}) {
    if (mask)
      maskLane.resize(m.array(mask).rank());
    if (!isSet(m, mask, maskLane))
      return std::nullopt;
  }
  if (!isInBounds)
    m.fail(Verdict::Undefined, formatIndices(start) + " is out of the bounds " +
                                   formatIndices(memory.sizes));
  return isPastEnd ? std::nullopt : std::optional(start);
}

static void transferRead(Machine &m, vector::TransferReadOp op) {
  const Array &memory = m.array(op.getBase());
  if (memory.type != m.elementType(op.getType()))
    m.fail(Verdict::Unsupported, "not known between two element types");
  Shape start = m.integers(op.getIndices());
  define(m, op.getResult(), [&](Indices lane) {
    std::optional<Shape> at = pointOf(m, op, memory, start, lane);
    return at ? m.load(memory, *at) : m.scalar(op.getPadding());
  });
}

static void transferWrite(Machine &m, vector::TransferWriteOp op) {
  const Array &vector = m.array(op.getValueToStore());
  Array memory = destination(m, op.getBase());
  if (memory.type != vector.type)
    m.fail(Verdict::Unsupported, "not known between two element types");
  Shape start = m.integers(op.getIndices());
  m.forEachPoint(vector.sizes, [&](Indices lane) {
    if (std::optional<Shape> at = pointOf(m, op, memory, start, lane))
      m.store(memory, *at, m.load(vector, lane));
  });
  for (Value result : op->getResults())
    m.set(result, memory);
}

//===-- Neighbouring elements ---------------------------------------------===//

/// `start`, moved by `lane` in its last dimensions.
static Shape moved(Machine &m, Indices start, Indices lane) {
  Shape at(start.begin(), start.end());
  for (auto [i, distance] : llvm::enumerate(llvm::reverse(lane))) {
    if (i < at.size())
      at[at.size() - 1 - i] += uint64_t(distance);
    else if (distance != 0)
      m.fail(Verdict::Unsupported,
             "the vector has more dimensions than the memref");
  }
  return at;
}

/// All of the buffer that `memory` is a view of.
static Array bufferOf(const Array &memory) {
  return {
      memory.buffer, memory.type, {std::ssize(memory.buffer->elements)}, {1}};
}

/// An array, and a point in it.
using Place = std::pair<Array, Shape>;

/// What lies at the address of `at`, if that is in the buffer of `memory`.
static std::optional<Place> placeInBuffer(const Array &memory, Indices at) {
  Array buffer = bufferOf(memory);
  Shape address = {subarray(memory, at).offset};
  if (!isInside(address, buffer.sizes))
    return std::nullopt;
  return Place(buffer, address);
}

/// A load out of bounds is up to the target. So a program may not rely on it,
/// while a lowering may: it finds what lies at that address.
void loadVector(Machine &m, Value result, const Array &memory, Indices start) {
  define(m, result, [&](Indices lane) {
    Shape at = moved(m, start, lane);
    if (m.profile())
      return m.load(memory, at);
    std::optional<Place> place = placeInBuffer(memory, at);
    return place ? m.load(place->first, place->second) : Element();
  });
}

void storeVector(Machine &m, Value vector, const Array &memory, Indices start) {
  m.forEachPoint(m.array(vector).sizes, [&](Indices lane) {
    m.store(memory, moved(m, start, lane), elementAt(m, vector, lane));
  });
}

static void load(Machine &m, vector::LoadOp op) {
  loadVector(m, op.getResult(), m.array(op.getBase()),
             m.integers(op.getIndices()));
}

static void store(Machine &m, vector::StoreOp op) {
  storeVector(m, op.getValueToStore(), m.array(op.getBase()),
              m.integers(op.getIndices()));
}

/// Where a lane of a masked access lies. In rewritten IR it may run past its
/// row, as that of the gather or scatter that it was made from does.
static Place placeOf(Machine &m, const Array &memory, Indices start,
                     Indices lane) {
  Shape at = moved(m, start, lane);
  if (m.profile() || isInside(at, memory.sizes))
    return {memory, at};
  return placeInBuffer(memory, at).value_or(Place(memory, at));
}

static void maskedLoad(Machine &m, vector::MaskedLoadOp op) {
  const Array &memory = m.array(op.getBase());
  Shape start = m.integers(op.getIndices());
  define(m, op.getResult(), [&](Indices lane) {
    if (!isSet(m, op.getMask(), lane))
      return elementAt(m, op.getPassThru(), lane);
    auto [array, at] = placeOf(m, memory, start, lane);
    return m.load(array, at);
  });
}

static void maskedStore(Machine &m, vector::MaskedStoreOp op) {
  const Array &vector = m.array(op.getValueToStore());
  Shape start = m.integers(op.getIndices());
  m.forEachPoint(vector.sizes, [&](Indices lane) {
    if (!isSet(m, op.getMask(), lane))
      return;
    auto [array, at] = placeOf(m, m.array(op.getBase()), start, lane);
    m.store(array, at, m.load(vector, lane));
  });
}

static void expandLoad(Machine &m, vector::ExpandLoadOp op) {
  if (op.getVectorType().getRank() != 1)
    return m.fail(Verdict::Unsupported, "only known in one dimension");
  const Array &memory = m.array(op.getBase());
  Shape start = m.integers(op.getIndices());
  int64_t next = 0;
  define(m, op.getResult(), [&](Indices lane) {
    return isSet(m, op.getMask(), lane)
               ? m.load(memory, moved(m, start, {{next++}}))
               : elementAt(m, op.getPassThru(), lane);
  });
}

static void compressStore(Machine &m, vector::CompressStoreOp op) {
  if (op.getVectorType().getRank() != 1)
    return m.fail(Verdict::Unsupported, "only known in one dimension");
  const Array &memory = m.array(op.getBase());
  const Array &vector = m.array(op.getValueToStore());
  Shape start = m.integers(op.getIndices());
  int64_t next = 0;
  m.forEachPoint(vector.sizes, [&](Indices lane) {
    if (isSet(m, op.getMask(), lane))
      m.store(memory, moved(m, start, {{next++}}), m.load(vector, lane));
  });
}

//===-- Gathers and scatters ----------------------------------------------===//

/// The row of elements that the offsets of `op` count in, and where in it the
/// base position is: a tensor's in row-major order, or a memref's whole buffer.
template <typename Op>
static std::pair<Array, uint64_t> rowOf(Machine &m, Op op, const Array &base) {
  Shape position = m.integers(op.getOffsets());
  if (isa<MemRefType>(op.getBase().getType()))
    return {bufferOf(base), subarray(base, position).offset};
  Array dense = reshape(m, base, base.sizes);
  return {reshape(m, dense, {numElements(dense.sizes)}),
          uint64_t(subarray(dense, position).offset) - dense.offset};
}

/// How far one step of an offset goes in that row. The definition has it index
/// the innermost dimension, whatever its stride.
static int64_t strideOf(Machine &m, Value base) {
  const Shape &strides = m.array(base).strides;
  return isa<MemRefType>(base.getType()) && !strides.empty() ? strides.back()
                                                             : 1;
}

static void gather(Machine &m, vector::GatherOp op) {
  auto [row, start] = rowOf(m, op, m.array(op.getBase()));
  define(m, op.getResult(), [&](Indices lane) {
    if (!isSet(m, maskAround(op), lane))
      return Element();
    if (!isSet(m, op.getMask(), lane))
      return elementAt(m, op.getPassThru(), lane);
    int64_t at =
        start + uint64_t(integerAt(m, m.array(op.getIndices()), lane)) *
                    strideOf(m, op.getBase());
    return m.load(row, {{at}});
  });
}

static void scatter(Machine &m, vector::ScatterOp op) {
  const Array &vector = m.array(op.getValueToStore());
  Array memory = destination(m, op.getBase());
  auto [row, start] = rowOf(m, op, memory);
  std::set<int64_t> seen;
  m.forEachPoint(vector.sizes, [&](Indices lane) {
    if (!isSet(m, op.getMask(), lane))
      return;
    int64_t at =
        start + uint64_t(integerAt(m, m.array(op.getIndices()), lane)) *
                    strideOf(m, op.getBase());
    m.require(seen.insert(at).second, "two lanes have the same index");
    m.store(row, {{at}}, m.load(vector, lane));
  });
  for (Value result : op->getResults())
    m.set(result, memory);
}

//===-- Memrefs of vectors ------------------------------------------------===//

Array lanesOf(Machine &m, Value memref) {
  Array lanes = *std::get<1>(m.get(memref));
  if (auto vector = dyn_cast<VectorType>(getElementTypeOrSelf(memref))) {
    llvm::append_range(lanes.sizes, vector.getShape());
    llvm::append_range(lanes.strides, rowMajorStrides(vector.getShape()));
    lanes.holdsVectors = false;
  }
  return lanes;
}

Array groupLanes(Array lanes, size_t rank) {
  lanes.sizes.resize(rank);
  lanes.strides.resize(rank);
  lanes.holdsVectors = true;
  return lanes;
}

/// A target may pad the last dimension of a vector, so a program must keep that
/// one. A lowering may take the lanes to be dense, as the definition does.
static void typeCast(Machine &m, vector::TypeCastOp op) {
  auto hasRows = [](Value memref) {
    auto vector = dyn_cast<VectorType>(getElementTypeOrSelf(memref));
    return vector && vector.getRank() > 0;
  };
  if (m.profile() && !(hasRows(op.getMemref()) && hasRows(op.getResult())))
    return m.fail(Verdict::Unsupported,
                  "only known between memrefs of vectors");
  m.elementType(op.getType().getElementType());
  m.set(op.getResult(),
        groupLanes(lanesOf(m, op.getMemref()), op.getType().getRank()));
}

void addVectorMemoryOps(OpTable &table) {
  table.add(transferRead);
  table.add(transferWrite);
  table.add(load);
  table.add(store);
  table.add(maskedLoad);
  table.add(maskedStore);
  table.add(expandLoad);
  table.add(compressStore);
  table.add(gather);
  table.add(scatter);
  table.add(typeCast);
}

} // namespace misfold
