//===- TosaControlFlow.cpp - TOSA's branches and loops --------------------===//

#include "oracles/evaluator/dialects/ControlFlow.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/Tosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace misfold {

static bool isTrue(Machine &m, const Datum &condition) {
  const Array &array = *std::get<1>(condition);
  return m.require(numElements(array.sizes) == 1,
                   "the condition must have one element") &&
         integerAt(m, array, Shape(array.rank())) != 0;
}

static void conditional(Machine &m, tosa::IfOp op) {
  Region &taken = isTrue(m, m.get(op.getCondition())) ? op.getThenGraph()
                                                      : op.getElseGraph();
  m.set(op.getResults(), m.run(taken, m.get(op.getInputList())));
}

static void whileLoop(Machine &m, tosa::WhileOp op) {
  Data carried = m.get(op.getInputList());
  for (int64_t trips = 0; mayRepeat(m, trips); ++trips) {
    Data condition = m.run(op.getCondGraph(), carried);
    if (m.failed() || !isTrue(m, condition.front()))
      return m.set(op.getResults(), carried);
    carried = m.run(op.getBodyGraph(), carried);
  }
}

void addTosaControlFlowOps(OpTable &table) {
  table.add(conditional);
  table.add(whileLoop);
  table.yield("tosa.yield");
}

} // namespace misfold
