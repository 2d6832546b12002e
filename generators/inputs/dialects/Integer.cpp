//===- Integer.cpp - Input conditions of integer arith and index ops ------===//
//
// Integers are modelled without wrapping, and most unsigned ops are modelled
// correctly only for operands that are not negative. That is enough for most
// arithmetic on sizes and indices.
//
//===----------------------------------------------------------------------===//

#include "generators/inputs/RuleTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

namespace {
/// One element of each operand of an elementwise op. For a unary op, `a` and
/// `b` are the same.
struct Operands {
  Walker &w;
  Operation *op;
  Term a, b;

  int64_t width() const {
    Type type = getElementTypeOrSelf(op->getOperand(0));
    return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64;
  }
};
} // namespace

static void elementwise(RuleTable &table,
                        std::initializer_list<StringRef> names,
                        Term (*function)(const Operands &)) {
  table.add(names, [function](Walker &w, Operation *op) {
    Terms x = w.integers(op->getOperands());
    Symbol result = Symbol::integer(function({w, op, x.front(), x.back()}));
    w.set(op->getResult(0), result.resized(commonSizes(w, op->getOperands())));
  });
}

static Term magnitude(const Term &x) { return greater(x, -x); }

/// Requires a nonzero divisor, and returns the dividend and the divisor, both
/// negated if the divisor is negative. Term division needs a positive divisor.
static std::pair<Term, Term> fraction(const Operands &x) {
  x.w.require(x.b != 0);
  return {ifElse(x.b < 0, -x.a, x.a), magnitude(x.b)};
}

static Term divideDown(const Operands &x) {
  return std::apply(floorDiv, fraction(x));
}

static Term divideUp(const Operands &x) {
  return std::apply(ceilDiv, fraction(x));
}

static Term divide(const Operands &x) {
  auto [a, b] = fraction(x);
  Term quotient = floorDiv(magnitude(a), b);
  return ifElse(a < 0, -quotient, quotient);
}

/// 2 to the power of the shift amount, if the amount is a small constant.
static std::optional<int64_t> shiftFactor(const Operands &x) {
  x.w.wish(isInBounds(x.b, x.width()));
  int64_t amount = x.b.constant().value_or(-1);
  if (amount < 0 || amount > 62)
    return std::nullopt;
  return int64_t(1) << amount;
}

static Term shiftLeft(const Operands &x) {
  std::optional<int64_t> factor = shiftFactor(x);
  return factor ? x.a * *factor : x.w.unknown();
}

static Term shiftRight(const Operands &x) {
  std::optional<int64_t> factor = shiftFactor(x);
  return factor ? floorDiv(x.a, *factor) : x.w.unknown();
}

static Term bitAnd(const Operands &x) {
  if (x.width() == 1)
    return x.a && x.b;
  int64_t mask = x.b.constant().value_or(0);
  return llvm::isMask_64(mask) && mask > 0 && mask <= INT32_MAX
             ? modulo(x.a, mask + 1)
             : x.w.unknown();
}

static Term compare(StringRef predicate, const Operands &x) {
  if (predicate == "eq" || predicate == "ne")
    return predicate == "eq" ? x.a == x.b : x.a != x.b;
  bool isSwapped = predicate.ends_with("gt") || predicate.ends_with("le");
  const Term &a = isSwapped ? x.b : x.a, &b = isSwapped ? x.a : x.b;
  Term isLess = a < b;
  if (predicate.front() == 'u')
    isLess = ifElse((a < 0) == (b < 0), isLess, b < 0);
  return predicate.back() == 'e' ? !isLess : isLess;
}

static Term compareIntegers(const Operands &x) {
  return compare(stringifyEnum(cast<arith::CmpIOp>(x.op).getPredicate()), x);
}

static Term compareIndices(const Operands &x) {
  return compare(stringifyEnum(cast<index::CmpOp>(x.op).getPred()), x);
}

/// The rule for casts that keep small values unchanged. It passes on the whole
/// Symbol, so that a shape keeps its elements when it is cast. A cast to i1
/// keeps the lowest bit.
static void convert(Walker &w, Operation *op) {
  if (!getElementTypeOrSelf(op->getResult(0)).isInteger(1))
    return w.set(op->getResult(0), w.get(op->getOperand(0)));
  Symbol bit = Symbol::integer(modulo(w.integer(op->getOperand(0)), 2));
  w.set(op->getResult(0), bit.resized(w.get(op->getOperand(0)).sizes));
}

static Term extendSigned(const Operands &x) {
  return x.width() == 1 ? -x.a : x.a;
}

static Term extendUnsigned(const Operands &x) {
  if (x.width() == 1 || x.width() > 62)
    return x.a;
  return ifElse(x.a < 0, x.a + (int64_t(1) << x.width()), x.a);
}

static void choose(Walker &w, arith::SelectOp op) {
  if (isa<ShapedType>(op.getCondition().getType()))
    commonSizes(w, op->getOperands());
  Term condition = w.integer(op.getCondition());
  Symbols first = {w.get(op.getTrueValue())};
  w.set(op->getResults(),
        eitherOf(condition, first, {w.get(op.getFalseValue())}));
}

void addIntegerRules(RuleTable &table) {
  using X = const Operands &;
  elementwise(table, {"arith.addi", "index.add"},
              [](X x) { return x.a + x.b; });
  elementwise(table, {"arith.subi", "index.sub"},
              [](X x) { return x.a - x.b; });
  elementwise(table, {"arith.muli", "index.mul"},
              [](X x) { return x.a * x.b; });
  elementwise(table, {"arith.divsi", "index.divs"}, divide);
  elementwise(
      table,
      {"arith.divui", "arith.floordivsi", "index.divu", "index.floordivs"},
      divideDown);
  elementwise(table,
              {"arith.ceildivsi", "arith.ceildivui", "index.ceildivs",
               "index.ceildivu"},
              divideUp);
  elementwise(table, {"arith.remsi", "index.rems"},
              [](X x) { return x.a - divide(x) * x.b; });
  elementwise(table, {"arith.remui", "index.remu"},
              [](X x) { return x.a - divideDown(x) * x.b; });
  elementwise(table, {"arith.minsi", "arith.minui", "index.mins", "index.minu"},
              [](X x) { return lesser(x.a, x.b); });
  elementwise(table, {"arith.maxsi", "arith.maxui", "index.maxs", "index.maxu"},
              [](X x) { return greater(x.a, x.b); });
  elementwise(table, {"math.absi"}, [](X x) { return magnitude(x.a); });
  elementwise(table, {"arith.shli", "index.shl"}, shiftLeft);
  elementwise(table, {"arith.shrsi", "arith.shrui", "index.shrs", "index.shru"},
              shiftRight);
  elementwise(table, {"arith.andi", "index.and"}, bitAnd);
  elementwise(table, {"arith.ori"},
              [](X x) { return x.width() == 1 ? x.a || x.b : x.w.unknown(); });
  elementwise(table, {"arith.xori"},
              [](X x) { return x.width() == 1 ? x.a != x.b : x.w.unknown(); });
  elementwise(table, {"arith.cmpi"}, compareIntegers);
  elementwise(table, {"index.cmp"}, compareIndices);
  elementwise(table, {"arith.extsi"}, extendSigned);
  elementwise(table, {"arith.extui", "arith.index_castui", "index.castu"},
              extendUnsigned);
  table.add({"arith.index_cast", "arith.trunci", "index.casts"}, convert);
  table.add(choose);
}

} // namespace misfold
