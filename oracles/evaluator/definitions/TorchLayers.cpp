//===- TorchLayers.cpp - torch's matmuls, reductions and norms ------------===//

#include "oracles/evaluator/definitions/Aten.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

using Step = Definer::Iteration;

/// The matrix product of two operands, by NumPy's rules. With `isLinear`, the
/// right one is transposed. An operand `bias` is one more term of each sum.
static Expr matmulOf(const Aten &t, int64_t left, int64_t right, bool isLinear,
                     std::optional<int64_t> bias = std::nullopt) {
  Definer &d = t.d;
  Expr a = d.operand(left), b = d.operand(right), zero = d.resultZero();
  Exprs sizes = t.commonSizes({d.rawOperand(left), d.rawOperand(right)}, 2);
  Definer::Read lhs = t.broadcastRead(d.rawOperand(left), sizes.count() + 2),
                rhs = t.broadcastRead(d.rawOperand(right), sizes.count() + 2);
  auto addLoop = [&](Definer::Read &read, int64_t axis) {
    read.loops[axis] = sizes.count();
    sizes.push_back(read.tensor.sizes()[axis]);
  };
  int64_t inner = b.rank() - (isLinear || b.rank() == 1 ? 1 : 2);
  if (a.rank() > 1)
    addLoop(lhs, a.rank() - 2);
  if (b.rank() > 1)
    addLoop(rhs, 2 * b.rank() - 3 - inner);
  lhs.loops[a.rank() - 1] = rhs.loops[inner] = sizes.count();
  Exprs reduced = {a.sizes()[a.rank() - 1]};
  auto product = [&](const Step &x) {
    return x.in[0].to(zero) * x.in[1].to(zero);
  };
  Expr sums = d.sum(sizes, reduced, {lhs, rhs}, zero, product);
  if (!bias)
    return sums;
  // A sum that starts from the bias rounds at the size of the bias each time.
  return d.reduce(
      sizes, {},
      {{sums, axesIn(0, sizes.count())},
       t.broadcastRead(d.rawOperand(*bias), sizes.count())},
      {}, [&](const Step &x) {
        Expr total = x.in[0] + x.in[1].to(zero);
        return Exprs{
            zero.isFloat()
                ? within(total, 0.5, x.in[1].to(zero) * reduced[0].to(zero))
                : total};
      })[0];
}

static Exprs addmm(const Aten &t) {
  requireSupported(t.constant(3) == 1 && t.constant(4) == 1,
                   "only supported if beta and alpha are 1");
  return {matmulOf(t, 1, 2, /*isLinear=*/false, /*bias=*/0)};
}

namespace {
/// The loops that reduce some dimensions of a tensor.
struct Rows {
  Rows(Definer &d, const Expr &input, const Axes &axes, bool keepsDimensions);
  /// How many elements each result is reduced from, in the type of `model`.
  Expr length(const Expr &model) const;
  /// The sums of `term` of each element of `tensor`, which is like the input.
  Expr sum(const Expr &tensor, function_ref<Expr(const Expr &)> term) const {
    return d.sum(sizes, reduced, {{tensor, loops}}, tensor.like(0),
                 [&](const Step &x) { return term(x.in[0]); });
  }

  Definer &d;
  Exprs sizes, reduced;
  Axes loops;
};
} // namespace

Rows::Rows(Definer &d, const Expr &input, const Axes &axes,
           bool keepsDimensions)
    : d(d), reduced(input.sizes().select(axes)), loops(input.rank()) {
  for (int64_t axis : axesIn(0, input.rank())) {
    bool isReduced = llvm::is_contained(axes, axis);
    loops[axis] = sizes.count();
    if (!isReduced || keepsDimensions)
      sizes.push_back(isReduced ? d.index(1) : input.sizes()[axis]);
  }
  for (int64_t i : axesIn(0, axes.count()))
    loops[axes[i]] = sizes.count() + i;
}

Expr Rows::length(const Expr &model) const {
  Expr count = d.index(1);
  for (const Expr &size : reduced)
    count = count * size;
  return count.to(model);
}

/// For an op whose operands are (self, dim, keepdim, ...), or (self, ...) if it
/// reduces everything.
static Rows rowsOf(const Aten &t) {
  Expr input = t.d.operand(0);
  if (t.d.op->getNumOperands() < 3)
    return {t.d, input, axesIn(0, input.rank()), false};
  return {t.d, input, t.axes(1, input), t.constant(2) != 0};
}

