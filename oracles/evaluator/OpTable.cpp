//===- OpTable.cpp - Maps each op name to its implementation --------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/Elementwise.h"
#include "oracles/evaluator/definitions/Definitions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace misfold {

#define OP_GROUP(name) void add##name##Ops(OpTable &table);
#include "oracles/evaluator/dialects/Ops.def"

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
#define OP_GROUP(name) add##name##Ops(all);
#include "oracles/evaluator/dialects/Ops.def"
    for (StringRef name : definedOps())
      all.add(name, [](Machine &m, Operation *op) { m.runDefinedOp(op); });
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

void OpTable::elementwiseOnAnyState(StringRef name,
                                    const ScalarFunction &function) {
  ops[name] = {[function](Machine &machine, Operation *op) {
                 runElementwise(machine, op, function);
               },
               function};
}

void OpTable::elementwise(StringRef name, const ScalarFunction &function) {
  elementwiseOnAnyState(name, [function](const Scalars &x) {
    std::optional<Element> unknown = propagateUnknown(x.in);
    return unknown ? *unknown : function(x);
  });
}

} // namespace misfold
