//===- StablehloElementwise.cpp - StableHLO's elementwise ops -------------===//

#include "oracles/evaluator/definitions/Stablehlo.h"

using namespace mlir;

namespace misfold {

using X = const Exprs &;

static Expr lowestOf(const Expr &x) {
  return x.like(-std::ldexp(1, int(x.width()) - 1));
}

/// An integer division by zero, or one that overflows, is left to the
/// implementation.
template <bool isRemainder>
static Expr quotientOf(Operation *, X x) {
  auto divide = [&](const Expr &by) {
    return isRemainder ? x[0] % by : x[0] / by;
  };
  if (!x[0].isInteger())
    return divide(x[1]);
  Expr fails = x[1] == 0;
  if (!x[0].isUnsigned)
    fails = fails | ((x[0] == lowestOf(x[0])) & (x[1] == -1));
  return unknownIf(fails, divide(choose(fails, x[1].like(1), x[1])));
}

static Expr powerOf(Operation *, X x) {
  if (!x[0].isInteger())
    return math(x[0].isFloat() ? "powf" : "pow", x);
  Expr exponent = {x[1].definer, x[1].value, /*isUnsigned=*/false};
  Expr fails = (exponent < 0) & (x[1].isUnsigned ? x[1] != 0 : x[0] == 0);
  return unknownIf(fails,
                   math("ipowi", {choose(fails, x[0].like(1), x[0]), x[1]}));
}

/// The specification does not say what a shift by the width or more gives.
static Expr shiftOf(StringRef name, X x) {
  Expr amount = {x[1].definer, x[1].value, /*isUnsigned=*/true};
  Expr isTooFar = amount >= x[0].width();
  auto shifted = [&](const Expr &value, const Expr &by) {
    return Expr{
        value.definer,
        value.definer->emit(name, {value, by}, value.element())->getResult(0),
        value.isUnsigned};
  };
  Expr most = amount.like(x[0].width() - 1);
  return choose(
      isTooFar,
      unknown(shifted(shifted(x[0], most), minimum(most, most.like(1)))),
      shifted(x[0], minimum(amount, most)));
}

static Expr signOf(Operation *, X x) {
  if (x[0].isComplex())
    return math("sign", x);
  if (x[0].isInteger())
    return maximum(minimum(x[0], x[0].like(1)), x[0].like(-1));
  return choose((x[0] == 0) | isNaN(x[0]), x[0],
                math("copysign", {x[0].like(1), x[0]}));
}

static Expr comparisonOf(Operation *op, X x) {
  Expr isLess = x[0]<x[1], isEqual = x[0] == x[1], isGreater = x[0]> x[1];
  if (x[0].isFloat() && enumOf(op, "compare_type") == "TOTALORDER") {
    auto sign = [](const Expr &y) { return math("copysign", {y.like(1), y}); };
    // The order of a NaN goes by its sign and payload, which are not tracked.
    Expr hasNaN = isNaN(x[0]) | isNaN(x[1]);
    isLess = unknownIf(hasNaN, choose(isEqual, sign(x[0]) < sign(x[1]),
                                      isLess | (isNaN(x[1]) & ~isNaN(x[0]))));
    isGreater =
        unknownIf(hasNaN, choose(isEqual, sign(x[0]) > sign(x[1]),
                                 isGreater | (isNaN(x[0]) & ~isNaN(x[1]))));
    isEqual = ~(isLess | isGreater);
  }
  StringRef direction = enumOf(op, "comparison_direction");
  for (auto [name, answer] : {std::pair("EQ", isEqual),
                              {"NE", ~isEqual},
                              {"LT", isLess},
                              {"GT", isGreater},
                              {"LE", isLess | isEqual},
                              {"GE", isGreater | isEqual}})
    if (direction == name)
      return answer;
  throw Refusal(Verdict::Undefined, "the comparison has no direction");
}

static Expr resultZeroOf(Operation *op, const Expr &any) {
  return any.definer->zeroOf(op->getResult(0).getType());
}

static Expr bitsLike(const Expr &x) {
  return {x.definer,
          x.definer->constant(x.definer->builder.getIntegerType(x.width()), 0)
              .value,
          /*isUnsigned=*/true};
}

static Expr withReducedPrecision(Operation *op, X x) {
  auto exponentBits = op->getAttrOfType<IntegerAttr>("exponent_bits"),
       mantissaBits = op->getAttrOfType<IntegerAttr>("mantissa_bits");
  requireValid(x[0].isFloat() && exponentBits && exponentBits.getInt() > 0 &&
                   mantissaBits && mantissaBits.getInt() >= 0,
               "the op needs a float, and its numbers of bits");
  int64_t own = cast<FloatType>(x[0].element()).getFPMantissaWidth() - 1;
  Expr rounded = x[0];
  if (int64_t cut = own - mantissaBits.getInt(); cut > 0) {
    Expr bits = x[0].bitcast(bitsLike(x[0])),
         unit = bits.like(std::ldexp(1, int(cut)));
    bits = bits + unit / 2 - 1 + (bits / unit & bits.like(1));
    rounded = (bits / unit * unit).bitcast(x[0]);
  }
  if (exponentBits.getInt() < x[0].width() - 1 - own) {
    int bias = (1 << (exponentBits.getInt() - 1)) - 1;
    Expr size = magnitude(rounded);
    size = choose(size >= std::ldexp(1, bias + 1), size.like(INFINITY),
                  choose(size < std::ldexp(1, 1 - bias), size.like(0), size));
    rounded = math("copysign", {size, x[0]});
  }
  return choose(isNaN(x[0]), x[0], rounded);
}

/// If the element widths differ, the narrower tensor has one more dimension. It
/// holds the pieces of each wide element, least significant first.
static Exprs bitcastConvert(Definer &d) {
  Expr source = d.operand(0), zero = d.resultZero();
  Expr from = bitsLike(source), to = bitsLike(zero);
  Exprs sizes = source.sizes();
  if (from.width() == to.width())
    return {d.map({source}, [&](X x) { return x[0].bitcast(zero); })};
  auto shift = [&](StringRef name, const Expr &bits, const Expr &part,
                   unsigned width) {
    return Expr{&d,
                d.emit(name, {bits, (part * width).to(bits)}, bits.element())
                    ->getResult(0),
                true};
  };
  if (from.width() > to.width())
    return {d.generate(
        sizes + Exprs{d.index(from.width() / to.width())}, [&](X point) {
          Expr whole =
              source.at(point.select(axesIn(0, source.rank()))).bitcast(from);
          return shift("arith.shrui", whole, point.back(), to.width())
              .to(to)
              .bitcast(zero);
        })};
  Expr wholes =
      d.sum(sizes.select(axesIn(0, source.rank() - 1)),
            {sizes[source.rank() - 1]}, {{source, axesIn(0, source.rank())}},
            to, [&](const Definer::Iteration &x) {
              return shift("arith.shli", x.in[0].bitcast(from).to(to),
                           x.point.back(), from.width());
            });
  return {d.map({wholes}, [&](X x) { return x[0].bitcast(zero); })};
}

void addStablehloElementwise(DefinitionTable &table) {
  auto add = [&](StringRef name, const DefinitionTable::ScalarRule &rule) {
    std::string whole =
        name.contains('.') ? name.str() : "stablehlo." + name.str();
    table.scalarRules[whole] = rule;
    table.rules[whole] = [rule](Definer &d) {
      requireValid(d.op->getNumResults() == 1, "the op must have one result");
      return Exprs{d.map(d.operands(), [&](X x) { return rule(d.op, x); })};
    };
  };
  using Op = Operation *;
  add("add", [](Op, X x) { return x[0] + x[1]; });
  add("subtract", [](Op, X x) { return x[0] - x[1]; });
  add("multiply", [](Op, X x) { return x[0] * x[1]; });
  add("divide", quotientOf<false>);
  add("remainder", quotientOf<true>);
  add("power", powerOf);
  add("negate", [](Op, X x) { return -x[0]; });
  add("abs", [](Op, X x) { return magnitude(x[0]); });
  add("sign", signOf);
  add("maximum", [](Op, X x) { return maximum(x[0], x[1]); });
  add("minimum", [](Op, X x) { return minimum(x[0], x[1]); });
  add("clamp", [](Op, X x) { return minimum(maximum(x[1], x[0]), x[2]); });
  add("and", [](Op, X x) { return x[0] & x[1]; });
  add("or", [](Op, X x) { return x[0] | x[1]; });
  add("xor", [](Op, X x) { return x[0] ^ x[1]; });
  add("not", [](Op, X x) { return ~x[0]; });
  add("shift_left", [](Op, X x) { return shiftOf("arith.shli", x); });
  add("shift_right_arithmetic",
      [](Op, X x) { return shiftOf("arith.shrsi", x); });
  add("shift_right_logical", [](Op, X x) { return shiftOf("arith.shrui", x); });
  add("compare", comparisonOf);
  add("select", [](Op, X x) {
    Expr chosen = choose(x[0], x[1], x[2]);
    // It may become a maximum, and so flush a subnormal where arithmetic does.
    return chosen.isFloat() ? maximum(chosen, chosen) : chosen;
  });
  add("is_finite", [](Op, X x) { return magnitude(x[0]) < INFINITY; });
  add("logistic",
      [](Op, X x) { return x[0].like(1) / (math("exp", {-x[0]}) + 1); });
  add("convert", [](Op op, X x) { return x[0].to(resultZeroOf(op, x[0])); });
  add("reduce_precision", withReducedPrecision);
  add("real", [](Op, X x) { return realPart(x[0]); });
  add("imag", [](Op, X x) { return imaginaryPart(x[0]); });
  add("complex", [](Op, X x) { return complexOf(x[0], x[1]); });
  add("chlo.square", [](Op, X x) { return x[0] * x[0]; });
  add("atan2", [](Op, X x) {
    if (!x[0].isComplex())
      return math("atan2", x);
    Expr one = realPart(x[0]).like(1), i = complexOf(one.like(0), one);
    return -i * math("log", {(x[1] + i * x[0]) /
                             math("sqrt", {x[0] * x[0] + x[1] * x[1]})});
  });
  add("cbrt", [](Op, X x) {
    return x[0].isComplex() ? math("pow", {x[0], x[0].like(1.0 / 3)})
                            : math("cbrt", x);
  });

  static constexpr std::pair<StringLiteral, StringLiteral> functions[] = {
      {"ceil", "ceil"},
      {"floor", "floor"},
      {"round_nearest_afz", "round"},
      {"round_nearest_even", "roundeven"},
      {"cosine", "cos"},
      {"sine", "sin"},
      {"tan", "tan"},
      {"tanh", "tanh"},
      {"exponential", "exp"},
      {"exponential_minus_one", "expm1"},
      {"log", "log"},
      {"log_plus_one", "log1p"},
      {"sqrt", "sqrt"},
      {"rsqrt", "rsqrt"},
      {"count_leading_zeros", "ctlz"},
      {"popcnt", "ctpop"},
      {"chlo.erf", "erf"}};
  for (auto [name, function] : functions)
    add(name, [function](Op, X x) { return math(function, x); });

  table.rules["stablehlo.bitcast_convert"] = bitcastConvert;
  table.scalarRules["stablehlo.bitcast_convert"] = [](Op op, X x) {
    return x[0].bitcast(resultZeroOf(op, x[0]));
  };
  table.rules["stablehlo.map"] = [](Definer &d) {
    return Exprs{
        d.map(d.operands(), [&](X x) { return d.applyRegion(0, x)[0]; })};
  };
}

} // namespace misfold
