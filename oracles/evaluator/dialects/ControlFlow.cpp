//===- ControlFlow.cpp - The func, cf and scf dialects --------------------===//

#include "oracles/evaluator/Combiner.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/ParallelScope.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

static void call(Machine &m, func::CallOp op) {
  Operation *callee =
      SymbolTable::lookupNearestSymbolFrom(op, op.getCalleeAttr());
  m.set(op.getResults(), m.call(callee, m.get(op.getOperands())));
}

static void assertion(Machine &m, cf::AssertOp op) {
  m.require(m.condition(op.getArg()), "failed: " + op.getMsg());
}

static void branch(Machine &m, cf::BranchOp op) {
  m.jump(op.getDest(), op.getDestOperands());
}

static void conditionalBranch(Machine &m, cf::CondBranchOp op) {
  if (m.condition(op.getCondition()))
    m.jump(op.getTrueDest(), op.getTrueDestOperands());
  else
    m.jump(op.getFalseDest(), op.getFalseDestOperands());
}

static void switchBranch(Machine &m, cf::SwitchOp op) {
  int64_t flag = m.integer(op.getFlag());
  if (auto cases = op.getCaseValues())
    for (auto [i, value] : llvm::enumerate(cases->getValues<APInt>()))
      if (value.getSExtValue() == flag)
        return m.jump(op.getCaseDestinations()[i], op.getCaseOperands(i));
  m.jump(op.getDefaultDestination(), op.getDefaultOperands());
}

static void forLoop(Machine &m, scf::ForOp op) {
  ElementType type = m.elementType(op.getStep().getType());
  auto read = [&](Value value) -> __int128 {
    int64_t number = m.integer(value);
    if (op.getUnsignedCmp())
      return number & type.maxUnsigned();
    return number;
  };
  __int128 upper = read(op.getUpperBound()), step = read(op.getStep());
  m.require(step > 0, "the step is not positive");
  Data carried = m.get(op.getInitArgs());
  for (__int128 i = read(op.getLowerBound()); i < upper && !m.failed();
       i += step) {
    carried.insert(carried.begin(), Element::integer(type, uint64_t(i)));
    carried = m.run(op.getRegion(), carried);
    m.require(i + step <= __int128(op.getUnsignedCmp() ? type.maxUnsigned()
                                                       : type.maxSigned()),
              "the counter overflows");
  }
  m.set(op.getResults(), carried);
}

static void parallelLoop(Machine &m, scf::ParallelOp op) {
  Shape lower = m.integers(op.getLowerBound()),
        steps = m.integers(op.getStep());
  Shape counts = m.integers(op.getUpperBound());
  for (auto [count, first, step] : llvm::zip_equal(counts, lower, steps)) {
    if (!m.require(step > 0, "a step is not positive"))
      return;
    __int128 trips =
        std::max<__int128>(__int128(count) - first + step - 1, 0) / step;
    m.require(first + trips * step <= INT64_MAX, "a counter overflows");
    count = int64_t(std::min<__int128>(trips, INT64_MAX));
  }
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<ShapedType>))
    return m.fail(Verdict::Unsupported, "not known to reduce tensors");

  std::vector<std::vector<Element>> terms;
  for (Value init : op.getInitVals())
    terms.push_back({m.scalar(init)});
  {
    ParallelScope scope(m);
    int64_t number = 0;
    m.forEachPoint(counts, [&](Indices trips) {
      scope.switchTo(number++);
      Data counters;
      for (auto [trip, first, step] : llvm::zip_equal(trips, lower, steps))
        counters.emplace_back(Element::index(first + __int128(trip) * step));
      Data yielded = m.run(op.getRegion(), counters);
      for (auto [list, term] : llvm::zip(terms, yielded))
        list.push_back(std::get<Element>(term));
    });
  }
  for (auto [result, combiner, list] : llvm::zip_equal(
           op.getResults(), op.getBody()->getTerminator()->getRegions(), terms))
    m.set(result, reduceInAnyOrder(m, combiner, list));
}

static void whileLoop(Machine &m, scf::WhileOp op) {
  Data carried = m.get(op.getInits());
  while (true) {
    carried = m.run(op.getBefore(), carried);
    if (m.failed())
      return;
    carried.erase(carried.begin());
    if (!m.condition(op.getConditionOp().getCondition()))
      return m.set(op.getResults(), carried);
    carried = m.run(op.getAfter(), carried);
  }
}

static void conditional(Machine &m, scf::IfOp op) {
  Region &taken =
      m.condition(op.getCondition()) ? op.getThenRegion() : op.getElseRegion();
  if (!taken.empty())
    m.set(op.getResults(), m.run(taken, {}));
}

static void indexSwitch(Machine &m, scf::IndexSwitchOp op) {
  size_t i =
      llvm::find(op.getCases(), m.integer(op.getArg())) - op.getCases().begin();
  Region &taken =
      i < op.getNumCases() ? op.getCaseRegions()[i] : op.getDefaultRegion();
  m.set(op.getResults(), m.run(taken, {}));
}

static void executeRegion(Machine &m, scf::ExecuteRegionOp op) {
  m.set(op.getResults(), m.run(op.getRegion(), {}));
}

void addControlFlowOps(OpTable &table) {
  table.add(call);
  table.add(assertion);
  table.add(branch);
  table.add(conditionalBranch);
  table.add(switchBranch);
  table.add(forLoop);
  table.add(parallelLoop);
  table.add(whileLoop);
  table.add(conditional);
  table.add(indexSwitch);
  table.add(executeRegion);
  table.yield("func.return");
  table.yield("scf.yield");
  table.yield("scf.condition");
  table.yield("scf.reduce");
  table.yield("scf.reduce.return");
}

} // namespace misfold
