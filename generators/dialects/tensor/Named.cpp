//===- Named.cpp - Rules for linalg.fill, copy, map, reduce and others ----===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"
#include "generators/engine/Expression.h"

using namespace mlir;

namespace misfold {

void rules::fill(Program &p) {
  if (!p.draw.chance(30)) {
    Dims dims = drawDims(p);
    return offerOrImitate(
        p, filled(p, dims, scalarOperand(p, drawElementType(p))));
  }
  Value tensor = mainTensor(p);
  offerOrImitate(
      p, p.emitTensor<linalg::FillOp>(
             p.sizes(tensor), scalarOperand(p, elementOf(tensor)), tensor));
}

void rules::copy(Program &p) {
  Value tensor = mainTensor(p);
  Type element = drawCastTarget(p, elementOf(tensor));
  Value init = destination(p, varyDynamic(p, p.dims(tensor)), element);
  offerOrImitate(p, p.emitTensor<linalg::CopyOp>(p.sizes(tensor), tensor, init,
                                                 drawCastAttribute(p)));
}

void rules::transpose(Program &p) {
  // Require a rank of at least 1: MLIR's verifier crashes on a
  // `linalg.transpose` of rank 0.
  Value tensor = mainTensor(p, {.leastRank = 1});
  offerOrImitate(
      p, transposed(p, tensor, p.draw.permutation(p.sizes(tensor).size())));
}

void rules::broadcast(Program &p) {
  Value tensor = mainTensor(p, {.mostRank = maxRank - 1});
  Dims dims = p.dims(tensor);
  size_t count = std::min<size_t>(p.draw.pick({1, 1, 1, 1, 2, 2, 0}),
                                  maxRank - dims.size());
  Shape added = p.draw.permutation(dims.size() + count);
  added.resize(count);
  llvm::sort(added);
  for (int64_t d : added)
    dims.insert(dims.begin() + d, drawDim(p));
  offerOrImitate(p, broadcasted(p, tensor, dims, added));
}

void rules::map(Program &p) {
  SmallVector<Value> inputs = {mainTensor(p)};
  Dims dims = p.dims(inputs[0]);
  while (inputs.size() < 3 && p.draw.chance(40))
    inputs.push_back(tensorOperand(p, dims, drawElementType(p)));
  Type element = p.draw.chance(25) ? drawElementType(p) : elementOf(inputs[0]);
  Value init = destination(p, dims, element);
  auto op = p.emit<linalg::MapOp>(TypeRange(init.getType()), inputs, init);
  buildLinalgBody(p, op, [&](ValueRange elements) -> SmallVector<Value> {
    return {Expression(p, elements.drop_back()).build(element, 2)};
  });
  p.offer(p.withSizes(op->getResult(0), sizesOf(dims)));
}

void rules::reduce(Program &p) {
  SmallVector<Value> inputs = {mainTensor(p, {.leastRank = 1})}, inits;
  Dims dims = p.dims(inputs[0]);
  if (p.draw.chance(15))
    inputs.push_back(tensorOperand(p, dims, drawElementType(p)));
  Shape reduced = p.draw.subset(dims.size(), 40);
  if (reduced.empty())
    reduced = {p.draw.below(dims.size())};
  Dims kept = select(dims, complement(dims.size(), reduced));
  for (Value input : inputs)
    inits.push_back(tensorOperand(
        p, kept, p.draw.chance(15) ? drawElementType(p) : elementOf(input)));

  auto op = p.emit<linalg::ReduceOp>(ValueRange(inits).getTypes(), inputs,
                                     inits, ArrayRef(reduced));
  buildLinalgBody(p, op, [&](ValueRange elements) {
    SmallVector<Value> results;
    for (auto [x, sum] :
         llvm::zip(elements, elements.drop_front(inputs.size())))
      results.push_back(
          combine(p, sum, Expression(p, x).build(sum.getType(), 1)));
    return results;
  });
  for (Value result : op.getResults())
    p.offer(p.withSizes(result, sizesOf(kept)));
}

void rules::softmax(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .floats = true});
  Value init =
      destination(p, varyDynamic(p, p.dims(tensor)), elementOf(tensor));
  p.offer(p.emitTensor<linalg::SoftmaxOp>(
      p.sizes(tensor), init.getType(), tensor, init,
      p.draw.below(p.sizes(tensor).size())));
}

} // namespace misfold