static Expr itself(const Expr &x) { return x; }

static Exprs sumOfRows(const Aten &t) {
  return {rowsOf(t).sum(t.asResult(t.d.operand(0)), itself)};
}

static Exprs meanOfRows(const Aten &t) {
  Rows rows = rowsOf(t);
  return {t.d.map(sumOfRows(t), [&](const Exprs &x) {
    Expr mean = x[0] / rows.length(x[0]);
    return within(mean, 1, mean);
  })};
}

template <bool isAll>
static Exprs truthOfRows(const Aten &t) {
  Rows rows = rowsOf(t);
  Expr truth =
      t.d.reduce(rows.sizes, rows.reduced, {{t.d.operand(0), rows.loops}},
                 {t.d.boolean(isAll)}, [](const Step &x) {
                   return Exprs{isAll ? x.partial[0] & (x.in[0] != 0)
                                      : x.partial[0] | (x.in[0] != 0)};
                 })[0];
  return {t.asResult(truth)};
}

/// The largest or the least element of each row, and the position of the first.
template <bool isMax>
static Exprs extremesOfRows(const Aten &t) {
  Definer &d = t.d;
  Rows rows = rowsOf(t);
  Expr input = d.operand(0), position = d.constant(d.builder.getI64Type(), 0);
  d.requireAll(d.splat({}, rows.length(position) != 0),
               "a reduced dimension is empty");
  return d.reduce(
      rows.sizes, rows.reduced, {{input, rows.loops}},
      {input.like(0), position}, [&](const Step &x) {
        Expr own = positionOf(
            d, x.point.select(axesIn(rows.sizes.count(), x.point.count())),
            rows.reduced);
        Expr best = choose(own == 0, x.in[0], x.partial[0]);
        Expr wins = (isMax ? x.in[0] > best : x.in[0] < best) |
                    (isNaN(x.in[0]) & ~isNaN(best));
        return Exprs{isMax ? maximum(best, x.in[0]) : minimum(best, x.in[0]),
                     choose(own == 0, position,
                            choose(wins, own.to(position), x.partial[1]))};
      });
}

static Exprs cumulativeSum(const Aten &t) {
  Expr input = t.asResult(t.d.operand(0));
  int64_t axis = t.axis(1, input);
  Axes loops = axesIn(0, input.rank());
  loops[axis] = input.rank();
  return {t.d.sum(input.sizes(), {input.sizes()[axis]}, {{input, loops}},
                  input.like(0), [&](const Step &x) {
                    return choose(x.point.back() <= x.point[axis], x.in[0],
                                  -input.like(0));
                  })};
}

/// With `isSafe`, a row in which all is masked out gives zeros, and not NaNs.
template <bool isSafe>
static Exprs softmaxOfRows(const Aten &t) {
  Definer &d = t.d;
  Expr input = t.asResult(d.operand(0));
  int64_t axis = t.axis(1, input);
  Operation *softmax =
      d.emit(linalg::SoftmaxOp::getOperationName(), {input, input},
             input.value.getType(),
             {{"dimension", d.builder.getI64IntegerAttr(axis)}});
  Expr weights = {&d, softmax->getResult(0)};
  if (!isSafe)
    return {weights};
  Rows rows(d, input, {axis}, /*keepsDimensions=*/false);
  Expr isMasked =
      d.reduce(rows.sizes, rows.reduced, {{input, rows.loops}},
               {d.boolean(true)}, [](const Step &x) {
                 return Exprs{x.partial[0] & (x.in[0] == -INFINITY)};
               })[0];
  Axes all = axesIn(0, input.rank());
  return d.reduce(input.sizes(), {},
                  {{weights, all}, {isMasked, axesIn(0, input.rank(), {axis})}},
                  {}, [](const Step &x) {
                    return Exprs{choose(x.in[1], x.in[0].like(0), x.in[0])};
                  });
}

