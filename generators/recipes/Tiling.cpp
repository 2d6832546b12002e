//===- Tiling.cpp - Schedules that cut up and reorder loops ---------------===//

#include "generators/recipes/Tiling.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static Shape allBelow(size_t count) {
  auto range = llvm::seq<int64_t>(count);
  return {range.begin(), range.end()};
}

static Domain domainOf(Operation *op, ArrayRef<int64_t> sizes) {
  return {op, sizes.vec(), allBelow(sizes.size())};
}

Domain domainOf(LinalgOp op, std::optional<utils::IteratorType> only) {
  Domain domain = domainOf(op, op.getStaticLoopRanges());
  SmallVector<utils::IteratorType> types = op.getIteratorTypesArray();
  llvm::erase_if(domain.loops,
                 [&](int64_t loop) { return only && types[loop] != *only; });
  return domain;
}

static int64_t drawTileSize(Choices &draw, int64_t loopSize) {
  int64_t size = std::max<int64_t>(loopSize, 1);
  return draw.pick<int64_t>({2, 2, 1, 1, 3, 3, 4, 5, size, size + 1});
}

Shape drawTileSizes(Choices &draw, const Domain &domain) {
  Shape tiles(domain.sizes.size());
  int64_t surely = draw.pick(domain.loops);
  for (int64_t loop : domain.loops)
    if (loop == surely || draw.chance(50))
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

static Drawn usingFor(Situation &s, const Domain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  Shape tiles = drawTileSizes(s.draw, domain);
  return transforming(
      domain.op,
      "tile_using_for %op tile_sizes " + formatIndices(tiles) +
          drawInterchange(s.draw, tiles.size(), " interchange = "),
      1 + countLoops(tiles));
}

static Drawn usingForall(Situation &s, const Domain &domain) {
  if (domain.loops.empty())
    return std::nullopt;
  StringRef kind = s.draw.chance(50) ? "num_threads " : "tile_sizes ";
  return transforming(domain.op,
                      "tile_using_forall %op " + kind +
                          formatIndices(drawTileSizes(s.draw, domain)),
                      2);
}

static Drawn usingEither(Situation &s, const Domain &domain) {
  return s.draw.chance(25) ? usingForall(s, domain) : usingFor(s, domain);
}

//===-- Tiling ------------------------------------------------------------===//

static bool hasEmptyLoop(LinalgOp op) {
  return llvm::is_contained(op.getStaticLoopRanges(), 0);
}

bool isOrdinary(LinalgOp op) { return hasLinearMaps(op) && !hasEmptyLoop(op); }

bool isTileable(LinalgOp op) {
  return op.getNumLoops() > 0 && isOrdinary(op) && mayReorder(op);
}

static Drawn tileUsingFor(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  return op ? usingFor(s, domainOf(op)) : std::nullopt;
}

static Drawn tileEmptyLoops(Situation &s) {
  LinalgOp op = pickStructured(s, hasEmptyLoop);
  return op ? usingEither(s, domainOf(op)) : std::nullopt;
}

static Drawn tileAffineMaps(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return !hasLinearMaps(each) && !hasEmptyLoop(each) && mayReorder(each);
  });
  return op ? usingFor(s, domainOf(op)) : std::nullopt;
}

static Drawn tileUsingForall(Situation &s) {
  LinalgOp op = pickStructured(s, isOrdinary);
  return op ? usingForall(s, domainOf(op, utils::IteratorType::parallel))
            : std::nullopt;
}

static Drawn tilePad(Situation &s) {
  auto op = pickOp<tensor::PadOp>(s, [](tensor::PadOp each) {
    return bool(each.getConstantPaddingValue());
  });
  return op ? usingEither(s, domainOf(op, op.getType().getShape()))
            : std::nullopt;
}

static Drawn tilePack(Situation &s) {
  auto op = pickOp<linalg::PackOp>(s);
  return op ? usingEither(s,
                          domainOf(op, op.getDestType().getShape().take_front(
                                           op.getSourceRank())))
            : std::nullopt;
}

static Drawn tileUnpack(Situation &s) {
  auto op = pickOp<linalg::UnPackOp>(s);
  return op ? usingEither(s, domainOf(op, op.getDestType().getShape()))
            : std::nullopt;
}

static Drawn tileSoftmax(Situation &s) {
  auto op = pickOp<linalg::SoftmaxOp>(
      s, [](linalg::SoftmaxOp each) { return each.hasPureTensorSemantics(); });
  if (!op)
    return std::nullopt;
  Domain domain = domainOf(op, op.getInputOperandType().getShape());
  // The softmax of half a row is not half of its softmax.
  llvm::erase(domain.loops, op.getDimension());
  return usingEither(s, domain);
}

static Drawn scalarize(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isTileable(each) &&
           ShapedType::isDynamicShape(each.getStaticLoopRanges());
  });
  return op ? transforming(op, "scalarize %op") : Drawn();
}

static Drawn interchange(Situation &s) {
  LinalgOp op = pickStructured(s, [](LinalgOp each) {
    return isa<linalg::GenericOp>(*each) && each.getNumLoops() > 1 &&
           mayReorder(each);
  });
  if (!op)
    return std::nullopt;
  return transforming(op,
                      "interchange %op iterator_interchange = " +
                          formatIndices(s.draw.permutation(op.getNumLoops())));
}

static Drawn split(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t point = drawTileSize(s.draw, op.getStaticLoopRanges()[loop]);
  return selecting(op) + formatv("%new = transform.structured.split %op after "
                                 "{0} {{dimension = {1}} : !transform.any_op\n",
                                 point, loop)
                             .str();
}

/// Into chunks whose sizes the program computes.
static Drawn splitMultiway(Situation &s) {
  LinalgOp op = pickStructured(s, isTileable);
  if (!op)
    return std::nullopt;
  unsigned loop = s.draw.below(op.getNumLoops());
  int64_t size = op.getStaticLoopRanges()[loop], target = s.draw.range(2, 5);
  if (size < target)
    return std::nullopt;
  return selecting(op) +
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
    {"tile_affine_maps", 8, "linalg.", tileAffineMaps},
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
