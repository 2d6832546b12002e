//===- StablehloProducts.cpp - StableHLO's linear algebra -----------------===//

#include "oracles/evaluator/definitions/Stablehlo.h"

using namespace mlir;

namespace misfold {

using Iteration = Definer::Iteration;

/// The sums of `lhs` times `rhs`. The specification leaves open how they are
/// rounded if the result is narrower than the operands, or there is an
/// `algorithm`.
static Expr
sumOfProducts(Definer &d, const Exprs &sizes, const Exprs &reduced,
              const std::vector<Definer::Read> &reads,
              function_ref<std::pair<Expr, Expr>(const Iteration &)> factors) {
  Expr zero = d.resultZero();
  Expr sums = d.sum(sizes, reduced, reads, zero, [&](const Iteration &x) {
    auto [a, b] = factors(x);
    return a.to(zero) * b.to(zero);
  });
  bool isOpen =
      zero.isFloat() && (d.op->getAttr("algorithm") ||
                         llvm::any_of(d.operands(0, 2), [&](const Expr &x) {
                           return x.isFloat() && x.width() > zero.width();
                         }));
  return isOpen ? d.map({sums}, [](const Exprs &x) { return unknown(x[0]); })
                : sums;
}

namespace {
/// The loops of a `dot_general`: the result's dimensions, and then the
/// contracted ones.
struct DotLoops {
  DotLoops(Definer &d, StringRef attribute, const Axes &skippedOnRight = {});
  Exprs sizes, reduced;
  Definer::Read lhs, rhs;
};
} // namespace

DotLoops::DotLoops(Definer &d, StringRef attribute, const Axes &skippedOnRight)
    : lhs{d.operand(0), Axes(d.operand(0).rank(), -1)},
      rhs{d.operand(1), Axes(d.operand(1).rank(), -1)} {
  auto field = [&](StringRef name) {
    return fieldOf(d.op, attribute, (name + "_dimensions").str());
  };
  auto addLoops = [&](Exprs &list, const Axes &left, const Axes &right) {
    for (int64_t i : axesIn(0, std::max(left.count(), right.count()))) {
      int64_t loop = sizes.count() + reduced.count();
      if (!left.empty())
        lhs.loops[left[i]] = loop;
      if (!right.empty())
        rhs.loops[right[i]] = loop;
      list.push_back(left.empty() ? rhs.tensor.sizes()[right[i]]
                                  : lhs.tensor.sizes()[left[i]]);
    }
  };
  addLoops(sizes, field("lhs_batching"), field("rhs_batching"));
  addLoops(sizes,
           axesIn(0, lhs.tensor.rank(),
                  field("lhs_batching") + field("lhs_contracting")),
           {});
  addLoops(sizes, {},
           axesIn(0, rhs.tensor.rank(),
                  field("rhs_batching") + field("rhs_contracting") +
                      skippedOnRight));
  addLoops(reduced, field("lhs_contracting"), field("rhs_contracting"));
}

static Exprs dotGeneral(Definer &d) {
  DotLoops loops(d, "dot_dimension_numbers");
  return {sumOfProducts(
      d, loops.sizes, loops.reduced, {loops.lhs, loops.rhs},
      [](const Iteration &x) { return std::pair(x.in[0], x.in[1]); })};
}

/// The rows of the left operand come in groups, each with its own matrix on the
/// right, as the tokens of a mixture of experts do.
static Exprs raggedDot(Definer &d) {
  StringRef attribute = "ragged_dot_dimension_numbers";
  Axes groupAxes = fieldOf(d.op, attribute, "rhs_group_dimensions");
  Expr counts = d.operand(2), zero = d.resultZero();
  requireSupported(
      groupAxes.size() == 1 && counts.rank() == 1,
      "only supported with a group dimension, and 1-D group sizes");
  DotLoops loops(d, attribute, groupAxes);
  int64_t rowLoop =
      loops.lhs.loops[fieldOf(d.op, attribute, "lhs_ragged_dimensions")[0]];
  Expr rows = loops.sizes[rowLoop], groups = counts.sizes()[0];
  d.preferBelow(counts, rows / maximum(groups, d.index(1)) + 1);
  d.requireAll(d.map({counts}, [](const Exprs &x) { return x[0] >= 0; }),
               "a group has a negative size");
  // The group that each row is in. It is `groups` for a row past the last
  // group.
  Expr groupOf = d.reduce(
      {rows}, {groups}, {{counts, {1}}}, {d.index(0), d.index(0)},
      [&](const Iteration &x) {
        Expr end = x.partial[1] + x.in[0].toIndex();
        return Exprs{x.partial[0] + (end <= x.point[0]).toIndex(), end};
      })[0];
  Expr products = sumOfProducts(
      d, loops.sizes, loops.reduced, {loops.lhs, {groupOf, {rowLoop}}},
      [&](const Iteration &x) {
        Exprs at;
        for (int64_t loop : loops.rhs.loops)
          at.push_back(loop < 0 ? minimum(x.in[1], groups - 1) : x.point[loop]);
        return std::pair(x.in[0], loops.rhs.tensor.at(at));
      });
  return {d.generate(loops.sizes, [&](const Exprs &point) {
    return choose(groupOf.at({point[rowLoop]}) < groups, products.at(point),
                  zero);
  })};
}

/// The dimensions of one operand of a convolution, from a list such as
/// "b, 0, 1, f": the two with `letters`, and then the spatial ones.
static Axes convolutionAxes(StringRef list, StringRef letters) {
  SmallVector<StringRef> words;
  llvm::SplitString(list.rsplit('[').second, words, ", \t\r\n");
  requireSupported(words.size() >= 2, "cannot read the dimension numbers");
  Axes axes(words.size(), -1);
  for (auto [axis, word] : llvm::enumerate(words)) {
    int64_t spatial = 0;
    axes[llvm::to_integer(word, spatial) ? 2 + spatial
                                         : int64_t(letters.find(word))] =
        int64_t(axis);
  }
  return axes;
}

static Exprs convolution(Definer &d) {
  SmallVector<StringRef> lists;
  attributeText(d.op, "dimension_numbers").split(lists, ']');
  requireSupported(lists.size() == 4, "cannot read the dimension numbers");
  Axes in = convolutionAxes(lists[0], "bf"),
       kernel = convolutionAxes(lists[1], "oi"),
       out = convolutionAxes(lists[2], "bf");
  int64_t rank = in.count();
  Axes spatial = axesIn(2, rank), ones(spatial.size(), 1);
  Windows windows{d.integers("window_strides", ones),
                  d.integers("rhs_dilation", ones),
                  d.integers("lhs_dilation", ones),
                  d.integers("padding", Axes(2 * spatial.size(), 0))};
  Axes isReversed = d.integers("window_reversal", Axes(spatial.size(), 0));
  Expr rhs = d.operand(1),
       lhs = windows.prepare(d.operand(0), d.operand(0).like(0),
                             in.select(spatial));
  Exprs extents = lhs.sizes().select(in), filter = rhs.sizes().select(kernel),
        sizes(rank, filter[0]);
  auto featureGroups = double(d.integer("feature_group_count")),
       batchGroups = double(d.integer("batch_group_count"));
  Expr batch = sizes[out[0]] = extents[0] / batchGroups;
  for (int64_t i : spatial)
    sizes[out[i]] = windows.count(i - 2, extents[i], filter[i]);

  return {sumOfProducts(
      d, sizes, filter.select(axesIn(1, rank)), {}, [&](const Iteration &x) {
        Exprs at = x.point.select(out),
              offsets =
                  Exprs{at[1]} + x.point.select(axesIn(rank, x.point.count()));
        Exprs left(rank, at[0]), right = left;
        left[in[0]] = at[1] / (filter[0] / batchGroups) * batch + at[0];
        left[in[1]] =
            at[1] / (filter[0] / featureGroups) * filter[1] + offsets[1];
        for (int64_t i : spatial)
          left[in[i]] = windows.coordinate(
              i - 2, at[i],
              isReversed[i - 2] != 0 ? filter[i] - 1 - offsets[i] : offsets[i]);
        for (int64_t i : axesIn(0, rank))
          right[kernel[i]] = offsets[i];
        return std::pair(lhs.at(left), rhs.at(right));
      })};
}

static Expr conjugate(const Expr &x) {
  return x.isComplex() ? complexOf(realPart(x), -imaginaryPart(x)) : x;
}

/// `point`, with `row` and `column` for its last two coordinates.
static Exprs inMatrix(Exprs point, const Expr &row, const Expr &column) {
  point[point.count() - 2] = row;
  point[point.count() - 1] = column;
  return point;
}

/// The error of a solver depends on its algorithm, so it has no bound.
static Exprs withoutBound(Definer &d, const Expr &tensor) {
  return {d.map({tensor}, [](const Exprs &x) { return unknown(x[0]); })};
}

/// Forward or back substitution: each step solves for one unknown, and
/// eliminates it from the equations that are left.
static Exprs triangularSolve(Definer &d) {
  Expr a = d.operand(0), b = d.operand(1), count = a.sizes()[a.rank() - 1];
  StringRef transposition = enumOf(d.op, "transpose_a");
  bool isLeft = d.flag("left_side"),
       swaps = (transposition == "NO_TRANSPOSE") != isLeft;
  bool goesForward = d.flag("lower") != swaps;
  int64_t axis = b.rank() - (isLeft ? 2 : 1);
  Exprs sizes = b.sizes();
  return withoutBound(
      d, d.iterate(count, {b}, [&](const Expr &step, const Exprs &rest) {
        Expr pivot = goesForward ? step : count - 1 - step;
        return Exprs{d.generate(sizes, [&](const Exprs &point) {
          auto coefficient = [&](const Expr &equation) {
            Expr x = a.at(swaps ? inMatrix(point, pivot, equation)
                                : inMatrix(point, equation, pivot));
            return transposition == "ADJOINT" ? conjugate(x) : x;
          };
          Exprs atPivot = point;
          atPivot[axis] = pivot;
          Expr solved = rest[0].at(atPivot), own = rest[0].at(point);
          if (!d.flag("unit_diagonal"))
            solved = solved / coefficient(pivot);
          Expr isLater =
              goesForward ? point[axis] > pivot : point[axis] < pivot;
          return choose(
              point[axis] == pivot, solved,
              choose(isLater, own - coefficient(point[axis]) * solved, own));
        })};
      })[0]);
}

/// The outer-product algorithm: each step finishes one column of the factor,
/// and subtracts its outer product from the columns that are left.
static Exprs cholesky(Definer &d) {
  Expr a = d.operand(0);
  Exprs sizes = a.sizes();
  int64_t rowAxis = a.rank() - (d.flag("lower") ? 2 : 1),
          columnAxis = 2 * a.rank() - 3 - rowAxis;
  return withoutBound(
      d,
      d.iterate(sizes[rowAxis], {a}, [&](const Expr &pivot, const Exprs &rest) {
        return Exprs{d.generate(sizes, [&](const Exprs &point) {
          auto inColumn = [&](const Expr &row) {
            Exprs at = point;
            at[rowAxis] = row;
            at[columnAxis] = pivot;
            return rest[0].at(at) /
                   math("sqrt", {rest[0].at(inMatrix(point, pivot, pivot))});
          };
          Expr row = point[rowAxis], column = point[columnAxis],
               own = rest[0].at(point);
          Expr updated =
              choose(column == pivot, inColumn(row),
                     own - inColumn(row) * conjugate(inColumn(column)));
          return choose(row < column, own.like(0),
                        choose(column < pivot, own, updated));
        })};
      })[0]);
}

static Exprs batchNormInference(Definer &d) {
  Expr input = d.operand(0);
  std::vector<Definer::Read> reads = {{input, axesIn(0, input.rank())}};
  for (const Expr &perFeature : d.operands(1, 5))
    reads.push_back({perFeature, {d.integer("feature_index")}});
  double epsilon = d.attribute<FloatAttr>("epsilon").getValueAsDouble();
  return d.reduce(input.sizes(), {}, reads, {}, [&](const Iteration &x) {
    Expr factor = x.in[1] / math("sqrt", {x.in[4] + epsilon});
    return Exprs{
        within((x.in[0] - x.in[3]) * factor + x.in[2], 8,
               (magnitude(x.in[0]) + magnitude(x.in[3])) * magnitude(factor) +
                   magnitude(x.in[2]))};
  });
}

void addStablehloProducts(DefinitionTable &table) {
  table.rules["stablehlo.dot_general"] = dotGeneral;
  table.rules["chlo.ragged_dot"] = raggedDot;
  table.rules["stablehlo.convolution"] = convolution;
  table.rules["stablehlo.triangular_solve"] = triangularSolve;
  table.rules["stablehlo.cholesky"] = cholesky;
  table.rules["stablehlo.batch_norm_inference"] = batchNormInference;
}

} // namespace misfold
