//===- Tosa.cpp - The tosa dialect's casts and constants ------------------===//

#include "oracles/evaluator/dialects/Arith.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static void constant(Machine &m, Operation *op) {
  setConstant(m, op->getResult(0), op->getAttr("values"));
}

static bool isUnsigned(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isUnsignedInteger() || type.isInteger(1);
}

/// Rounds to the nearest, a tie to even, and saturates.
static Element toInteger(const Scalars &x) {
  if (isUnsigned(x.op->getResult(0)))
    x.machine.fail(Verdict::Unsupported, "not known from floats to unsigned");
  if (std::isnan(x.in[0].low()))
    return Element::poison();
  auto round = [&](double value) {
    return x.wrap(__int128(std::clamp<long double>(
        std::rint(value), x.resultType.minSigned(), x.resultType.maxSigned())));
  };
  Element result = round(x.in[0].low());
  return result == round(x.in[0].high()) ? result : Element::unknown();
}

static Element castFloat(const Scalars &x) {
  const Element &a = x.in[0];
  if (x.resultType.isFloat())
    return x.real.convert(a.low(), a.high());
  if (x.resultType.width > 1)
    return toInteger(x);
  if (a.mayBeZero() && a.magnitude() != 0)
    return Element::unknown();
  return Element::boolean(!a.mayBeZero());
}

static Element castElement(const Scalars &x) {
  if (x.type.isFloat())
    return castFloat(x);
  __int128 value = isUnsigned(x.op->getOperand(0)) ? x.u(0) : x.s(0);
  if (x.resultType.isFloat())
    return x.real.convert(value, value);
  return x.wrap(x.resultType.width == 1 ? value != 0 : value);
}

void addTosaOps(OpTable &table) {
  table.add("tosa.const", constant);
  table.elementwise("tosa.cast", castElement);
}

} // namespace misfold
