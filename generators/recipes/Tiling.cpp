//===- Tiling.cpp - Transform scripts that tile, split and interchange ----===//

#include "generators/recipes/Tiling.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static IterationDomain domainOf(Operation *op, ArrayRef<int64_t> sizes) {
  return {op, sizes.vec(), indicesBelow(sizes.size())};
}

IterationDomain domainOf(LinalgOp op, std::optional<utils::IteratorType> only) {
  IterationDomain domain = domainOf(op, op.getStaticLoopRanges());
  SmallVector<utils::IteratorType> types = op.getIteratorTypesArray();
  llvm::erase_if(domain.loops,
                 [&](int64_t loop) { return only && types[loop] != *only; });
  return domain;
}

/// A loop of this size gets the tile sizes of real kernels.
static constexpr int64_t longLoop = 15;

static int64_t drawTileSize(Choices &draw, int64_t loopSize) {
  if (loopSize >= longLoop)
    return draw.pick({8, 16, 4, 8, 16, 32, 4, 64, 7});
  int64_t size = std::max<int64_t>(loopSize, 1);
  // Prefer a size from 2 to size - 1. Most tiling bugs show only if a tile has
  // an offset above 1, or if the last tile is smaller than the others.
  if (size > 2 && draw.chance(50))
    return draw.range(2, size - 1);
  return draw.pick<int64_t>({2, 2, 1, 1, 3, 3, 4, 5, size, size + 1});
}

Shape drawTileSizes(Choices &draw, const IterationDomain &domain) {
  Shape tiles(domain.sizes.size());
  int64_t alwaysTiled = draw.pick(domain.loops);
  for (int64_t loop : domain.loops)
    if (loop == alwaysTiled ||
        draw.chance(domain.sizes[loop] >= longLoop ? 85 : 50))
      tiles[loop] = drawTileSize(draw, domain.sizes[loop]);
  return tiles;
}

unsigned countLoops(const Shape &tiles) {
  return tiles.size() - llvm::count(tiles, 0);
}

std::string drawInterchange(Choices &draw, size_t loops, StringRef keyword) {
  return draw.chance(30)
             ? keyword.str() + formatIndices(draw.permutation(loops))
             : "";
}

static StepText usingFor(StepContext &s, const IterationDomain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  Shape tiles = drawTileSizes(s.draw, domain);
  return structuredScript(
      domain.op,
      "tile_using_for %op tile_sizes " + formatIndices(tiles) +
          drawInterchange(s.draw, tiles.size(), " interchange = "),
      1 + countLoops(tiles));
}

static StepText usingForall(StepContext &s, const IterationDomain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  StringRef kind = s.draw.chance(50) ? "num_threads " : "tile_sizes ";
  return structuredScript(domain.op,
                          "tile_using_forall %op " + kind +
                              formatIndices(drawTileSizes(s.draw, domain)),
                          2);
}

static StepText usingEither(StepContext &s, const IterationDomain &domain) {
  return s.draw.chance(25) ? usingForall(s, domain) : usingFor(s, domain);
}

//===-- Tiling ------------------------------------------------------------===//

static bool hasEmptyLoop(LinalgOp op) {
  return llvm::is_contained(op.getStaticLoopRanges(), 0);
}

bool isLinearAndNonEmpty(LinalgOp op) {
  return hasLinearMaps(op) && !hasEmptyLoop(op);
}

bool isTileable(LinalgOp op) {
  return op.getNumLoops() > 0 && isLinearAndNonEmpty(op) && mayReorder(op);
}

static StepText tileUsingFor(StepContext &s) {
  LinalgOp op = pickStructured(s, isTileable);
  return op ? usingFor(s, domainOf(op)) : std::nullopt;
}

static StepText tileEmptyLoops(StepContext &s) {
  LinalgOp op = pickStructured(s, hasEmptyLoop);
  return op ? usingEither(s, domainOf(op)) : std::nullopt;
}

static StepText tileAffineMaps(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return !hasLinearMaps(each) && !hasEmptyLoop(each) && mayReorder(each);
  });
  if (!op)
    return std::nullopt;
  // The other rules cover the loops that have plain subscripts.
  IterationDomain domain = domainOf(op);
  llvm::erase_if(domain.loops, [&](int64_t loop) {
    AffineMap all =
        concatAffineMaps(op.getIndexingMapsArray(), op.getContext());
    return llvm::none_of(all.getResults(), [&](AffineExpr subscript) {
      return isa<AffineBinaryOpExpr>(subscript) &&
             subscript.isFunctionOfDim(loop);
    });
  });
  return usingFor(s, domain);
}

