//===- Checks.cpp - Evaluates the check.expect_* ops of tests -------------===//

#include "oracles/evaluator/Checks.h"

#include "ir/case/Constants.h"
#include "ir/values/Float.h"
#include "oracles/evaluator/Machine.h"

using namespace mlir;

namespace misfold {

static constexpr StringLiteral prefix = "check.expect_";

bool isCheck(Operation *op) {
  return op->getName().getStringRef().starts_with(prefix);
}

static double toleranceOf(Operation *op, StringRef name, double fallback) {
  auto given = op->getAttrOfType<FloatAttr>(name);
  return given ? given.getValueAsDouble() : fallback;
}

/// Why the expectation `op` fails on `operands`; empty if it holds.
static std::string failureOf(Operation *op, Tensors operands) {
  StringRef kind = op->getName().getStringRef().drop_front(prefix.size());
  if (kind.consume_back("_const") && op->getAttr("value"))
    if (std::optional<Tensor> value = toTensor(op->getAttr("value")))
      operands.push_back(*value);
  if (operands.size() != (kind.ends_with("eq") || kind == "close" ? 2 : 1))
    return "the evaluator cannot read the operands of this check";
  const Tensor &got = operands.front(), &wanted = operands.back();
  if (got.typeStr() != wanted.typeStr())
    return "the type is " + got.typeStr() + ", expected " + wanted.typeStr();

  double absolute = toleranceOf(op, "atol", toleranceOf(op, "tolerance", 1e-4));
  double relative = toleranceOf(op, "rtol", 0);
  auto mostUlps = op->getAttrOfType<IntegerAttr>("max_ulp_difference");
  double ulps = mostUlps ? double(mostUlps.getValue().getZExtValue()) : 1;
  auto isMet = [&](const Element &x, const Element &y) {
    // A signalling NaN is read as unknown, and so is what comes of it.
    if (!y.isKnown() && kind == "almost_eq")
      return !x.isKnown() || std::isnan(x.low());
    if (!x.isExact() || !y.isExact())
      return false;
    if (kind == "close")
      return x == y || std::abs(x.low() - y.low()) <=
                           ulps * 2 * unitRoundoff(got.type) * y.magnitude();
    if (kind == "almost_eq" && got.type.isFloat())
      return x.low() == y.low() ||
             (std::isnan(x.low()) && std::isnan(y.low())) ||
             (std::isfinite(y.low()) &&
              std::abs(x.low() - y.low()) <=
                  absolute + relative * y.magnitude());
    return kind.ends_with("eq") ? x == y
                                : (x.asUnsigned() == 0) == (kind == "false");
  };
  for (auto [i, x, y] : llvm::enumerate(got.elements, wanted.elements))
    if (!isMet(x, y))
      return formatv("at {0}: expected {1}, got {2}",
                     formatIndices(delinearize(i, got.shape)),
                     operands.size() == 2 ? y.str(got.type)
                     : kind == "false"    ? "false"
                                          : "true",
                     x.str(got.type));
  return "";
}

std::vector<Check> evaluateChecks(ModuleOp module, StringRef entry,
                                  const Tensors &arguments) {
  std::vector<Check> checks;
  evaluateObserved(
      module, entry, arguments, [&](const Machine &machine, Operation *op) {
        if (!isCheck(op))
          return;
        Machine reader = machine.reader();
        Tensors operands;
        for (Value operand : op->getOperands())
          operands.push_back(
              reader.toTensor(operand.getType(), machine.get(operand)));
        checks.push_back({op, reader.failed()
                                  ? reader.failure()->reason
                                  : failureOf(op, std::move(operands))});
      });
  return checks;
}

} // namespace misfold
