//===- Lifetimes.cpp - Rules for allocating, freeing and choosing buffers -===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/memref/Buffers.h"
#include "generators/dialects/memref/Rules.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

namespace buffers = rules::buffers;

namespace {
/// A small `memref.alloca` that is only accessed at constant indices, which
/// makes it a candidate for mem2reg and SROA.
struct Variables {
  Program &p;
  Value slot;
  Shape sizes;

  Values position(Indices point) const {
    return llvm::map_to_vector(point,
                               [&](int64_t i) { return boundValue(p, {i}); });
  }
  Values somePosition() const {
    Shape point;
    for (int64_t size : sizes)
      point.push_back(p.draw.below(size));
    return position(point);
  }
  Value read() const { return p.emit<memref::LoadOp>(slot, somePosition()); }

  /// Emits a store to one element, possibly nested in branches and loops.
  void update(Counters counters) const {
    auto again = [&](Counters all, ValueRange) {
      update(all);
      return Values();
    };
    unsigned nest = mayNest(p, counters);
    unsigned form = p.draw.weighted({3, 2 * nest, 2 * nest});
    if (form == 1) {
      branch(p, counters, {}, [&] { return again(counters, {}); });
    } else if (form == 2) {
      using enum LoopKind;
      LoopKind kind = p.draw.pick({For, For, While, AffineFor});
      loopNest(p, kind, counters, drawRange(p), {}, again);
    } else {
      Value value = drawTerm(p, counters, elementOf(slot));
      if (p.draw.chance(70))
        value = combine(p, read(), value);
      p.emit<memref::StoreOp>(value, slot, somePosition());
    }
  }
};
} // namespace

void buffers::variable(Program &p) {
  Type type = drawElementType(p);
  Shape sizes = p.draw.pick<Shape>({{}, {}, {1}, {2}, {1, 1}, {2, 2}, {1, 3}});
  Variables variables{p, p.emit<memref::AllocaOp>(MemRefType::get(sizes, type)),
                      sizes};
  forEachIndex(sizes, [&](Indices point) {
    Value value = scalarOperand(p, type);
    p.emit<memref::StoreOp>(value, variables.slot, variables.position(point));
  });
  for (int count = p.draw.range(1, 3); count > 0; --count) {
    variables.update({});
    p.offer(variables.read());
  }
}

/// Emits a `memref.realloc` of the 1-D `buffer` to a random size, and
/// initializes any new elements.
static Value reallocated(Program &p, Value buffer) {
  int64_t before = p.sizes(buffer)[0];
  Dim after{p.draw.range(1, before + 2), p.draw.chance(50)};
  Value result = p.emitTensor<memref::ReallocOp>(
      {after.size}, bufferType(after, elementOf(buffer)), buffer,
      after.isDynamic ? indexValue(p, after.size) : Value());
  for (int64_t i = before; i < after.size; ++i) {
    Value value = scalarOperand(p, elementOf(buffer));
    p.emit<memref::StoreOp>(value, result, constantIndex(p, i));
  }
  return result;
}

void buffers::scratch(Program &p) {
  Value source = mainBuffer(p, {.notEmpty = true});
  Dims dims = p.dims(source);
  Type element = elementOf(source);
  auto use = [&](Counters counters, Value buffer) {
    storeAt(p, drawTerm(p, counters, element), buffer,
            drawPoint(p, counters, p.sizes(buffer)));
    return loadAt(p, buffer, drawPoint(p, counters, p.sizes(buffer)));
  };
  auto onHeap = [&](Counters counters) {
    Value buffer = heapBuffer(p, dims, element);
    p.emit<memref::CopyOp>(source, buffer);
    if (dims.size() == 1 && p.draw.chance(30))
      buffer = reallocated(p, buffer);
    Value result = use(counters, buffer);
    if (!p.draw.chance(40))
      p.emit<memref::DeallocOp>(buffer);
    return result;
  };

  unsigned form = p.draw.weighted({3, 4, 1, 1});
  if (form == 0)
    return p.offer(onHeap({}));
  if (form == 3) {
    auto scope = p.emit<memref::AllocaScopeOp>(TypeRange(element));
    p.within(scope.getBodyRegion(), {}, [&](ValueRange) {
      Value buffer = blankBuffer(p, dims, element);
      p.emit<memref::CopyOp>(source, buffer);
      p.emit<memref::AllocaScopeReturnOp>(use({}, buffer));
    });
    return p.offer(scope.getResult(0));
  }
  // Use the buffer in a loop. It is either allocated in each iteration, where
  // it can be hoisted, or allocated once as `kept`.
  Value kept = form == 2 ? freshBuffer(p, dims, element) : Value();
  Value init = scalarOperand(p, element);
  auto body = [&](Counters counters, ValueRange sum) {
    if (!kept)
      return Values{combine(p, sum[0], onHeap(counters))};
    p.emit<memref::CopyOp>(source, kept);
    return Values{combine(p, sum[0], use(counters, kept))};
  };
  p.offer(loopNest(p, LoopKind::For, {}, drawRange(p), init, body)[0]);
}

