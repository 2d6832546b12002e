//===- LinalgPack.cpp - linalg.pack and unpack ----------------------------===//

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

/// Calls `visit` with each point of the packed tensor and the corresponding
/// point of the unpacked tensor, or null if the packed element is padding.
template <typename Op>
static void forEachPacked(Machine &m, Op op, Indices unpacked, Indices packed,
                          bool mayPad,
                          function_ref<void(Indices, const Shape *)> visit) {
  Shape tiles = m.integers(op.getStaticInnerTiles(), op.getInnerTiles());
  ArrayRef<int64_t> tiled = op.getInnerDimsPos();
  Shape tileOf(unpacked.size(), 1);
  for (auto [d, tile] : llvm::zip(tiled, tiles)) {
    if (!m.require(tile > 0, "a tile size is not positive"))
      return;
    m.require(mayPad || unpacked[d] % tile == 0,
              "a tile does not divide its dimension, and there is no padding");
    tileOf[d] = tile;
  }

  // Outer dimension i counts the tiles along unpacked dimension outer[i].
  Shape outer = op.getOuterDimsPerm().vec();
  for (size_t d = outer.size(); d < unpacked.size(); ++d)
    outer.push_back(d);
  Shape sizes;
  for (int64_t d : outer)
    sizes.push_back(llvm::divideCeilSigned(unpacked[d], tileOf[d]));
  llvm::append_range(sizes, tiles);
  if (!llvm::equal(sizes, packed))
    m.fail(Verdict::Undefined, "the packed sizes are " + formatIndices(packed) +
                                   ", not " + formatIndices(sizes));

  Shape at(unpacked.size());
  m.forEachPoint(packed, [&](Indices point) {
    for (auto [i, d] : llvm::enumerate(outer))
      at[d] = point[i] * tileOf[d];
    bool isPadding = false;
    for (auto [i, d] : llvm::enumerate(tiled)) {
      at[d] += point[unpacked.size() + i];
      isPadding |= at[d] >= unpacked[d];
    }
    visit(point, isPadding ? nullptr : &at);
  });
}

static void pack(Machine &m, linalg::PackOp op) {
  const Array &source = m.array(op.getSource());
  Array result = m.allocate(source.type, m.array(op.getDest()).sizes);
  Value padding = op.getPaddingValue();
  forEachPacked(m, op, source.sizes, result.sizes, bool(padding),
                [&](Indices packed, const Shape *unpacked) {
                  m.store(result, packed,
                          unpacked ? m.load(source, *unpacked)
                                   : m.scalar(padding));
                });
  m.set(op.getResult(), result);
}

static void unpack(Machine &m, linalg::UnPackOp op) {
  const Array &source = m.array(op.getSource());
  Array result = m.allocate(source.type, m.array(op.getDest()).sizes);
  forEachPacked(m, op, result.sizes, source.sizes, /*mayPad=*/true,
                [&](Indices packed, const Shape *unpacked) {
                  if (unpacked)
                    m.store(result, *unpacked, m.load(source, packed));
                });
  m.set(op.getResult(), result);
}

void addLinalgPackOps(OpTable &table) {
  table.add(pack);
  table.add(unpack);
}

} // namespace misfold
