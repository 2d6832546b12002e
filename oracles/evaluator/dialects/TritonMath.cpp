//===- TritonMath.cpp - Triton's dot and its elementwise ops --------------===//

#include "oracles/evaluator/Elementwise.h"
#include "oracles/evaluator/dialects/Triton.h"
#include "oracles/evaluator/numerics/MatrixProduct.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

/// How many bits of an f32 factor count, by the op's InputPrecision: tf32,
/// tf32x3, ieee, bf16x3 and bf16x6. All but the first and the third split a
/// factor into parts, and leave out the smallest products of those.
static uint8_t precisionOf(Operation *dot) {
  static constexpr uint8_t precisions[] = {tf32Precision, 19, 24, 14, 20};
  auto given = dot->getAttrOfType<IntegerAttr>("inputPrecision");
  uint64_t number = given ? given.getInt() : 2;
  return precisions[number < std::size(precisions) ? number : 0];
}

/// Whether an `arith.addf` takes `value`, also as the result of a loop or a
/// branch that yields it.
static bool isAddedTo(Value value) {
  return llvm::any_of(value.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner(), *parent = user->getParentOp();
    if (isa<scf::YieldOp>(user) && isa<scf::ForOp, scf::IfOp>(parent))
      return isAddedTo(parent->getResult(use.getOperandNumber()));
    return isa<arith::AddFOp>(user);
  });
}

Array tritonDot(Machine &m, Operation *op, const Array &sum) {
  return multiplyMatrices(
      m, m.array(op->getOperand(0)), m.array(op->getOperand(1)), sum,
      {.precision = precisionOf(op),
       .mayGetAnotherTerm = llvm::any_of(op->getResults(), isAddedTo)});
}

static void dot(Machine &m, Operation *op) {
  if (requireArity(m, op, 3, 3))
    setResult(m, op, tritonDot(m, op, m.array(op->getOperand(2))));
}

/// The `tt.dot` that makes `value`, or that would once a loop of one iteration
/// or a constant branch is folded away; or null.
static Operation *dotBehind(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getName().getStringRef() == "tt.dot")
    return op;
  if (isa<scf::ForOp, scf::IfOp>(op))
    for (Region &region : op->getRegions())
      if (Operation *dot = dotBehind(region.front().getTerminator()->getOperand(
              cast<OpResult>(value).getResultNumber())))
        return dot;
  return nullptr;
}

void widenSumOfDot(Machine &m, Operation *op) {
  if (!isa<arith::AddFOp>(op))
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *dot = dotBehind(operand.get());
    if (!dot)
      continue;
    Array sums = m.array(op->getResult(0));
    FloatArithmetic real(sums.type, m.profile());
    double relative = 2 * unitRoundoff(sums.type) *
                      double(sizesOf(dot->getOperand(0)).back() + 1);
    defineResult(m, op->getResult(0), [&](Indices point) {
      Element sum = m.load(sums, point);
      if (!sum.isKnown() || !std::isfinite(sum.low()))
        return sum;
      Value other = op->getOperand(1 - operand.getOperandNumber());
      double error = relative * elementAt(m, other, point).magnitude();
      return real.round(sum.low() - error, sum.high() + error);
    });
  }
}

static const ScalarFunction *scalarOf(const Twine &name) {
  const Semantics *known = OpTable::get().lookup(name.str());
  return known && known->scalar ? &known->scalar : nullptr;
}

/// A call of libdevice, such as `__nv_tanhf`, is the op of the math dialect.
static void callLibdevice(Machine &m, Operation *op) {
  auto symbol = attributeOf<StringAttr>(m, op, "symbol");
  if (!requirePointwise(m, op, 1, 2))
    return;
  StringRef name = symbol.getValue();
  bool isBinary = name.contains("pow") || name.contains("atan2");
  bool isKnown =
      name.consume_front("__nv_") &&
      op->getNumOperands() == (isBinary ? 2 : 1) &&
      op->getOperand(0).getType() == op->getResult(0).getType() &&
      op->getOperands().back().getType() == op->getResult(0).getType();
  ElementType type = m.elementType(op->getResult(0).getType());
  if (type == ElementType::f32())
    isKnown &= name.consume_back("f");
  const ScalarFunction *function =
      isKnown && type.isFloat()
          ? scalarOf("math." + (name == "pow" ? "powf" : name))
          : nullptr;
  if (!function)
    return m.fail(Verdict::Unsupported,
                  "the evaluator does not know " + symbol.getValue(),
                  Cause::UnknownToEvaluator);
  runElementwise(m, op, *function);
}

/// Triton's conversions to 8-bit floats saturate.
static Element convertFloat(const Scalars &x) {
  constexpr int64_t toNearest = 1;
  auto rounding = x.op->getAttrOfType<IntegerAttr>("rounding");
  const Element &source = x.in[0];
  if (!(source.magnitude() <= maxFinite(x.resultType)) &&
      x.resultType.width == 8)
    return Element::unknown();
  if (!std::isfinite(source.low()))
    return source;
  if (!rounding || rounding.getInt() == toNearest)
    return x.real.convert(source.low(), source.high());
  return Element::between(
      roundTo(x.resultType, source.low(), Rounding::TowardZero),
      roundTo(x.resultType, source.high(), Rounding::TowardZero));
}

/// Without `propagateNan = all`, the result for a NaN is not specified.
static Element clamp(const Scalars &x) {
  if (x.in.size() != 3 ||
      llvm::any_of(x.in,
                   [](const Element &e) { return std::isnan(e.low()); }) ||
      x.in[1].high() > x.in[2].low())
    return Element::unknown();
  auto clamped = [&](double (Element::*end)() const) {
    return std::clamp((x.in[0].*end)(), (x.in[1].*end)(), (x.in[2].*end)());
  };
  double low = clamped(&Element::low), high = clamped(&Element::high);
  // Either zero may be the larger.
  bool hasBounds = x.machine.profile().has_value();
  return Element::between(low == 0 && hasBounds ? -0.0 : low,
                          high == 0 && hasBounds ? 0.0 : high);
}

void addTritonMathOps(OpTable &table) {
  table.add("tt.dot", dot);
  table.add("tt.extern_elementwise", callLibdevice);
  table.elementwise("tt.fp_to_fp", convertFloat);
  table.elementwise("tt.clampf", clamp);

  using X = const Scalars &;
  table.elementwise("tt.precise_divf",
                    [](X x) { return x.real.divide(x.in[0], x.in.back()); });
  table.elementwise("tt.precise_sqrt",
                    [](X x) { return x.real.sqrt(x.in[0]); });
  table.elementwise("tt.mulhiui", [](X x) {
    auto product = (unsigned __int128)x.u(0) * x.in.back().asUnsigned();
    return x.wrap(__int128(product >> x.type.width));
  });
}

} // namespace misfold
