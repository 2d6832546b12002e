//===- LinalgExt.cpp - IREE's scatter, sort, scan and top-k ---------------===//

#include "oracles/evaluator/definitions/Definer.h"

using namespace mlir;

namespace misfold {

/// The operands are the updates, the indices, an optional mask and the
/// original.
static Exprs scatterRows(Definer &d) {
  Exprs operands = d.operands();
  Expr updates = operands[0], indices = operands[1],
       original = operands[operands.count() - 1];
  Axes map = d.integers("dimension_map");
  Exprs extents = original.sizes();
  int64_t batchRank = updates.rank() - original.rank() + map.count();
  for (int64_t axis : map)
    d.preferBelow(indices, extents[axis]);
  Exprs made =
      d.reduce(updates.sizes(), {}, {}, {}, [&](const Definer::Iteration &x) {
        Exprs batch = x.point.select(axesIn(0, batchRank)),
              start(map.size(), d.index(0));
        for (int64_t i : axesIn(0, map.count()))
          start[map[i]] =
              indices
                  .at(indices.rank() > batchRank ? batch + Exprs{d.index(i)}
                                                 : batch)
                  .toIndex();
        Expr position = positionOf(
            d, start + x.point.select(axesIn(batchRank, updates.rank())),
            extents);
        Expr isOn = operands.count() == 4 ? operands[2].at(batch) != 0
                                          : d.boolean(true);
        return Exprs{choose(isOn, position, d.index(-1)),
                     ~isOn | (position >= 0)};
      });
  d.requireAll(made[1], "an index is out of range");
  Exprs results = d.scatter({original}, made[0], {updates},
                            [&](const Exprs &old, const Exprs &update) {
                              return d.applyRegion(0, update + old);
                            });
  if (d.op->getAttr("unique_indices") && !d.flag("unique_indices"))
    return results;
  return {d.map({results[0], d.countAt(made[0], extents)},
                [](const Exprs &x) { return unknownIf(x[1] >= 2, x[0]); })};
}

/// The tensors are the inputs, or the outputs if the op has no inputs.
static Exprs sortOperands(Definer &d) {
  return d.sort(d.operands(0, d.op->getNumResults()), d.integer("dimension"),
                d.flag("is_stable"), [&](const Exprs &a, const Exprs &b) {
                  return d.applyRegion(0, interleaved(a, b))[0];
                });
}

/// An exclusive scan starts from the accumulator. The op's definition does not
/// say what it leaves there.
static Exprs scanAlong(Definer &d) {
  Expr input = d.operand(0), start = d.operand(2);
  int64_t axis = d.integer("dimension");
  bool isInclusive = d.flag("inclusive");
  Axes loops = axesIn(0, input.rank());
  loops[axis] = input.rank();
  Expr prefixes = d.reduce(
      input.sizes(), {input.sizes()[axis]},
      {{input, loops}, {start, axesIn(0, input.rank(), {axis})}},
      {input.like(0)}, [&](const Definer::Iteration &x) {
        Expr step = x.point.back(), isFirst = step == 0;
        Expr before =
            choose(isFirst, isInclusive ? x.in[0] : x.in[1], x.partial[0]);
        Expr counts = isInclusive ? ~isFirst & (step <= x.point[axis])
                                  : step < x.point[axis];
        return Exprs{
            choose(counts, d.applyRegion(0, {before, x.in[0]})[0], before)};
      })[0];
  return {prefixes,
          d.map({start}, [](const Exprs &x) { return unknown(x[0]); })};
}

/// The operands are the values, optionally their indices, and two outputs that
/// hold the best so far. Of equal values, the lower index wins.
static Exprs bestOfRows(Definer &d) {
  Exprs operands = d.operands(),
        best = operands.select(axesIn(operands.count() - 2, operands.count()));
  int64_t axis = d.integer("dimension");
  Exprs sizes = operands[0].sizes(), kept = best[0].sizes(), all;
  Exprs given = {operands[0], operands.count() == 4
                                  ? operands[1]
                                  : d.generate(sizes, [&](const Exprs &point) {
                                      return point[axis].to(best[1]);
                                    })};
  sizes[axis] = sizes[axis] + kept[axis];
  for (int64_t i : {0, 1})
    all.push_back(d.generate(sizes, [&](const Exprs &point) {
      Exprs old = point, next = point;
      old[axis] = minimum(point[axis], kept[axis] - 1);
      next[axis] = maximum(point[axis] - kept[axis], d.index(0));
      return choose(point[axis] < kept[axis], best[i].at(old),
                    given[i].at(next));
    }));
  all =
      d.sort(all, axis, /*isStable=*/true, [&](const Exprs &a, const Exprs &b) {
        Expr wins = d.applyRegion(0, {a[0], b[0]})[0],
             loses = d.applyRegion(0, {b[0], a[0]})[0];
        return unknownIf(isNaN(a[0]) | isNaN(b[0]),
                         choose(wins == loses, a[1] < b[1], wins));
      });
  return {d.corner(all[0], kept), d.corner(all[1], kept)};
}

void addIreeDefinitions(DefinitionTable &table) {
  table.rules["iree_linalg_ext.scatter"] = scatterRows;
  table.rules["iree_linalg_ext.sort"] = sortOperands;
  table.rules["iree_linalg_ext.scan"] = scanAlong;
  table.rules["iree_linalg_ext.topk"] = bestOfRows;
}

} // namespace misfold
