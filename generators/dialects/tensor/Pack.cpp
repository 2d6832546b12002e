//===- Pack.cpp - Rules for linalg.pack and linalg.unpack -----------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace misfold {

namespace {
struct Tiling {
  /// `inner_dims_pos`: the dimensions of the unpacked tensor that are tiled.
  Shape tiled;
  /// `inner_tiles`: the tile size for each of `tiled`.
  Dims tiles;
  /// `outer_dims_perm`, which is empty for the identity.
  Shape outerOrder;
};
} // namespace

static Tiling drawLayout(Program &p, size_t plainRank, size_t tileCount) {
  Tiling tiling{p.draw.permutation(plainRank)};
  tiling.tiled.resize(tileCount);
  if (p.draw.chance(40))
    tiling.outerOrder = p.draw.permutation(plainRank);
  return tiling;
}

/// The tiling of `op`, a pack or an unpack. `packed` is the result of the pack
/// or the source of the unpack.
template <typename Op>
static Tiling tilingOf(Program &p, Op op, Value packed) {
  Dims dims = p.dims(packed);
  return {op.getInnerDimsPos().vec(),
          Dims(ArrayRef(dims).take_back(op.getInnerDimsPos().size())),
          op.getOuterDimsPerm().vec()};
}

/// Dynamic tile sizes are rare, because the lowering to CPU code rejects them.
static bool drawDynamicTile(Program &p) {
  return drawDynamic(p) && p.draw.chance(10);
}

static size_t drawTileCount(Program &p, size_t most) {
  return p.draw.chance(4) ? 0 : p.draw.range(1, most);
}

void rules::pack(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .mostRank = maxRank - 1});
  Dims dims = p.dims(tensor);
  Tiling tiling;
  if (auto producer = tensor.getDefiningOp<linalg::UnPackOp>();
      producer && p.draw.chance(60)) {
    tiling = tilingOf(p, producer, producer.getSource());
  } else {
    size_t most = std::min(dims.size(), maxRank - dims.size());
    tiling = drawLayout(p, dims.size(), drawTileCount(p, most));
    // If each tile covers its whole dimension, the pack can be decomposed into
    // a pad and a transpose.
    bool isOneTile = p.draw.chance(20);
    for (int64_t d : tiling.tiled) {
      int64_t whole = std::max<int64_t>(dims[d].size, 1);
      tiling.tiles.push_back({isOneTile
                                  ? whole + p.draw.pick({0, 0, 1, 3})
                                  : p.draw.pick<int64_t>({2, 1, 3, 4, whole}),
                              drawDynamicTile(p)});
    }
  }

  bool pads = p.draw.chance(25) && !tiling.tiled.empty();
  for (auto [d, tile] : llvm::zip_equal(tiling.tiled, tiling.tiles)) {
    pads |= dims[d].size % tile.size != 0;
    dims[d] = {llvm::divideCeilSigned(dims[d].size, tile.size),
               dims[d].isDynamic || tile.isDynamic};
  }
  dims = varyDynamic(
      p, tiling.outerOrder.empty() ? dims : select(dims, tiling.outerOrder));
  // With a dynamic tile size, MLIR's verifier divides by the number of tiles,
  // so an outer dimension must not be a static 0.
  if (llvm::any_of(tiling.tiles, std::mem_fn(&Dim::isDynamic)))
    for (Dim &dim : dims)
      dim.isDynamic |= dim.size == 0;
  dims.append(tiling.tiles);

  std::optional<Value> padding;
  if (pads)
    padding = scalarOperand(p, elementOf(tensor));
  Value init = destination(p, dims, elementOf(tensor));
  p.offer(p.emitTensor<linalg::PackOp>(sizesOf(dims), tensor, init,
                                       tiling.tiled, mixed(p, tiling.tiles),
                                       padding, tiling.outerOrder));
}

void rules::unpack(Program &p) {
  // Prefer rank 3 or more. A packed tensor of rank 2 has a single outer
  // dimension, so there is nothing to permute and none is left untiled.
  size_t leastRank = p.draw.chance(60) ? 3 : 2;
  Value tensor = mainTensor(p, {.leastRank = leastRank, .notEmpty = true});
  Dims packed = p.dims(tensor);
  Tiling tiling;
  if (auto producer = tensor.getDefiningOp<linalg::PackOp>();
      producer && p.draw.chance(60)) {
    tiling = tilingOf(p, producer, tensor);
  } else {
    size_t count = drawTileCount(p, packed.size() / 2);
    tiling = drawLayout(p, packed.size() - count, count);
    for (Dim &tile : MutableArrayRef(packed).take_back(count)) {
      tile.isDynamic &= drawDynamicTile(p);
      tiling.tiles.push_back(tile);
    }
    tensor = castTo(p, tensor, packed);
  }

  Dims dims(ArrayRef(packed).drop_back(tiling.tiles.size()));
  if (!tiling.outerOrder.empty())
    dims = select(dims, invertPermutationVector(tiling.outerOrder));
  for (auto [d, tile] : llvm::zip_equal(tiling.tiled, tiling.tiles)) {
    int64_t padding = p.draw.chance(40) ? p.draw.range(0, tile.size - 1) : 0;
    dims[d] = {dims[d].size * tile.size - padding,
               dims[d].isDynamic || tile.isDynamic};
  }
  Value init = destination(p, varyDynamic(p, dims), elementOf(tensor));
  p.offer(p.emitTensor<linalg::UnPackOp>(sizesOf(dims), tensor, init,
                                         tiling.tiled, mixed(p, tiling.tiles),
                                         tiling.outerOrder));
}

} // namespace misfold
