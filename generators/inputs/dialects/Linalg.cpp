//===- Linalg.cpp - Input conditions of linalg ops ------------------------===//

#include "generators/inputs/RuleTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

/// A loop's trip count is the size of any operand dimension that it indexes
/// directly. A static size is preferred.
Terms loopSizes(Walker &w, Operation *op, ArrayRef<AffineMap> maps) {
  std::vector<std::optional<Term>> known(maps.empty() ? 0
                                                      : maps[0].getNumDims());
  for (auto [operand, map] : llvm::zip(op->getOperands(), maps)) {
    for (auto [size, expr] : llvm::zip(w.sizes(operand), map.getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        continue;
      std::optional<Term> &count = known[loop.getPosition()];
      if (count)
        w.require(*count == size);
      if (!count || size.constant())
        count = size;
    }
  }
  Terms loops;
  for (const std::optional<Term> &count : known)
    loops.push_back(count ? *count : w.unknown());
  return loops;
}

void structuredRule(Walker &w, Operation *op) {
  auto linalgOp = cast<linalg::LinalgOp>(op);
  SmallVector<AffineMap> maps = linalgOp.getIndexingMapsArray();
  Symbols yielded;
  w.atCorner(loopSizes(w, op, maps), [&](const Terms &point) {
    llvm::SaveAndRestore iteration(w.iteration, point);
    Symbols elements;
    for (auto [operand, map] : llvm::zip(op->getOperands(), maps)) {
      if (!map.isProjectedPermutation())
        w.requireInside(applyMap(w, map, point), w.sizes(operand));
      elements.push_back(w.get(operand).bounds
                             ? Symbol::integer(w.integer(operand))
                             : Symbol());
    }
    yielded = w.run(op->getRegion(0), elements);
  });

  Symbols results;
  for (auto [init, element] : llvm::zip(linalgOp.getDpsInits(), yielded)) {
    if (isa<TensorType>(init.getType()))
      results.push_back(element.resized(w.sizes(init)));
    else
      w.store(init, element);
  }
  w.set(op->getResults(), results);
}

static void loopIndex(Walker &w, linalg::IndexOp op) {
  if (op.getDim() < w.iteration.size())
    w.set(op.getResult(), w.iteration[op.getDim()]);
}

static void softmax(Walker &w, linalg::SoftmaxOp op) {
  w.set(op->getResults(), Symbols{{commonSizes(w, op->getOperands())}});
}

template <typename Op>
static void requirePacked(Walker &w, Op op, Value plain, Value packed,
                          bool mayPad) {
  Terms tiles = w.integers(op.getStaticInnerTiles(), op.getInnerTiles());
  Terms sizes = w.sizes(plain), packedSizes = w.sizes(packed);
  Terms tileOf(sizes.size(), 1);
  for (auto [d, tile] : llvm::zip(op.getInnerDimsPos(), tiles)) {
    w.require(tile > 0);
    tileOf[d] = tile;
  }
  w.requireSame(ArrayRef(packedSizes).drop_front(sizes.size()), tiles);

  ArrayRef<int64_t> outer = op.getOuterDimsPerm();
  for (size_t i = 0; i < sizes.size(); ++i) {
    size_t d = outer.empty() ? i : outer[i];
    Term padding = packedSizes[i] * tileOf[d] - sizes[d];
    w.require(mayPad ? isInBounds(padding, tileOf[d]) : padding == 0);
  }
  w.set(op->getResults(),
        Symbols{w.get(op.getSource()).resized(w.sizes(op.getDest()))});
}

static void pack(Walker &w, linalg::PackOp op) {
  requirePacked(w, op, op.getSource(), op.getDest(),
                bool(op.getPaddingValue()));
}

static void unpack(Walker &w, linalg::UnPackOp op) {
  requirePacked(w, op, op.getDest(), op.getSource(), /*mayPad=*/true);
}

void addLinalgRules(RuleTable &table) {
  table.add(loopIndex);
  table.add(softmax);
  table.add(pack);
  table.add(unpack);
}

} // namespace misfold
