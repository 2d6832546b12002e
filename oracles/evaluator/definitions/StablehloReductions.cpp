//===- StablehloReductions.cpp - StableHLO's reductions and sort ----------===//

#include "oracles/evaluator/definitions/Stablehlo.h"

using namespace mlir;

namespace misfold {

Expr Windows::prepare(const Expr &tensor, const Expr &value,
                      const Axes &axes) const {
  Axes low(tensor.rank(), 0), high = low, interior = low;
  for (int64_t i : axesIn(0, axes.count())) {
    requireValid(strides[i] > 0 && dilations[i] > 0 && baseDilations[i] > 0,
                 "the strides and dilations must be positive");
    low[axes[i]] = padding[2 * i];
    high[axes[i]] = padding[2 * i + 1];
    interior[axes[i]] = baseDilations[i] - 1;
  }
  Definer &d = *tensor.definer;
  return padded(tensor, value, d.indices(low), d.indices(high),
                d.indices(interior));
}

Expr Windows::count(int64_t i, const Expr &extent, const Expr &size) const {
  Expr spare =
      extent - choose(size == 0, size, (size - 1) * double(dilations[i]) + 1);
  return choose(spare < 0, spare.like(0), spare / double(strides[i]) + 1);
}

/// Whether the op's region applies one commutative and associative op to its
/// two arguments.
static bool hasPlainCombiner(Operation *op) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
    return false;
  Block &body = op->getRegion(0).front();
  return llvm::hasNItems(body, 2) && body.getNumArguments() == 2 &&
         llvm::is_contained(
             {"add", "multiply", "maximum", "minimum", "and", "or", "xor"},
             body.front().getName().stripDialect()) &&
         std::ranges::is_permutation(
             llvm::to_vector(body.front().getOperands()),
             llvm::to_vector_of<Value>(body.getArguments())) &&
         llvm::equal(body.front().getResults(), body.back().getOperands());
}

/// An implementation may put the initial values in any number of times, or not
/// at all. So `results` are unknown unless `inits` change nothing. Several
/// values together, as in an argmax, need only be unchanged by each other.
static Exprs unlessInitsShow(Definer &d, Exprs results, const Exprs &inits,
                             Definer::Combiner combine) {
  std::vector<Exprs> probes = {inits};
  if (const Expr &init = inits[0]; inits.count() == 1 && !init.isComplex()) {
    double most =
        init.isFloat() ? INFINITY : std::ldexp(1, int(init.width()) - 1);
    probes = {{init.like(0)},
              {init.like(1)},
              {init.like(-1)},
              {init.like(-most)},
              {init.isFloat() ? init.like(most) : ~init.like(-most)}};
  }
  Expr isNeutral = d.boolean(true);
  for (const Exprs &probe : probes)
    for (int64_t i : axesIn(0, inits.count()))
      isNeutral = isNeutral & (combine(inits, probe)[i] == probe[i]) &
                  (combine(probe, inits)[i] == probe[i]);
  for (Expr &result : results)
    result = d.map({result},
                   [&](const Exprs &x) { return unknownIf(~isNeutral, x[0]); });
  return results;
}

/// Reduces the last dimensions of `terms`, those beyond `sizes`, with the op's
/// region and its initial values.
static Exprs reduceTerms(Definer &d, const Exprs &sizes, Exprs terms) {
  int64_t count = terms.count();
  Exprs inits, all = terms[0].sizes();
  for (int64_t i : axesIn(0, count)) {
    inits.push_back(d.operand(count + i).at({}).to(d.resultZero(i)));
    terms[i] =
        d.map({terms[i]}, [&](const Exprs &x) { return x[0].to(inits[i]); });
  }
  auto combine = [&](const Exprs &a, const Exprs &b) {
    return d.applyRegion(0, a + b);
  };
  Exprs results;
  if (hasPlainCombiner(d.op) && !inits[0].isComplex()) {
    results = d.reduce(
        sizes, all.select(axesIn(sizes.count(), all.count())),
        {{terms[0], axesIn(0, all.count())}}, inits,
        [&](const Definer::Iteration &x) { return combine(x.partial, x.in); });
  } else {
    for (const Expr &init : inits)
      results.push_back(d.splat(sizes, init));
    Expr positions = d.generate(
        all, [&](const Exprs &point) { return positionOf(d, point, sizes); });
    results = d.scatter(results, positions, terms, combine);
  }
  return unlessInitsShow(d, results, inits, combine);
}

static Exprs reduceDimensions(Definer &d) {
  Exprs terms = d.operands(0, d.op->getNumResults()), sizes = terms[0].sizes();
  Axes reduced = d.integers("dimensions"),
       kept = axesIn(0, sizes.count(), reduced);
  Axes order = kept + reduced, loops(order.size());
  for (int64_t loop : axesIn(0, order.count()))
    loops[order[loop]] = loop;
  for (Expr &term : terms)
    term = d.broadcast(sizes.select(order), {term, loops});
  return reduceTerms(d, sizes.select(kept), terms);
}