static StepText tileUsingForall(StepContext &s) {
  LinalgOp op = pickStructured(s, isLinearAndNonEmpty);
  return op ? usingForall(s, domainOf(op, utils::IteratorType::parallel))
            : std::nullopt;
}

static StepText tilePad(StepContext &s) {
  auto op = pickOp<tensor::PadOp>(s, [](tensor::PadOp each) {
    return bool(each.getConstantPaddingValue());
  });
  return op ? usingEither(s, domainOf(op, op.getType().getShape()))
            : std::nullopt;
}

static StepText tilePack(StepContext &s) {
  auto op = pickOp<linalg::PackOp>(s);
  return op ? usingEither(s,
                          domainOf(op, op.getDestType().getShape().take_front(
                                           op.getSourceRank())))
            : std::nullopt;
}

static StepText tileUnpack(StepContext &s) {
  auto op = pickOp<linalg::UnPackOp>(s);
  return op ? usingEither(s, domainOf(op, op.getDestType().getShape()))
            : std::nullopt;
}

static StepText tileSoftmax(StepContext &s) {
  auto op = pickOp<linalg::SoftmaxOp>(
      s, [](linalg::SoftmaxOp each) { return each.hasPureTensorSemantics(); });
  if (!op)
    return std::nullopt;
  IterationDomain domain = domainOf(op, op.getInputOperandType().getShape());
  // Never tile the softmax dimension: each element depends on its whole row.
  llvm::erase(domain.loops, op.getDimension());
  return usingEither(s, domain);
}

static StepText scalarize(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isTileable(each) &&
           ShapedType::isDynamicShape(each.getStaticLoopRanges());
  });
  return op ? structuredScript(op, "scalarize %op") : StepText();
}

static StepText interchange(StepContext &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::GenericOp>(*each) && each.getNumLoops() > 1 &&
           mayReorder(each);
  });
  if (!op)
    return std::nullopt;
  return structuredScript(
      op, "interchange %op iterator_interchange = " +
              formatIndices(s.draw.permutation(op.getNumLoops())));
}

static StepText split(StepContext &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t point = drawTileSize(s.draw, op.getStaticLoopRanges()[loop]);
  return matchOp(op) + formatv("%new = transform.structured.split %op after "
                               "{0} {{dimension = {1}} : !transform.any_op\n",
                               point, loop)
                           .str();
}

/// Splits a loop into several chunks, whose sizes `continuous_tile_sizes`
/// computes.
static StepText splitMultiway(StepContext &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t size = op.getStaticLoopRanges()[loop], target = s.draw.range(2, 5);
  if (size < target)
    return std::nullopt;
  return matchOp(op) +
         formatv("%tiles, %chunks = transform.structured.continuous_tile_sizes "
                 "%op {{dimension = {0}, target_size = {1}} : "
                 "(!transform.any_op) -> !transform.any_op\n"
                 "%new = transform.structured.split %op after %chunks "
                 "{{dimension = {0}, multiway} : !transform.any_op, "
                 "!transform.any_op\n",
                 loop, target)
             .str();
}

static constexpr StepRule rules[] = {
    {"tile_using_for", 25, "linalg.", tileUsingFor},
    {"tile_empty_loops", 3, "linalg.", tileEmptyLoops},
    {"tile_affine_maps", 40, "linalg.", tileAffineMaps},
    {"tile_using_forall", 12, "linalg.", tileUsingForall},
    {"tile_pad", 15, "tensor.pad", tilePad},
    {"tile_pack", 15, "linalg.pack", tilePack},
    {"tile_unpack", 15, "linalg.unpack", tileUnpack},
    {"tile_softmax", 8, "linalg.softmax", tileSoftmax},
    {"scalarize_dynamic", 4, "linalg.", scalarize},
    {"interchange_loops", 5, "linalg.generic", interchange},
    {"split_loop", 6, "linalg.", split},
    {"split_multiway", 3, "linalg.", splitMultiway},
};

ArrayRef<StepRule> tilingRules() { return rules; }

} // namespace misfold
