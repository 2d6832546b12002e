//===- StablehloIndexing.cpp - StableHLO's gather and scatter -------------===//

#include "oracles/evaluator/definitions/Stablehlo.h"

using namespace mlir;

namespace misfold {

namespace {
/// How a gather or a scatter maps each point of its *slices*, which are the
/// result of a gather and the updates of a scatter, to a point of its operand.
struct SliceMap {
  Expr indices;
  /// The dimensions of the slices that run within one slice. The others pick
  /// an index vector.
  Axes windowAxes;
  /// The dimensions of the operand that the slices lack.
  Axes droppedAxes;
  /// Dimensions of the operand and of the indices that go together.
  Axes operandBatch, indicesBatch;
  /// The dimension of the operand that each entry of an index vector is for.
  Axes startAxes;
  /// The dimension of the indices that holds the vectors. If it is their rank,
  /// each index is a vector.
  int64_t vectorAxis;

  /// `adjust` gets each start index, and its dimension.
  Exprs pointOf(const Exprs &point, int64_t rank,
                function_ref<Expr(const Expr &, int64_t)> adjust) const;
  /// Asks for indices that reach every slice, and just beyond.
  void preferNear(const Exprs &limits) const;
  /// With `indices_are_sorted`, it is undefined behaviour if they are not.
  void requireSortedIfPromised() const;
};
} // namespace

Exprs SliceMap::pointOf(
    const Exprs &point, int64_t rank,
    function_ref<Expr(const Expr &, int64_t)> adjust) const {
  Definer &d = *indices.definer;
  Exprs batch = point.select(axesIn(0, point.count(), windowAxes));
  Exprs full(rank, d.index(0));
  Axes kept = axesIn(0, rank, droppedAxes + operandBatch);
  requireValid(kept.size() == windowAxes.size() && vectorAxis <= batch.count(),
               "the dimension numbers do not fit the ranks");
  for (int64_t i : axesIn(0, kept.count()))
    full[kept[i]] = point[windowAxes[i]];
  for (int64_t i : axesIn(0, operandBatch.count()))
    full[operandBatch[i]] =
        batch[indicesBatch[i] - (indicesBatch[i] < vectorAxis ? 0 : 1)];
  for (int64_t i : axesIn(0, startAxes.count())) {
    Exprs at = batch;
    if (vectorAxis < indices.rank())
      at.insert(at.begin() + vectorAxis, d.index(i));
    full[startAxes[i]] =
        full[startAxes[i]] + adjust(indices.at(at).toIndex(), startAxes[i]);
  }
  return full;
}

void SliceMap::preferNear(const Exprs &limits) const {
  Expr largest = indices.definer->index(0);
  for (const Expr &limit : limits.select(startAxes))
    largest = maximum(largest, limit);
  indices.definer->preferBelow(indices, largest + 1);
}

void SliceMap::requireSortedIfPromised() const {
  Definer &d = *indices.definer;
  if (!d.flag("indices_are_sorted"))
    return;
  // Each batch is sorted on its own.
  Axes order = axesIn(0, indices.rank(), indicesBatch + Axes{vectorAxis});
  Exprs sizes = indices.sizes();
  Expr isSorted = d.generate(sizes, [&](const Exprs &point) {
    Exprs next = point;
    Expr carries = d.boolean(true);
    for (int64_t axis : llvm::reverse(order)) {
      next[axis] =
          choose(carries, (point[axis] + 1) % sizes[axis], point[axis]);
      carries = carries & (next[axis] == 0);
    }
    Exprs own = point;
    Expr isInOrder = d.boolean(true);
    for (int64_t i = startAxes.count() - 1; i >= 0; --i) {
      if (vectorAxis < indices.rank())
        own[vectorAxis] = next[vectorAxis] = d.index(i);
      Expr a = indices.at(own), b = indices.at(next);
      isInOrder = choose(a == b, isInOrder, a < b);
    }
    return carries | isInOrder;
  });
  d.requireAll(isSorted, "the indices are not sorted");
}

static SliceMap sliceMapOf(Definer &d, const Expr &indices, StringRef attribute,
                           const std::array<StringRef, 5> &fields) {
  auto field = [&](StringRef name) { return fieldOf(d.op, attribute, name); };
  Axes vectorAxis = field("index_vector_dim");
  return {indices,
          field(fields[0]),
          field(fields[1]),
          field(fields[2]),
          field(fields[3]),
          field(fields[4]),
          vectorAxis.empty() ? 0 : vectorAxis[0]};
}

/// Moves a slice of `size` that starts at `start` inside `extent`.
static Expr clampStart(const Expr &start, const Expr &size,
                       const Expr &extent) {
  return minimum(maximum(start, start.like(0)), extent - size);
}

template <bool isDynamic>
static Exprs gatherSlices(Definer &d) {
  Expr source = d.operand(0);
  SliceMap map = sliceMapOf(d, d.operand(1), "dimension_numbers",
                            {"offset_dims", "collapsed_slice_dims",
                             "operand_batching_dims",
                             "start_indices_batching_dims", "start_index_map"});
  map.requireSortedIfPromised();
  Exprs extents = source.sizes();
  Exprs slice = isDynamic ? indicesIn(d.operand(2), source.rank())
                          : d.indices(d.integers("slice_sizes"));
  Exprs sizes = map.indices.sizes().select(
      axesIn(0, map.indices.rank(), {map.vectorAxis}));
  Exprs window = slice.select(
      axesIn(0, source.rank(), map.droppedAxes + map.operandBatch));
  for (int64_t i : axesIn(0, map.windowAxes.count())) {
    requireValid(map.windowAxes[i] >= 0 && map.windowAxes[i] <= sizes.count(),
                 "offset_dims is out of range");
    sizes.insert(sizes.begin() + map.windowAxes[i], window[i]);
  }
  map.preferNear(extents);
  return {d.generate(sizes, [&](const Exprs &point) {
    return source.at(
        map.pointOf(point, source.rank(), [&](const Expr &start, int64_t axis) {
          return clampStart(start, slice[axis], extents[axis]);
        }));
  })};
}

static Exprs scatterSlices(Definer &d) {
  int64_t count = d.op->getNumResults();
  Exprs inputs = d.operands(0, count),
        updates = d.operands(count + 1, 2 * count + 1);
  SliceMap map = sliceMapOf(
      d, d.operand(count), "scatter_dimension_numbers",
      {"update_window_dims", "inserted_window_dims", "input_batching_dims",
       "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"});
  Exprs extents = inputs[0].sizes();
  map.preferNear(extents);
  Exprs sizes = updates[0].sizes();
  auto place = [&](const Exprs &point) {
    auto unchanged = [](const Expr &start, int64_t) { return start; };
    return positionOf(d, map.pointOf(point, extents.count(), unchanged),
                      extents);
  };
  Expr positions = d.generate(sizes, place);
  // Of a window that is partly out of bounds, StableHLO's specification drops
  // that part, and XLA's drops it all.
  Expr isCut = d.generate(sizes, [&](const Exprs &point) {
    Exprs first = point, last = point;
    for (int64_t axis : map.windowAxes) {
      first[axis] = d.index(0);
      last[axis] = sizes[axis] - 1;
    }
    return (place(first) < 0) | (place(last) < 0);
  });
  map.requireSortedIfPromised();
  if (d.flag("unique_indices"))
    d.requireAll(d.map({d.countAt(positions, extents)},
                       [](const Exprs &x) { return x[0] < 2; }),
                 "the indices are not unique");
  for (int64_t i : axesIn(0, count)) {
    Expr zero = d.resultZero(i);
    inputs[i] =
        d.map({inputs[i]}, [&](const Exprs &x) { return x[0].to(zero); });
    updates[i] = d.map({updates[i], isCut}, [&](const Exprs &x) {
      return unknownIf(x[1], x[0].to(zero));
    });
  }
  return d.scatter(inputs, positions, updates,
                   [&](const Exprs &old, const Exprs &update) {
                     return d.applyRegion(0, old + update);
                   });
}

/// The clamped starts of a slice of `sizes`, from the operands after `first`.
static Exprs startsOf(Definer &d, int64_t first, const Exprs &sizes) {
  Exprs extents = d.operand(0).sizes(), starts;
  for (int64_t i : axesIn(0, extents.count())) {
    Expr start = d.operand(first + i);
    d.preferBelow(start, extents[i] + 1);
    starts.push_back(clampStart(start.at({}).toIndex(), sizes[i], extents[i]));
  }
  return starts;
}

static Exprs movedBy(Exprs point, const Exprs &starts) {
  for (int64_t i : axesIn(0, point.count()))
    point[i] = point[i] + starts[i];
  return point;
}

static Exprs dynamicSlice(Definer &d) {
  Exprs sizes = d.indices(d.integers("slice_sizes")),
        starts = startsOf(d, 1, sizes);
  Expr source = d.operand(0);
  return {d.generate(sizes, [&](const Exprs &point) {
    return source.at(movedBy(point, starts));
  })};
}

static Exprs dynamicUpdateSlice(Definer &d) {
  Expr target = d.operand(0), update = d.operand(1);
  Exprs starts = startsOf(d, 2, update.sizes()), extents = target.sizes();
  Expr positions = d.generate(update.sizes(), [&](const Exprs &point) {
    return positionOf(d, movedBy(point, starts), extents);
  });
  return {d.overwrite(target, positions, update)};
}

void addStablehloIndexing(DefinitionTable &table) {
  table.rules["stablehlo.gather"] = gatherSlices<false>;
  table.rules["stablehlo.dynamic_gather"] = gatherSlices<true>;
  table.rules["stablehlo.scatter"] = scatterSlices;
  table.rules["stablehlo.dynamic_slice"] = dynamicSlice;
  table.rules["stablehlo.dynamic_update_slice"] = dynamicUpdateSlice;
}

} // namespace misfold
