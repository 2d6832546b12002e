//===- TorchIndexing.cpp - torch's indexing, scatters and sorts -----------===//

#include "oracles/evaluator/definitions/Aten.h"

#include "oracles/evaluator/dialects/Torch.h"

using namespace mlir;

namespace misfold {

namespace {
/// `self[i, :, j]`: NumPy's advanced indexing, by the list in operand 1.
struct Subscripts {
  explicit Subscripts(const Aten &t);
  /// The point of `self` that `point` of the selection is.
  Exprs pointOf(const Exprs &point) const;

  const Aten &t;
  Exprs extents;
  /// The dimensions of `self` that have an index tensor, and those tensors.
  Axes indexed;
  SmallVector<Value> tensors;
  /// The sizes of the selection. The index tensors run along `common` of them.
  Exprs sizes;
  Axes common;
};
} // namespace

Subscripts::Subscripts(const Aten &t) : t(t), extents(t.d.operand(0).sizes()) {
  for (auto [axis, tensor] : llvm::enumerate(t.list(1))) {
    if (isNone(tensor))
      continue;
    requireSupported(t.d.use(tensor).width() > 8,
                     "not supported with a mask for an index");
    indexed.push_back(int64_t(axis));
    tensors.push_back(tensor);
    t.d.preferBelow(t.d.use(tensor), extents[indexed.back()]);
  }
  // Indices that are apart move their dimensions to the front.
  int64_t first = indexed[indexed.count() - 1] - indexed[0] < indexed.count()
                      ? indexed[0]
                      : 0;
  Exprs broadcast = t.commonSizes(tensors);
  common = axesIn(first, first + broadcast.count());
  sizes = extents.select(axesIn(0, extents.count(), indexed));
  sizes.insert(sizes.begin() + first, broadcast.begin(), broadcast.end());
}

Exprs Subscripts::pointOf(const Exprs &point) const {
  Exprs full = point.select(axesIn(0, point.count(), common));
  for (auto [axis, tensor] : llvm::zip_equal(indexed, tensors)) {
    Definer::Read read = t.broadcastRead(tensor, common.count());
    Exprs at;
    for (int64_t loop : read.loops)
      at.push_back(loop < 0 ? t.d.index(0) : point[common[loop]]);
    Expr index = read.tensor.at(at).toIndex();
    full.insert(full.begin() + axis,
                choose(index < 0, index + extents[axis], index));
  }
  return full;
}

static Exprs indexWith(const Aten &t) {
  Subscripts subscripts(t);
  Expr self = t.d.operand(0);
  return {t.d.generate(subscripts.sizes, [&](const Exprs &point) {
    return self.at(subscripts.pointOf(point));
  })};
}

/// Writes or adds `values` to operand 0. It is undefined behaviour if `placeOf`
/// one of their points is out of bounds.
static Exprs put(const Aten &t, const Expr &values, bool adds,
                 function_ref<Exprs(const Exprs &)> placeOf) {
  Definer &d = t.d;
  Expr self = d.operand(0);
  Exprs extents = self.sizes();
  Expr positions = d.generate(values.sizes(), [&](const Exprs &point) {
    return positionOf(d, placeOf(point), extents);
  });
  d.requireAll(d.map({positions}, [](const Exprs &x) { return x[0] >= 0; }),
               "an index is out of range");
  return d.scatter({self}, positions, {t.asResult(values)},
                   [&](const Exprs &old, const Exprs &update) {
                     return adds ? Exprs{old[0] + update[0]} : update;
                   });
}

static Exprs indexPut(const Aten &t) {
  Subscripts subscripts(t);
  Expr values = t.d.broadcast(
      subscripts.sizes,
      t.broadcastRead(t.d.rawOperand(2), subscripts.sizes.count()));
  return put(t, values, t.constant(3) != 0,
             [&](const Exprs &point) { return subscripts.pointOf(point); });
}

/// The operands are (self, dim, index, src), where `src` may be a scalar.
template <bool adds>
static Exprs scatterAlong(const Aten &t) {
  Definer &d = t.d;
  Expr index = d.operand(2), source = d.operand(3);
  int64_t axis = t.axis(1, index);
  d.preferBelow(index, d.operand(0).sizes()[axis]);
  Expr values = source.rank() == 0 ? d.splat(index.sizes(), source.at({}))
                                   : d.corner(source, index.sizes());
  return put(t, values, adds, [&](Exprs point) {
    point[axis] = index.at(point).toIndex();
    return point;
  });
}

/// The sorted operand 0, and the positions that its elements had. A NaN is the
/// largest. PyTorch does not say in which order equal elements come.
static Exprs sortedWithPositions(const Aten &t, int64_t axis,
                                 bool isDescending) {
  Expr input = t.d.operand(0), zero = t.d.resultZero(1);
  Expr positions = t.d.generate(
      input.sizes(), [&](const Exprs &point) { return point[axis].to(zero); });
  return t.d.sort({input, positions}, axis, /*isStable=*/false,
                  [&](const Exprs &a, const Exprs &b) {
                    const Expr &low = isDescending ? b[0] : a[0],
                               &high = isDescending ? a[0] : b[0];
                    return (low < high) | (isNaN(high) & ~isNaN(low));
                  });
}

/// The operands are (self, k, dim, largest, sorted).
static Exprs topK(const Aten &t) {
  requireSupported(t.constant(4) != 0,
                   "only supported if the results are sorted");
  int64_t axis = t.axis(2, t.d.operand(0));
  Exprs sorted = sortedWithPositions(t, axis, t.constant(3) != 0),
        sizes = sorted[0].sizes();
  sizes[axis] = t.d.operand(1).toIndex();
  return {t.d.corner(sorted[0], sizes), t.d.corner(sorted[1], sizes)};
}

void addTorchIndexing(DefinitionTable &table) {
  addAten(table, {"index.Tensor", "index.Tensor_hacked_twin"}, indexWith);
  addAten(table, {"index_put", "index_put.hacked_twin", "_index_put_impl"},
          indexPut);
  addAten(table, {"scatter.src", "scatter.value"}, scatterAlong<false>);
  addAten(table, {"scatter_add"}, scatterAlong<true>);
  addAten(table, {"topk"}, topK);
  addAten(table, {"sort"}, [](const Aten &t) {
    return sortedWithPositions(t, t.axis(1, t.d.operand(0)),
                               t.constant(2) != 0);
  });
}

} // namespace misfold
