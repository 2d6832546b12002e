//===- Generic.cpp - linalg.generic ---------------------------------------===//

#include "generators/Expression.h"
#include "generators/canonicalize/Rules.h"

using namespace mlir;

namespace misfold {

/// The entries of `loops`, most often in their own order.
static Shape maybeShuffled(Program &p, const Shape &loops) {
  if (!p.draw.chance(35))
    return loops;
  Shape shuffled;
  for (int64_t i : p.draw.permutation(loops.size()))
    shuffled.push_back(loops[i]);
  return shuffled;
}

/// Makes a loop for each dimension of `tensor`, but for some of size 1, which
/// the map fixes at 0; and perhaps one more loop.
static Access spanLoops(Program &p, Value tensor, Dims &loops) {
  Dims dims = p.dims(tensor);
  SmallVector<AffineExpr> results(dims.size(),
                                  p.builder.getAffineConstantExpr(0));
  for (int64_t d : maybeShuffled(p, complement(dims.size(), {}))) {
    if (dims[d].size == 1 && p.draw.chance(15))
      continue;
    results[d] = p.builder.getAffineDimExpr(loops.size());
    loops.push_back(dims[d]);
  }
  if (loops.size() < maxRank && p.draw.chance(20))
    loops.push_back(drawDim(p));
  return {tensor,
          AffineMap::get(loops.size(), 0, results, tensor.getContext())};
}

static Access drawInput(Program &p, const Dims &loops, Type element) {
  if (p.draw.chance(8))
    return {scalarOperand(p, element), loopMap(p, loops.size(), {})};
  Shape used = maybeShuffled(
      p, complement(loops.size(), p.draw.subset(loops.size(), 20)));
  return {tensorOperand(p, vary(p, select(loops, used)), element),
          loopMap(p, loops.size(), used)};
}

void rules::generic(Program &p) {
  Dims loops;
  SmallVector<Access> inputs = {spanLoops(p, subject(p), loops)};
  Type common = elementOf(inputs[0].value);
  auto drawType = [&] {
    return p.draw.chance(20) ? drawElementType(p) : common;
  };
  while (inputs.size() < 3 && p.draw.chance(50))
    inputs.push_back(drawInput(p, loops, drawType()));

  // A loop that no input gives a size to has to index the outputs.
  Shape reduced = p.draw.subset(loops.size(), p.draw.chance(30) ? 50 : 0);
  llvm::erase_if(reduced, [&](int64_t loop) {
    return llvm::none_of(inputs, [&](const Access &input) {
      return input.map.isFunctionOfDim(loop);
    });
  });
  bool readsOutputs = !reduced.empty() || p.draw.chance(15);
  SmallVector<Access> outputs(p.draw.chance(12) ? 2 : 1);
  for (Access &output : outputs) {
    Shape used = maybeShuffled(p, complement(loops.size(), reduced));
    Dims dims = vary(p, select(loops, used));
    Type element = drawType();
    output = {readsOutputs ? tensorOperand(p, dims, element)
                           : destination(p, dims, element),
              loopMap(p, loops.size(), used)};
  }

  auto body = [&](ValueRange elements) {
    SmallVector<Value> results;
    for (Value old : elements.drop_front(inputs.size())) {
      SmallVector<Value> leaves;
      for (Value element : elements.take_front(inputs.size()))
        if (!p.draw.chance(8))
          leaves.push_back(element);
      if (!loops.empty() && p.draw.chance(20))
        leaves.push_back(p.emit<linalg::IndexOp>(p.draw.below(loops.size())));
      if (readsOutputs && reduced.empty())
        leaves.push_back(old);
      Value value =
          Expression(p, leaves).build(old.getType(), p.draw.pick({0, 1, 3}));
      results.push_back(reduced.empty() ? value : combine(p, old, value));
    }
    return results;
  };
  for (Value result : misfold::generic(p, inputs, outputs, body))
    p.offer(result);
}

} // namespace misfold
