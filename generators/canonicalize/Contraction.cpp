//===- Contraction.cpp - matmul and batch_matmul --------------------------===//

#include "generators/Expression.h"
#include "generators/canonicalize/Rules.h"

using namespace mlir;

namespace misfold {

/// Emits an `Op` with `batch` batch dimensions, whose left operand is the
/// subject. Either operand may be read transposed.
template <typename Op>
static void contraction(Program &p, int64_t batch) {
  size_t rank = batch + 2;
  int64_t m = batch, n = batch + 1, k = batch + 2;
  auto loopsOf = [&](int64_t row, int64_t column, bool mayTranspose) {
    if (mayTranspose && p.draw.chance(20))
      std::swap(row, column);
    return batch ? Shape{0, row, column} : Shape{row, column};
  };
  Shape leftLoops = loopsOf(m, k, true), rightLoops = loopsOf(k, n, true);
  Shape resultLoops = loopsOf(m, n, false);

  Value left = subject(p, {.leastRank = rank, .mostRank = rank});
  // A named op has no arithmetic on index.
  if (elementOf(left).isIndex())
    left = convert(p, left, p.builder.getI64Type());
  Dims loops(rank + 1, drawDim(p));
  for (auto [loop, dim] : llvm::zip_equal(leftLoops, p.dims(left)))
    loops[loop] = dim;
  Value right =
      tensorOperand(p, vary(p, select(loops, rightLoops)), elementOf(left));
  Dims dims = vary(p, select(loops, resultLoops));
  Value init = tensorOperand(p, dims, drawCastTarget(p, elementOf(left)));

  SmallVector<NamedAttribute> attributes = drawCastAttribute(p);
  attributes.emplace_back(
      "indexing_maps",
      p.builder.getAffineMapArrayAttr({loopMap(p, rank + 1, leftLoops),
                                       loopMap(p, rank + 1, rightLoops),
                                       loopMap(p, rank + 1, resultLoops)}));
  p.offer(p.emitTensor<Op>(sizesOf(dims), ValueRange{left, right}, init,
                           attributes));
}

void rules::matmul(Program &p) { contraction<linalg::MatmulOp>(p, 0); }

void rules::batchMatmul(Program &p) {
  contraction<linalg::BatchMatmulOp>(p, 1);
}

} // namespace misfold
