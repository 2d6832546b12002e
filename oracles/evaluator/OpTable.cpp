//===- OpTable.cpp - Maps each op name to its implementation --------------===//

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using arith::FastMathFlags;

namespace misfold {

#define OP_GROUP(name) void add##name##Ops(OpTable &table);
#include "oracles/evaluator/dialects/Ops.def"

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
#define OP_GROUP(name) add##name##Ops(all);
#include "oracles/evaluator/dialects/Ops.def"
    return all;
  }();
  return table;
}

const Semantics *OpTable::lookup(Operation *op) const {
  const Semantics *own = lookup(op->getName().getStringRef());
  // A named op such as `linalg.matmul` has indexing maps and a region too, so
  // it can run as a `linalg.generic`.
  return !own && isa<linalg::LinalgOp>(op) ? lookup("linalg.generic") : own;
}

std::optional<Element> propagateUnknown(ArrayRef<Element> operands) {
  const auto *worst = std::ranges::max_element(operands, {}, &Element::state);
  if (worst == operands.end() || worst->isKnown())
    return std::nullopt;
  return *worst;
}

static FastMathFlags fastMathOf(Operation *op) {
  auto interface = dyn_cast<arith::ArithFastMathInterface>(op);
  auto flags = interface ? interface.getFastMathFlagsAttr() : nullptr;
  return flags ? flags.getValue() : FastMathFlags::none;
}

/// Applies `nnan`, `ninf` and `nsz` to the float operand or result `x`.
static Element applyFlags(FastMathFlags flags, const Element &x,
                          bool hasBounds) {
  if (!x.isExact())
    return x;
  if ((std::isnan(x.low()) && bitEnumContainsAny(flags, FastMathFlags::nnan)) ||
      (std::isinf(x.low()) && bitEnumContainsAny(flags, FastMathFlags::ninf)))
    return Element::poison();
  if (hasBounds && x.low() == 0 &&
      bitEnumContainsAny(flags, FastMathFlags::nsz))
    return Element::between(-0.0, 0.0);
  return x;
}

Element applyFastMath(const Machine &machine, Operation *op, const Element &x) {
  return applyFlags(fastMathOf(op), x, machine.profile().has_value());
}

/// Computes one element of one result.
static Element computeElement(Machine &machine, Operation *op,
                              const ScalarFunction &function,
                              MutableArrayRef<Element> in, OpResult result) {
  FastMathFlags flags = fastMathOf(op);
  std::optional<Profile> profile = machine.profile();
  if (profile && bitEnumContainsAny(flags, FastMathFlags::contract))
    profile->contraction = true;

  ElementType type = machine.elementType(op->getOperand(0).getType());
  ElementType resultType = machine.elementType(result.getType());
  if (machine.failed())
    return Element::poison();
  if (machine.observer)
    machine.observer(op, in);
  // Check each operand's type, since the exponent of `math.fpowi` is an
  // integer.
  for (auto [x, operand] : llvm::zip(in, op->getOperands()))
    if (type.isFloat() && machine.elementType(operand.getType()).isFloat())
      x = FloatArithmetic(type, profile)
              .flush(applyFlags(flags, x, profile.has_value()));

  FloatArithmetic real(resultType, profile, machine.marksOverflow);
  Element element = function(
      {machine, op, in, type, resultType, result.getResultNumber(), real});
  if (!resultType.isFloat() || !element.isKnown())
    return element;
  if (type.isFloat() && real.hidesOverflow(element, in))
    return Element::unknown();
  // These flags allow rewrites whose error has no bound.
  if (profile &&
      bitEnumContainsAny(flags, FastMathFlags::reassoc | FastMathFlags::arcp |
                                    FastMathFlags::afn))
    return Element::unknown();
  return applyFlags(flags, element, profile.has_value());
}

void runElementwise(Machine &machine, Operation *op,
                    const ScalarFunction &function) {
  auto elementAt = [&](Indices point, OpResult result) {
    SmallVector<Element, 3> in;
    for (Value operand : op->getOperands())
      in.push_back(isa<TensorType, VectorType>(operand.getType())
                       ? machine.load(machine.array(operand), point)
                       : machine.scalar(operand));
    return computeElement(machine, op, function, in, result);
  };

  if (isa<BaseMemRefType>(op->getResult(0).getType()))
    return machine.fail(Verdict::Unsupported, "not supported on memrefs");
  for (OpResult result : op->getResults()) {
    if (!isa<TensorType, VectorType>(result.getType())) {
      machine.set(result, elementAt({}, result));
      continue;
    }
    Array array =
        machine.allocate(machine.elementType(result.getType()),
                         machine.array(op->getOperands().back()).sizes);
    for (Value operand : op->getOperands())
      machine.require(!isa<TensorType, VectorType>(operand.getType()) ||
                          machine.array(operand).sizes == array.sizes,
                      "the operands differ in size");
    machine.forEachPoint(array.sizes, [&](Indices point) {
      machine.store(array, point, elementAt(point, result));
    });
    machine.set(result, std::move(array));
  }
}

void OpTable::elementwiseOnAnyState(StringRef name,
                                    const ScalarFunction &function) {
  ops[name] = {[function](Machine &machine, Operation *op) {
    runElementwise(machine, op, function);
  }};
}

void OpTable::elementwise(StringRef name, const ScalarFunction &function) {
  elementwiseOnAnyState(name, [function](const Scalars &x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    return unknown ? *unknown : function(x);
  });
}

} // namespace misfold