/// The operands are (input, normalized_shape, weight, bias, eps), or for an RMS
/// norm the same without the bias. The results are the normalized input, and
/// for each row the mean and the inverse of the deviation.
template <bool isRms>
static Exprs normOfRows(const Aten &t) {
  Definer &d = t.d;
  Expr input = d.operand(0), zero = input.like(0);
  int64_t rank = input.rank(), first = rank - std::ssize(t.list(1));
  Rows rows(d, input, axesIn(first, rank), /*keepsDimensions=*/true);
  requireSupported(!t.isNone(isRms ? 3 : 4), "only supported with an epsilon");
  Expr epsilon = t.number(isRms ? 3 : 4, zero), length = rows.length(zero);
  Axes all = axesIn(0, rank),
       perRow = axesIn(0, first) + Axes(rank - first, -1);
  auto meanOf = [&](const Expr &tensor, function_ref<Expr(const Expr &)> term) {
    return d.map({rows.sum(tensor, term)}, [&](const Exprs &x) {
      return within(x[0] / length, 1, x[0] / length);
    });
  };

  Expr mean = isRms ? d.splat(rows.sizes, zero) : meanOf(input, itself);
  Expr centered =
      d.reduce(input.sizes(), {}, {{input, all}, {mean, perRow}}, {},
               [](const Step &x) { return Exprs{x.in[0] - x.in[1]}; })[0];
  Expr scale =
      d.map({meanOf(centered,
                    [](const Expr &x) { return magnitude(x) * magnitude(x); })},
            [&](const Exprs &x) { return math("rsqrt", {x[0] + epsilon}); });
  auto optional = [&](int64_t number, double absent) -> Definer::Read {
    if (t.isNone(number) || (isRms && number == 3))
      return {zero.like(absent), {}};
    return {d.operand(number), axesIn(first, rank)};
  };
  Expr result =
      d.reduce(input.sizes(), {},
               {{centered, all},
                {scale, perRow},
                {mean, perRow},
                optional(2, 1),
                optional(3, 0)},
               {}, [&](const Step &x) {
                 Expr factor = x.in[1] * x.in[3].to(zero),
                      bias = x.in[4].to(zero);
                 return Exprs{within(x.in[0] * factor + bias, 4,
                                     (magnitude(x.in[0]) + magnitude(x.in[2])) *
                                             magnitude(factor) +
                                         magnitude(bias))};
               })[0];
  return {result, mean, scale};
}

void addTorchLayers(DefinitionTable &table) {
  using T = const Aten &;
  addAten(table, {"mm", "bmm", "matmul"},
          [](T t) { return Exprs{matmulOf(t, 0, 1, /*isLinear=*/false)}; });
  addAten(table, {"linear"}, [](T t) {
    return Exprs{matmulOf(t, 0, 1, /*isLinear=*/true,
                          t.isNone(2) ? std::nullopt : std::optional(2))};
  });
  addAten(table, {"addmm"}, addmm);
  addAten(table, {"t"}, [](T t) {
    Expr input = t.d.operand(0);
    Axes order = axesIn(0, input.rank());
    std::ranges::reverse(order);
    return Exprs{t.d.broadcast(input.sizes().select(order), {input, order})};
  });
  addAten(table, {"sum", "sum.dim_IntList"}, sumOfRows);
  addAten(table, {"mean", "mean.dim"}, meanOfRows);
  addAten(table, {"all", "all.dim"}, truthOfRows<true>);
  addAten(table, {"any", "any.dim"}, truthOfRows<false>);
  addAten(table, {"max.dim"}, extremesOfRows<true>);
  addAten(table, {"min.dim"}, extremesOfRows<false>);
  addAten(table, {"max", "amax"},
          [](T t) { return extremesOfRows<true>(t).select({0}); });
  addAten(table, {"min", "amin"},
          [](T t) { return extremesOfRows<false>(t).select({0}); });
  addAten(table, {"argmax"},
          [](T t) { return extremesOfRows<true>(t).select({1}); });
  addAten(table, {"argmin"},
          [](T t) { return extremesOfRows<false>(t).select({1}); });
  addAten(table, {"cumsum"}, cumulativeSum);
  addAten(table, {"softmax.int", "_softmax"}, softmaxOfRows<false>);
  addAten(table, {"_safe_softmax"}, softmaxOfRows<true>);
  addAten(table, {"native_layer_norm"}, normOfRows<false>);
  addAten(table, {"layer_norm"},
          [](T t) { return normOfRows<false>(t).select({0}); });
  addAten(table, {"rms_norm"},
          [](T t) { return normOfRows<true>(t).select({0}); });
}

} // namespace misfold
