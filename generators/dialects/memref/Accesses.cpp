//===- Accesses.cpp - Rules that read and write memrefs -------------------===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/memref/Buffers.h"
#include "generators/dialects/memref/Rules.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

namespace buffers = rules::buffers;

void buffers::load(Program &p) {
  Value buffer = mainBuffer(p, {.notEmpty = true});
  p.offer(loadAt(p, buffer, drawPoint(p, {}, p.sizes(buffer))));
}

void buffers::store(Program &p) {
  Value buffer = mainBuffer(p, {.notEmpty = true}, /*toWrite=*/true);
  Point point = drawPoint(p, {}, p.sizes(buffer));
  // Load before or after the store, possibly through another view of the same
  // buffer, to test store forwarding and alias analysis.
  Value other = p.draw.pick(p.values([&](Value value) {
    return isa<MemRefType>(value.getType()) &&
           rootOf(value) == rootOf(buffer) && numElements(p.sizes(value)) > 0;
  }));
  Point seen = other == buffer && !p.draw.chance(40)
                   ? point
                   : drawPoint(p, {}, p.sizes(other));
  if (p.draw.chance(30))
    p.offer(loadAt(p, other, seen));
  if (p.draw.chance(15))
    storeAt(p, scalarOperand(p, elementOf(buffer)), other, seen);
  storeAt(p, drawTerm(p, {}, elementOf(buffer)), buffer, point);
  if (p.draw.chance(40))
    p.offer(loadAt(p, other, seen));
  offerWritten(p, buffer);
}

void buffers::atomicUpdate(Program &p) {
  using enum arith::AtomicRMWKind;
  Value buffer = mainBuffer(p, {.notEmpty = true}, /*toWrite=*/true);
  Type type = elementOf(buffer);
  if (type.isIndex() || type.isInteger(1))
    buffer = freshBuffer(p, p.dims(buffer), type = p.builder.getI32Type());
  Value operand = scalarOperand(p, type);
  Values indices = drawPoint(p, {}, p.sizes(buffer)).emit();
  if (type.isInteger() && p.draw.chance(20)) {
    auto op = p.emit<memref::GenericAtomicRMWOp>(buffer, indices);
    p.within(op.getRegion(), type, [&](ValueRange old) {
      p.emit<memref::AtomicYieldOp>(combine(p, old[0], operand));
    });
  } else {
    arith::AtomicRMWKind kind =
        type.isInteger()
            ? p.draw.pick(
                  {addi, assign, maxs, maxu, mins, minu, ori, andi, xori})
            : p.draw.pick({addf, assign, maximumf, minimumf, maxnumf, minnumf});
    p.offer(p.emit<memref::AtomicRMWOp>(kind, operand, buffer, indices));
  }
  offerWritten(p, buffer);
}

void buffers::copy(Program &p) {
  Value source = mainBuffer(p);
  bool mayBeSame = p.draw.chance(10);
  Value target = bufferOperand(
      p, varyDynamic(p, p.dims(source)), elementOf(source), [&](Value other) {
        return isWritable(other) && (other != source || mayBeSame);
      });
  if (isWritable(source) && p.draw.chance(50))
    std::swap(source, target);
  p.emit<memref::CopyOp>(source, target);
  offerWritten(p, target);
}

/// Emits a `linalg.generic` on memrefs with one loop for each dimension of
/// `input`. The loops in `kept` index `output`, and the others are reductions.
static void genericOnBuffers(Program &p, Value input, Value output,
                             const Shape &kept) {
  size_t rank = p.sizes(input).size();
  SmallVector<utils::IteratorType> iterators(rank,
                                             utils::IteratorType::reduction);
  for (int64_t d : kept)
    iterators[d] = utils::IteratorType::parallel;
  SmallVector<AffineMap> maps = {loopMap(p, rank, complement(rank, {})),
                                 loopMap(p, rank, kept)};
  auto op = p.emit<linalg::GenericOp>(TypeRange(), ValueRange(input),
                                      ValueRange(output), maps, iterators);
  buildLinalgBody(p, op, [&](ValueRange x) {
    Values leaves = {x[0]};
    if (rank > 0 && p.draw.chance(25))
      leaves.push_back(p.emit<linalg::IndexOp>(p.draw.below(rank)));
    Value term = Expression(p, leaves).build(x[1].getType(), 1);
    bool readsOutput = kept.size() < rank || p.draw.chance(30);
    return Values{readsOutput ? combine(p, x[1], term) : term};
  });
}

void buffers::structured(Program &p) {
  Value buffer = mainBuffer(p);
  Dims dims = p.dims(buffer);
  Type element = elementOf(buffer);
  // The other operand must not alias `buffer`. If an output overlapped an
  // input, the result would depend on the order of the iterations.
  auto disjointBuffer = [&](const Dims &sizes) {
    return bufferOperand(p, sizes, element, [&](Value other) {
      return isWritable(other) && !mayAlias(other, buffer);
    });
  };
  bool writesMainBuffer = isWritable(buffer) && p.draw.chance(45);
  Shape order = p.draw.permutation(dims.size());
  unsigned form = p.draw.weighted({5, 2, 2, 2});
  if (form == 3 && dims.empty())
    form = 0;

  if (writesMainBuffer) {
    if (form == 1)
      p.emit<linalg::FillOp>(scalarOperand(p, element), buffer);
    else if (form == 2)
      p.emit<linalg::CopyOp>(disjointBuffer(dims), buffer);
    else
      genericOnBuffers(p, form == 0 ? disjointBuffer(dims) : buffer, buffer,
                       complement(dims.size(), {}));
    return offerWritten(p, buffer);
  }
  if (form == 1 || form == 2)
    order.resize(p.draw.below(order.size() + 1));
  Value output = disjointBuffer(select(dims, order));
  // `linalg.transpose` requires its operands to agree on which sizes are
  // dynamic.
  if (form == 3 && select(p.dims(buffer), order) == p.dims(output))
    p.emit<linalg::TransposeOp>(buffer, output, order);
  else
    genericOnBuffers(p, buffer, output, order);
  offerWritten(p, output);
}

void buffers::toTensor(Program &p) { p.offer(snapshot(p, mainBuffer(p))); }

} // namespace misfold
