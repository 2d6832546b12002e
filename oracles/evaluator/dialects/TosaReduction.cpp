//===- TosaReduction.cpp - Reductions along an axis, and matmul -----------===//

#include "oracles/evaluator/dialects/TosaDotProduct.h"
#include "oracles/evaluator/numerics/Reductions.h"

using namespace mlir;

namespace misfold {

/// `in` holds the elements along the reduced axis; there is at least one.
using Row = const Scalars &;

static Element sumOf(Row x) {
  ElementType accumulator =
      x.type == ElementType::bf16() ? ElementType::f32() : x.type;
  DotProduct sum{x.machine, x.real, x.type, accumulator};
  for (const Element &term : x.in)
    sum.terms.push_back(
        {flushed(x.machine, x.type, term), Element::number(accumulator, 1)});
  return sum.result();
}

static Element boundFloatProduct(Row x) {
  auto factors = llvm::map_to_vector(x.in, [&](const Element &factor) {
    return flushed(x.machine, x.type, factor);
  });
  if (llvm::any_of(factors, [](auto &f) { return std::isnan(f.low()); }))
    return Element::real(NAN);
  // The specification's pseudocode multiplies in the result's type. If a
  // partial product leaves the normal range, even the pseudocode would miss the
  // bound, so we require nothing.
  if (!boundProduct(x.real, factors).isKnown())
    return Element::unknown();
  Element product = Element::real(1);
  for (const Element &factor : factors)
    if (product.isKnown())
      product = referenceArithmetic(x.real).multiply(product, factor);
  if (!product.isKnown())
    return product;
  long double relative =
      std::expm1(factors.size() * log1pl(unitRoundoff(x.type)));
  return within(x.real, product.low(), product.high(),
                relative * atLeastNormal(x.type, product.magnitude()));
}

static Element productOf(Row x) {
  if (std::optional<Element> unknown = propagateUnknown(x.in))
    return *unknown;
  if (x.type.isFloat() && x.real.profile())
    return boundFloatProduct(x);
  Element total = Element::number(x.type, 1);
  for (const Element &factor : x.in)
    total = x.type.isFloat()
                ? x.real.multiply(total, factor)
                : Element::integer(x.type,
                                   total.asUnsigned() * factor.asUnsigned());
  return total;
}

template <Extreme which>
static Element extremeOf(Row x) {
  return extreme(x, which);
}

static Element argmaxOf(Row x) {
  if (std::optional<Element> unknown = propagateUnknown(x.in))
    return *unknown;
  // A sort key for the lower or upper end of element `i`. NaN sorts above all
  // numbers, or below them under nan_mode IGNORE.
  int rankOfNaN = ignoresNaN(x.op) ? -1 : 1;
  auto key = [&](size_t i, bool isUpper) -> std::pair<int, long double> {
    if (!x.type.isFloat())
      return {0, x.s(i)};
    if (std::isnan(x.in[i].low()))
      return {rankOfNaN, 0};
    return {0, isUpper ? x.in[i].high() : x.in[i].low()};
  };
  size_t best = 0;
  for (size_t i = 1; i < x.in.size(); ++i)
    best = key(i, false) > key(best, false) ? i : best;
  // The result is unknown if the intervals allow another element to be the
  // maximum. Among equal elements the first one counts.
  for (size_t i = 0; i < x.in.size(); ++i)
    if (i < best ? key(i, true) >= key(best, false)
                 : i > best && key(i, true) > key(best, false))
      return Element::unknown();
  x.machine.require(int64_t(best) <= x.resultType.maxSigned(),
                    "the index does not fit the result");
  return x.wrap(best);
}

template <Element (*reducer)(Row), bool keepsAxis = true>
static void reduce(Machine &m, Operation *op) {
  Array input = tosaOperand(m, op->getOperand(0));
  size_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  if (!m.require(axis < input.rank(), "the axis is out of range"))
    return;
  Shape sizes = input.sizes;
  sizes[axis] = 1;
  if (!keepsAxis)
    sizes.erase(sizes.begin() + axis);
  FloatArithmetic real = tosaArithmetic(m, op);
  defineResult(m, op->getResult(0), sizes, [&](Indices point) {
    Shape source(point.begin(), point.end());
    if (!keepsAxis)
      source.insert(source.begin() + axis, 0);
    std::vector<Element> terms;
    for (; source[axis] < input.sizes[axis]; ++source[axis])
      terms.push_back(m.load(input, source));
    return reducer({m, op, terms, input.type, real.type(), 0, real});
  });
}

static void matmul(Machine &m, tosa::MatMulOp op) {
  FloatArithmetic real = tosaArithmetic(m, op);
  ZeroPointOperand a(m, op.getA(), 3, op.getAZp(), real.type());
  ZeroPointOperand b(m, op.getB(), 3, op.getBZp(), real.type());
  const Shape &left = a.array.sizes, &right = b.array.sizes;
  m.require(left[0] == right[0] && left[2] == right[1],
            "the operands differ in size");
  defineResult(m, op.getResult(), {left[0], left[1], right[2]},
               [&](Indices at) {
                 DotProduct sum{m, real, a.array.type, real.type()};
                 for (int64_t k = 0; k < left[2]; ++k)
                   sum.terms.push_back({a.at(Shape{at[0], at[1], k}),
                                        b.at(Shape{at[0], k, at[2]})});
                 return sum.result();
               });
}

void addTosaReductionOps(OpTable &table) {
  table.add("tosa.reduce_sum", reduce<sumOf>);
  table.add("tosa.reduce_product", reduce<productOf>);
  table.add("tosa.reduce_min", reduce<extremeOf<Extreme::Least>>);
  table.add("tosa.reduce_max", reduce<extremeOf<Extreme::Greatest>>);
  // As a signed i1, true is -1, so `any` is the minimum and `all` the maximum.
  table.alias("tosa.reduce_any", "tosa.reduce_min");
  table.alias("tosa.reduce_all", "tosa.reduce_max");
  table.add("tosa.argmax", reduce<argmaxOf, /*keepsAxis=*/false>);
  table.add(matmul);
}

} // namespace misfold
