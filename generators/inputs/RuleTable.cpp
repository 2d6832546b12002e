//===- RuleTable.cpp - The symbolic semantics of each op ------------------===//

#include "generators/inputs/RuleTable.h"

#include "ir/case/Constants.h"
#include "ir/case/OpMeanings.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/definitions/Definitions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace misfold {

const RuleTable &RuleTable::get() {
  static const RuleTable table = [] {
    RuleTable all;
    for (auto add : {addAffineRules, addControlFlowRules, addDefinitionRules,
                     addIntegerRules, addIreeRules, addLinalgRules,
                     addShapedRules, addTorchRules, addVectorRules})
      add(all);
    return all;
  }();
  return table;
}

std::optional<Terms> commonSizes(Walker &w, ValueRange operands) {
  std::optional<Terms> common;
  for (Value operand : operands) {
    std::optional<Terms> sizes = w.get(operand).sizes;
    if (!isa<ShapedType>(operand.getType()) || !sizes)
      continue;
    if (common)
      w.requireSame(*common, *sizes);
    else
      common = sizes;
  }
  return common;
}

static void constant(Walker &w, Value result, Attribute attribute) {
  std::optional<ElementType> type = elementTypeOf(result.getType());
  if (!type || type->isFloat())
    return;
  // Take only the scalar of a large splat, whose elements may not fit in
  // memory.
  if (auto splat = dyn_cast<SplatElementsAttr>(attribute);
      splat && !isShortList(splat.getType().getShape()))
    attribute = splat.getSplatValue<Attribute>();
  if (std::optional<Tensor> value = toTensor(attribute))
    w.set(result, Symbol::constant(*value));
}

void valueRule(Walker &w, Operation *op) {
  if (Attribute value = op->getAttr("value"); value && op->getNumResults() == 1)
    constant(w, op->getResult(0), value);
}

void RuleTable::apply(Walker &w, Operation *op) const {
  if (auto rule = rules.find(op->getName().getStringRef()); rule != rules.end())
    return rule->second(w, op);
  if (isDefinedOp(op))
    return w.callDefinition(op);
  if (!OpTable::get().lookup(op) && op != &op->getBlock()->back())
    if (Operation *function = meaningOf(op).function)
      return w.set(op->getResults(), w.call(function, w.get(inputsOf(op))));
  if (isa<linalg::LinalgOp>(op))
    return structuredRule(w, op);
  if (Attribute value; matchPattern(op, m_Constant(&value)))
    return constant(w, op->getResult(0), value);
  if (op->hasTrait<OpTrait::Elementwise>() ||
      op->hasTrait<OpTrait::SameOperandsAndResultShape>())
    return w.set(
        op->getResults(),
        Symbols(op->getNumResults(), {commonSizes(w, op->getOperands())}));
  for (Region &region : op->getRegions())
    w.run(region);
  if (auto style = dyn_cast<DestinationStyleOpInterface>(op))
    w.set(op->getResults(), onlySizes(w.get(style.getDpsInits())));
}

} // namespace misfold
