//===- Parallel.cpp - Rules for parallel loops that have results ----------===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/loops/Rules.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

/// A reduction op for `affine.parallel`. The choice is smaller than in
/// drawCombiner(), because the verifier rejects the other kinds, such as
/// `maxs`, on signless types.
static StringRef drawAffineCombiner(Program &p, Type type) {
  if (isa<FloatType>(type))
    return p.draw.pick({"arith.addf", "arith.addf", "arith.maximumf",
                        "arith.minimumf", "arith.mulf"});
  return p.draw.pick(
      {"arith.addi", "arith.addi", "arith.muli", "arith.ori", "arith.andi"});
}

void rules::parallelReductions(Program &p) {
  bool isAffine = p.draw.chance(35);
  SmallVector<Range> ranges(p.draw.weighted({10, 8, 1}) + 1);
  for (Range &range : ranges)
    range = drawRange(p);
  SmallVector<ParallelReduction> reductions(p.draw.chance(25) ? 2 : 1);
  for (ParallelReduction &reduction : reductions) {
    Type type = drawElementType(p);
    if (isAffine && type.isIndex())
      type = p.builder.getI64Type();
    reduction = {isAffine ? drawAffineCombiner(p, type)
                          : drawCombiner(p, type).name,
                 scalarOperand(p, type)};
  }
  auto terms = [&](Counters counters, ValueRange) -> Values {
    return llvm::map_to_vector(
        reductions, [&](const ParallelReduction &reduction) {
          return drawTerm(p, counters, reduction.init.getType());
        });
  };
  for (Value result : reduceInParallel(
           p, isAffine ? LoopKind::AffineParallel : LoopKind::Parallel, {},
           ranges, reductions, terms))
    p.offer(result);
}

namespace {
/// How a loop divides a tensor's `dimension` among its iterations. Each gets
/// `size` elements: a contiguous block, or with `isCyclic` a strided slice.
struct Distribution {
  int64_t dimension;
  Dim size;
  bool isCyclic;
};
} // namespace

/// The slice of a tensor of `dims` that the current iteration owns. The slices
/// of different iterations do not overlap.
static Tile ownTile(Program &p, Counters counters,
                    ArrayRef<Distribution> distributions, Dims dims) {
  Tile tile{
      mixed(p, Dims(dims.size(), Dim{0})), {}, mixed(p, Dims(dims.size()))};
  for (auto [counter, share] : llvm::zip_equal(counters, distributions)) {
    AffineOperands operands(p);
    tile.offsets[share.dimension] = operands.emit(
        operands.tripOf(counter) * (share.isCyclic ? 1 : share.size.size));
    if (share.isCyclic)
      tile.strides[share.dimension] =
          mixed(p, Dim{std::max<int64_t>(counter.range.trips(), 1)});
    dims[share.dimension] = share.size;
  }
  tile.sizes = mixed(p, dims);
  if (p.draw.chance(30))
    llvm::erase(dims, Dim{1});
  tile.dims = dims;
  return tile;
}

void rules::forallTiles(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .notEmpty = true});
  Dims dims = p.dims(tensor);
  Shape shared = p.draw.permutation(dims.size());
  shared.resize(std::min<size_t>(dims.size(), p.draw.range(1, 2)));
  SmallVector<Range> ranges;
  SmallVector<Distribution> distributions;
  for (int64_t d : shared) {
    Dim size{p.draw.range(1, (dims[d].size + 1) / 2), drawDynamic(p)};
    int64_t most = dims[d].size / size.size;
    ranges.push_back(
        drawRange(p, p.draw.chance(25) ? p.draw.range(0, most) : most));
    distributions.push_back({d, size, p.draw.chance(15)});
  }

  auto body = [&](Counters counters, ValueRange outputs) {
    Tile tile = ownTile(p, counters, distributions, dims);
    Values parts;
    for (Value output : outputs)
      parts.push_back(tile.extractFrom(p, p.draw.chance(40) ? tensor : output));
    parts = advance(p, counters, parts);
    auto terminator = p.emit<scf::InParallelOp>();
    p.buildIn(terminator.getRegion().front(), [&] {
      for (auto [part, output] : llvm::zip_equal(parts, outputs))
        if (!output.use_empty() || !p.draw.chance(12))
          p.emit<tensor::ParallelInsertSliceOp>(part, output, tile.offsets,
                                                tile.sizes, tile.strides);
    });
  };
  for (int count = p.draw.chance(15) ? 2 : 1; count > 0; --count) {
    Values outputs(p.draw.chance(20) ? 2 : 1, tensor);
    for (Value &output : outputs)
      if (p.draw.chance(50))
        output = tensorOperand(p, varyDynamic(p, dims), elementOf(tensor));
    for (Value result : forall(p, {}, ranges, outputs, body))
      p.offer(result);
  }
}

} // namespace misfold
