//===- Chain.cpp - Rules for sequences of accesses to one memory ----------===//
//
// Store forwarding, hoisting and dead store elimination apply only to accesses
// that touch the same elements, and go wrong on accesses that overlap in part.
// So these rules emit several vector reads and writes at equal or nearby
// positions, some in a loop. A memref is private to its rule: it is initialized
// from a tensor, and converted back to a tensor at the end.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/vector/Rules.h"
#include "generators/dialects/vector/Transfer.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold::vectors {

using LoopBody = function_ref<SmallVector<Value>(Value counter, ValueRange)>;

/// Emits an `scf.for` from 0 with step 1 and at most three iterations.
static scf::ForOp shortLoop(Program &p, ValueRange inits, LoopBody body) {
  Value count = offsetValue(p, p.draw.pick({2, 2, 3, 3, 1, 0}));
  auto loop = p.emit<scf::ForOp>(constantIndex(p, 0), count,
                                 constantIndex(p, 1), inits);
  SmallVector<Type> types = {p.builder.getIndexType()};
  llvm::append_range(types, inits.getTypes());
  p.within(loop.getRegion(), types, [&](ValueRange arguments) {
    p.emit<scf::YieldOp>(body(arguments.front(), arguments.drop_front()));
  });
  return loop;
}

namespace {
/// Emits a sequence of reads and writes on `bases`: one tensor, or a memref and
/// possibly a subview of it.
class Chain {
public:
  Chain(Program &p, ArrayRef<Value> bases) : p(p) {
    for (Value base : bases)
      views.push_back({base, drawPlace(p, p.sizes(base))});
  }

  /// Emits the accesses, some of which may be inside a loop.
  void build();

  /// The first base. For a tensor, this is its value after the last write.
  Value memory() const { return views.front().base; }
  /// The vectors that the reads have produced.
  SmallVector<Value> loaded;

private:
  /// A tensor or a memref, with the place that its accesses stay close to.
  struct View {
    Value base;
    TransferPlace place;
  };

  void access(bool isWrite);
  void accesses(int count);
  void accessesInLoop(int count);
  TransferPlace drawNext(const View &view);
  Value toStore(VectorType type);

  Program &p;
  SmallVector<View> views;
  /// The induction variable of the loop that is being built, or null outside
  /// it.
  Value counter;
};
} // namespace

Value Chain::toStore(VectorType type) {
  auto fitting = llvm::filter_to_vector(
      loaded, [&](Value vector) { return vector.getType() == type; });
  if (fitting.empty() || p.draw.chance(20))
    return vectorOperand(p, type);
  Value vector = p.draw.recent(fitting);
  return p.draw.chance(70) ? combineLanes(p, vector, vectorOperand(p, type))
                           : vector;
}

TransferPlace Chain::drawNext(const View &view) {
  Shape sizes = p.sizes(view.base);
  TransferPlace place =
      p.draw.chance(12) ? drawPlace(p, sizes) : nearby(p, view.place, sizes);
  if (counter && !place.dims.empty() && p.draw.chance(20)) {
    size_t v = p.draw.below(place.dims.size());
    place.indices[place.dims[v]] = counter;
    place.inBounds[v] = place.lanes[v] + 2 <= sizes[place.dims[v]];
  }
  return place;
}

static bool hasDenseRows(Value base) {
  auto type = dyn_cast<MemRefType>(base.getType());
  return type && type.getRank() > 0 && type.isLastDimUnitStride();
}

void Chain::access(bool isWrite) {
  View &view = views[views.size() - 1 -
                     size_t(p.draw.chance(30)) * p.draw.below(views.size())];
  auto source = [&](VectorType type) { return toStore(type); };
  if (hasDenseRows(view.base) && p.draw.chance(25)) {
    if (isWrite)
      someStore(p, view.base, source);
    else
      loaded.push_back(someLoad(p, view.base));
    return;
  }
  TransferPlace place = drawNext(view);
  if (isWrite)
    view.base =
        write(p, source(withLanes(view.base, place.lanes)), view.base, place);
  else
    loaded.push_back(read(p, view.base, place));
}

void Chain::accesses(int count) {
  for (bool isWrite = p.draw.chance(counter ? 15 : 50); count > 0; --count) {
    access(isWrite);
    isWrite ^= !p.draw.chance(25);
  }
}

