//===- Definitions.cpp - Input conditions of definitions' own ops ---------===//

#include "generators/inputs/RuleTable.h"
#include "oracles/evaluator/definitions/Definer.h"

using namespace mlir;

namespace misfold {

/// The results have the sizes of the operands from `first` on.
template <unsigned first>
static void keepSizes(Walker &w, Operation *op) {
  if (op->getNumOperands() >= first)
    w.set(op->getResults(),
          onlySizes(w.get(op->getOperands().drop_front(first))));
}

static void preferBelow(Walker &w, Operation *op) {
  if (op->getNumOperands() == 2)
    w.wish(
        isInBounds(w.integer(op->getOperand(0)), w.integer(op->getOperand(1))));
}

void addDefinitionRules(RuleTable &table) {
  table.add({preferBelowOp}, preferBelow);
  table.add({scatterOp}, keepSizes<1>);
  table.add({sortOp}, keepSizes<0>);
  table.add({"stablehlo.constant"}, valueRule);
}

} // namespace misfold