void buffers::choice(Program &p) {
  Value first = mainBuffer(p, {.notEmpty = true}, /*toWrite=*/true);
  Dims dims = p.dims(first);
  Type element = elementOf(first);
  Shape unknown(dims.size(), ShapedType::kDynamic);
  MemRefType type = bufferType(dims, element);
  if (type != first.getType())
    type = bufferType(dims, element,
                      StridedLayoutAttr::get(first.getContext(),
                                             ShapedType::kDynamic, unknown));
  auto typed = [&](Value buffer) {
    return buffer.getType() == type
               ? buffer
               : p.emitTensor<memref::CastOp>(sizesOf(dims), type, buffer);
  };
  Value second = bufferOperand(p, dims, element, [&](Value other) {
    return other != first && other.getType() == first.getType() &&
           isWritable(other);
  });
  Values pair = {typed(first), typed(second)};
  // Returns one of the buffers `old`, or a newly allocated copy of one.
  auto some = [&](ValueRange old) {
    Value buffer = p.draw.pick(old);
    if (!p.draw.chance(35))
      return buffer;
    Value copy = heapBuffer(p, dims, element);
    p.emit<memref::CopyOp>(buffer, copy);
    return typed(copy);
  };
  auto change = [&](Counters counters, Value buffer) {
    Value term = drawTerm(p, counters, element);
    storeAt(p, term, buffer, drawPoint(p, counters, sizesOf(dims)));
  };

  Value chosen;
  unsigned form = p.draw.weighted({2, 4, 4});
  if (form == 0) {
    chosen = p.emitTensor<arith::SelectOp>(sizesOf(dims), drawCondition(p, {}),
                                           pair[0], pair[1]);
  } else if (form == 1) {
    chosen = branch(p, {}, pair[0], [&] { return Values{some(pair)}; })[0];
  } else {
    LoopKind kind = p.draw.chance(25) ? LoopKind::While : LoopKind::For;
    auto body = [&](Counters counters, ValueRange old) {
      Values next = {some(old), some(old)};
      change(counters, p.draw.chance(50) ? next[0] : old[0]);
      return next;
    };
    chosen = loopNest(p, kind, {}, drawRange(p), pair, body)[0];
  }
  change({}, chosen);
  offerBuffer(p, p.draw.chance(30) ? second : first);
  offerBuffer(p, chosen);
}

void buffers::allocTensor(Program &p) {
  Value tensor = mainTensor(p);
  Dims dims = p.dims(tensor);
  RankedTensorType type = tensorType(dims, elementOf(tensor));
  if (!p.draw.chance(55))
    return p.offer(p.emitTensor<bufferization::AllocTensorOp>(
        sizesOf(dims), type, ValueRange(), tensor));
  // Use a new destination. If it had other uses, bufferization might be unable
  // to write it in place, as `materialize_in_destination` requires.
  Value target =
      p.emit<bufferization::AllocTensorOp>(type, dynamicSizes(p, dims));
  p.offer(p.emitTensor<bufferization::MaterializeInDestinationOp>(
      sizesOf(dims), tensor, target));
}

} // namespace misfold