static Windows windowsOf(Definer &d, int64_t rank) {
  Axes ones(rank, 1);
  return {d.integers("window_strides", ones),
          d.integers("window_dilations", ones),
          d.integers("base_dilations", ones),
          d.integers("padding", Axes(2 * rank, 0))};
}

/// The windows of `tensor`, as a tensor of twice its rank.
static Expr allWindows(Definer &d, const Expr &tensor, const Expr &padding) {
  int64_t rank = tensor.rank();
  Windows windows = windowsOf(d, rank);
  Expr whole = windows.prepare(tensor, padding, axesIn(0, rank));
  Exprs window = d.indices(d.integers("window_dimensions")), counts;
  for (int64_t i : axesIn(0, rank))
    counts.push_back(windows.count(i, whole.sizes()[i], window[i]));
  return d.generate(counts + window, [&](const Exprs &point) {
    Exprs from;
    for (int64_t i : axesIn(0, rank))
      from.push_back(windows.coordinate(i, point[i], point[rank + i]));
    return whole.at(from);
  });
}

static Exprs reduceWindows(Definer &d) {
  int64_t count = d.op->getNumResults();
  Exprs terms;
  for (int64_t i : axesIn(0, count))
    terms.push_back(allWindows(d, d.operand(i), d.operand(count + i).at({})));
  return reduceTerms(d, terms[0].sizes().select(axesIn(0, d.operand(0).rank())),
                     terms);
}

static Exprs selectAndScatter(Definer &d) {
  Expr input = d.operand(0), source = d.operand(1), zero = d.resultZero();
  Exprs sizes = input.sizes();
  Expr values = allWindows(d, input, input.like(0));
  Expr places = allWindows(d,
                           d.generate(sizes,
                                      [&](const Exprs &point) {
                                        return positionOf(d, point, sizes);
                                      }),
                           d.index(-1));
  Axes loops = axesIn(0, values.rank());
  Exprs chosen =
      d.reduce(source.sizes(), d.indices(d.integers("window_dimensions")),
               {{values, loops}, {places, loops}}, {input.like(0), d.index(-1)},
               [&](const Definer::Iteration &x) {
                 Expr keeps = (x.in[1] < 0) |
                              ((x.partial[1] >= 0) &
                               d.applyRegion(0, {x.partial[0], x.in[0]})[0]);
                 return Exprs{choose(keeps, x.partial[0], x.in[0]),
                              choose(keeps, x.partial[1], x.in[1])};
               });
  Expr init = d.operand(2).at({}).to(zero);
  auto combine = [&](const Exprs &old, const Exprs &update) {
    return d.applyRegion(1, old + update);
  };
  Expr updates = d.map({source}, [&](const Exprs &x) { return x[0].to(zero); });
  return unlessInitsShow(
      d, d.scatter({d.splat(sizes, init)}, chosen[1], {updates}, combine),
      {init}, combine);
}

static Exprs sortBy(Definer &d) {
  Exprs inputs = d.operands();
  int64_t axis = d.op->getAttr("dimension") ? d.integer("dimension") : -1;
  return d.sort(inputs, axis < 0 ? axis + inputs[0].rank() : axis,
                d.flag("is_stable"), [&](const Exprs &a, const Exprs &b) {
                  return d.applyRegion(0, interleaved(a, b))[0];
                });
}

/// Of equal elements, the one with the lower index comes first.
static Exprs largestOfRows(Definer &d) {
  Expr input = d.operand(0), zero = d.resultZero(1);
  Exprs sizes = input.sizes();
  Exprs sorted = d.sort(
      {input, d.generate(sizes,
                         [&](const Exprs &point) {
                           return point[input.rank() - 1].to(zero);
                         })},
      input.rank() - 1, /*isStable=*/true, [](const Exprs &a, const Exprs &b) {
        if (!a[0].isFloat())
          return a[0] > b[0];
        // Implementations differ on where a NaN goes, and on whether -0 is
        // below 0.
        auto sign = [](const Expr &x) {
          return math("copysign", {x.like(1), x});
        };
        Expr isOpen = choose(a[0] == b[0], sign(a[0]) != sign(b[0]),
                             isNaN(a[0]) | isNaN(b[0]));
        return unknownIf(isOpen, a[0] > b[0]);
      });
  sizes.back() = d.index(d.integer("k"));
  return {d.corner(sorted[0], sizes), d.corner(sorted[1], sizes)};
}

void addStablehloReductions(DefinitionTable &table) {
  table.rules["stablehlo.reduce"] = reduceDimensions;
  table.rules["stablehlo.reduce_window"] = reduceWindows;
  table.rules["stablehlo.select_and_scatter"] = selectAndScatter;
  table.rules["stablehlo.sort"] = sortBy;
  table.rules["chlo.top_k"] = largestOfRows;
}

} // namespace misfold