/// Emits `count` accesses in a loop. The loop carries the tensor, if the memory
/// is one, and a vector that accumulates otherwise unused reads, so that they
/// affect the result.
void Chain::accessesInLoop(int count) {
  Value &base = views.front().base;
  Shape sizes = p.sizes(base);
  bool isTensor = isa<TensorType>(base.getType());
  SmallVector<Value> inits = {
      vectorOperand(p, withLanes(base, views.back().place.lanes))};
  if (isTensor)
    inits.push_back(base);

  size_t before = loaded.size();
  scf::ForOp loop = shortLoop(p, inits, [&](Value index, ValueRange carried) {
    counter = index;
    if (isTensor)
      base = p.withSizes(carried.back(), sizes);
    accesses(count);
    SmallVector<Value> next = carried;
    for (Value vector : ArrayRef(loaded).drop_front(before))
      if (vector.getType() == next.front().getType() && vector.use_empty())
        next.front() = combineLanes(p, next.front(), vector);
    if (isTensor)
      next.back() = base;
    return next;
  });
  counter = nullptr;
  loaded.truncate(before);
  loaded.push_back(loop.getResult(0));
  if (isTensor)
    base = p.withSizes(loop.getResult(1), sizes);
}

void Chain::build() {
  int count = p.draw.pick({2, 2, 3, 3, 4, 1});
  if (!p.draw.chance(35))
    return accesses(count);
  accesses(p.draw.chance(20));
  accessesInLoop(count);
  accesses(p.draw.chance(20));
}

void tensorChain(Program &p) {
  Value tensor = mainMemoryTensor(p);
  Chain chain(p, tensor);
  chain.build();
  for (Value vector : chain.loaded)
    offerLanes(p, vector);
  if (chain.memory() != tensor)
    p.offer(chain.memory());
}

/// A random `memref.subview` of `buffer`, which may be rank-reducing.
static Value drawSubview(Program &p, Value buffer) {
  SmallVector<OpFoldResult> offsets, sizes, strides;
  Dims dims;
  bool dropsUnits = p.draw.chance(30);
  for (int64_t whole : p.sizes(buffer)) {
    bool isPart = p.draw.chance(60);
    int64_t offset = isPart ? p.draw.range(0, whole - 1) : 0;
    int64_t stride = isPart && p.draw.chance(20) ? 2 : 1;
    int64_t most = (whole - 1 - offset) / stride + 1;
    Dim dim{isPart ? p.draw.range(1, most) : most, drawDynamic(p)};
    offsets.push_back(mixed(p, Dim{offset, drawDynamic(p)}));
    sizes.push_back(mixed(p, dim));
    strides.push_back(mixed(p, Dim{stride}));
    // Drop either all unit dimensions or none. Dropping only some would make it
    // ambiguous which ones were dropped.
    if (!dropsUnits || dim != Dim{1})
      dims.push_back(dim);
  }
  MemRefType type = memref::SubViewOp::inferRankReducedResultType(
      tensorType(dims, elementOf(buffer)).getShape(),
      llvm::cast<MemRefType>(buffer.getType()), offsets, sizes, strides);
  return p.emitTensor<memref::SubViewOp>(sizesOf(dims), type, buffer, offsets,
                                         sizes, strides);
}

void bufferChain(Program &p) {
  Value tensor = mainMemoryTensor(p);
  auto type = llvm::cast<RankedTensorType>(tensor.getType());
  Value buffer = p.emitTensor<memref::AllocOp>(
      p.sizes(tensor), MemRefType::get(type.getShape(), type.getElementType()),
      dynamicSizes(p, p.dims(tensor)));
  p.emit<bufferization::MaterializeInDestinationOp>(
      Type(), tensor, buffer, /*restrict=*/false, /*writable=*/true);

  SmallVector<Value> bases = {buffer};
  if (type.getRank() > 0 && p.draw.chance(40))
    bases.push_back(drawSubview(p, buffer));
  Chain chain(p, bases);
  chain.build();
  if (chain.loaded.empty() || !p.draw.chance(20))
    p.offer(p.emitTensor<bufferization::ToTensorOp>(p.sizes(tensor), Type(type),
                                                    buffer, /*restrict=*/true));
  for (Value vector : chain.loaded)
    offerLanes(p, vector);
}

/// Emits a loop that carries a vector, and updates either all of it or one row.
void vectorLoop(Program &p) {
  Value init = mainVector(p, {.leastRank = 1});
  Shape shape = shapeOf(init), row(shape.begin() + 1, shape.end());
  unsigned form = p.draw.below(3);
  OpFoldResult fixed =
      mixed(p, Dim{p.draw.range(0, shape.front() - 1), drawDynamic(p)});
  auto body = [&](Value counter, ValueRange carried) -> SmallVector<Value> {
    Value vector = carried.front();
    if (form == 0)
      return {combineLanes(p, vector, siblingOf(p, init))};
    OpFoldResult at = shape.front() >= 3 && p.draw.chance(40) ? counter : fixed;
    Value lanes = p.emit<vector::ExtractOp>(vector, at);
    lanes = combineLanes(p, lanes, lanesOperand(p, row, elementOf(init)));
    if (form == 1)
      return {p.emit<vector::InsertOp>(lanes, vector, at)};
    return {p.emit<vector::BroadcastOp>(init.getType(), lanes)};
  };
  offerLanes(p, shortLoop(p, init, body).getResult(0));
}

} // namespace misfold::vectors
