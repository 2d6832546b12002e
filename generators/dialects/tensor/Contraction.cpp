//===- Contraction.cpp - Rules for linalg.matmul and its relatives --------===//
//
// These named ops take an `indexing_maps` attribute. Those with fixed maps are
// in Formulas.cpp.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"

using namespace mlir;

namespace misfold {

namespace {
/// The indexing maps of a contraction: for each operand, the loop that indexes
/// each of its dimensions.
struct Contraction {
  size_t loopCount;
  Shape left, right, result;
};
} // namespace

static void emit(Program &p, StringRef name, const Contraction &c, Value left) {
  Dims loops(c.loopCount);
  for (int64_t loop : complement(c.loopCount, c.left))
    loops[loop] = drawDim(p);
  for (auto [loop, dim] : llvm::zip_equal(c.left, p.dims(left)))
    loops[loop] = dim;
  // Sometimes multiply i8 and accumulate in i32, as quantized models do.
  bool isQuantized = p.draw.chance(12);
  if (isQuantized)
    left = tensorOperand(p, p.dims(left), p.builder.getI8Type());
  Type sum =
      isQuantized ? p.builder.getI32Type() : drawCastTarget(p, elementOf(left));
  Type factor = drawCastSource(p, sum, elementOf(left));
  Value right =
      tensorOperand(p, varyDynamic(p, select(loops, c.right)), factor);
  Value init = accumulator(p, varyDynamic(p, select(loops, c.result)), sum);

  SmallVector<NamedAttribute> attributes = drawCastAttribute(p);
  attributes.push_back(
      indexingMaps(p, c.loopCount, {c.left, c.right, c.result}));
  offerOrImitate(p, emitStructured(p, name, {left, right}, init, attributes));
}

/// Emits the matmul-like op `name`, whose default maps are `c`. The maps may be
/// changed to transpose either input, or to broadcast one.
static void emitMatmul(Program &p, StringRef name, Contraction c) {
  if (p.draw.chance(15)) {
    Shape &loops = p.draw.chance(50) ? c.left : c.right;
    auto k = int64_t(c.loopCount) - 1;
    Shape dropped = p.draw.subset(k, 60);
    llvm::erase_if(
        loops, [&](int64_t loop) { return llvm::is_contained(dropped, loop); });
  } else {
    for (Shape *loops : {&c.left, &c.right})
      if (p.draw.chance(20))
        std::swap(loops->back(), loops->end()[-2]);
  }
  size_t rank = c.left.size();
  emit(p, name, c, mainNumericTensor(p, {.leastRank = rank, .mostRank = rank}));
}

void rules::matmul(Program &p) {
  emitMatmul(p, "matmul", {3, {0, 2}, {2, 1}, maybeShuffled(p, {0, 1}, 15)});
}

void rules::batchMatmul(Program &p) {
  emitMatmul(p, "batch_matmul", {4, {0, 1, 3}, {0, 3, 2}, {0, 1, 2}});
}

void rules::batchReduceMatmul(Program &p) {
  emitMatmul(p, "batch_reduce_matmul", {4, {0, 1, 3}, {0, 3, 2}, {1, 2}});
}

void rules::contract(Program &p) {
  Value left = mainNumericTensor(p, {.leastRank = 1, .mostRank = maxRank - 1});
  size_t rank = p.sizes(left).size();
  Contraction c{rank + p.draw.pick({1, 1, 0, rank < 3 ? 2 : 0})};
  size_t summed = p.draw.below(rank);
  for (auto [i, loop] :
       llvm::enumerate(maybeShuffled(p, complement(c.loopCount, {}), 60))) {
    bool isSummed = i == summed || (i < rank && p.draw.chance(20));
    if (i < rank)
      c.left.push_back(loop);
    if (i >= rank || isSummed || p.draw.chance(30))
      c.right.push_back(loop);
    if (!isSummed)
      c.result.push_back(loop);
  }
  c.right = maybeShuffled(p, c.right);
  c.result = maybeShuffled(p, c.result);
  emit(p, "contract", c, left);
}

} // namespace misfold
