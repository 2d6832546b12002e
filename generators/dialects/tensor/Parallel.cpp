//===- Parallel.cpp - A rule for scf.parallel inside linalg.generic -------===//
//
// The GPU lowering runs a linalg reduction sequentially in one thread. To test
// reductions across the threads of a block, this rule puts an `scf.parallel`
// with a reduction into the body of a parallel `linalg.generic`.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"
#include "generators/engine/Operands.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace misfold {

/// The number of dimensions of a GPU grid, and of a block.
static constexpr size_t gpuRank = 3;
/// A loop is made longer than the dimension that it reads only for tensors with
/// at most this many elements, to keep evaluation fast.
static constexpr int64_t maxElementsToRepeat = 24;

/// The bounds of a loop of `trips` iterations, usually from 0 with step 1.
static Loop drawLoop(Program &p, Dim trips) {
  auto index = [&](int64_t number) {
    return trips.isDynamic ? indexValue(p, number) : constantIndex(p, number);
  };
  if (!p.draw.chance(25))
    return {constantIndex(p, 0), index(trips.size), constantIndex(p, 1)};
  int64_t lower = p.draw.pick({0, 1, 5, -3}), step = p.draw.range(1, 3);
  int64_t upper = lower + trips.size * step - p.draw.below(step);
  return {index(lower), index(upper), index(step)};
}

/// The iteration number, from 0, at which the induction variable of `loop` is
/// `counter`.
static Value tripOf(Program &p, const Loop &loop, Value counter) {
  if (isZeroInteger(loop.lower) && isOneInteger(loop.step))
    return counter;
  return p.emit<arith::DivUIOp>(p.emit<arith::SubIOp>(counter, loop.lower),
                                loop.step);
}

void rules::parallelReduce(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .notEmpty = true});
  Dims dims = p.dims(tensor);
  Shape reduced = p.draw.permutation(dims.size());
  reduced.resize(std::clamp<size_t>(p.draw.pick({1, 1, 1, 2, 3}),
                                    std::max(dims.size(), gpuRank) - gpuRank,
                                    dims.size()));
  Shape kept = complement(dims.size(), reduced);
  Dims outer = select(dims, kept), inner = select(dims, reduced);
  if (outer.empty() && !p.draw.chance(4))
    outer.push_back(drawDim(p));

  // Sometimes make the first loop long enough to fill one or more warps. It
  // then reads its dimension repeatedly, modulo `period`.
  int64_t period = 0;
  if (numElements(sizesOf(dims)) <= maxElementsToRepeat &&
      inner.size() < gpuRank && p.draw.chance(50)) {
    period = inner[0].size;
    inner[0].size = p.draw.pick({32, 33, 40, 64, 70, 96, 128});
    if (inner.size() > 1)
      inner[0].size = llvm::divideCeilSigned(inner[0].size, inner[1].size);
  }
  SmallVector<Loop> loops =
      llvm::map_to_vector(inner, [&](Dim trips) { return drawLoop(p, trips); });

  // Usually reduce in a 32-bit type, which is the width of a warp shuffle.
  Type element = elementOf(tensor);
  if (!p.draw.chance(12))
    element = p.typeOf(isa<FloatType>(element) ? ElementType::f32()
                                               : ElementType::integer(32));
  Combiner combiner = drawCombiner(p, element);
  Value init = p.draw.chance(35) ? scalarOperand(p, element)
                                 : constant(p, element, combiner.identity);

  bool readsOutput = p.draw.chance(8);

  auto body = [&](ValueRange old) -> SmallVector<Value> {
    SmallVector<Value> at(dims.size());
    for (auto [loop, d] : llvm::enumerate(kept))
      at[d] = p.emit<linalg::IndexOp>(loop);
    auto term = [&](ValueRange point) {
      for (auto [d, loop, counter] : llvm::zip_equal(reduced, loops, point))
        at[d] = tripOf(p, loop, counter);
      if (period != 0)
        at[reduced[0]] =
            p.emit<arith::RemUIOp>(at[reduced[0]], constantIndex(p, period));
      SmallVector<Value> leaves = {p.emit<tensor::ExtractOp>(tensor, at)};
      if (p.draw.chance(30))
        leaves.push_back(point[0]);
      return Expression(p, leaves).build(element, 1);
    };
    Value result = reducedInParallel(p, combiner.name, init, loops, term);
    return {readsOutput ? combine(p, old[0], result) : result};
  };
  Access output{readsOutput ? tensorOperand(p, outer, element)
                            : destination(p, outer, element),
                loopMap(p, outer.size(), complement(outer.size(), {}))};
  p.offer(misfold::generic(p, {}, output, body)[0]);
}

} // namespace misfold
