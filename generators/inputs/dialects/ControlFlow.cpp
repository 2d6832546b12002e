//===- ControlFlow.cpp - Input conditions of scf, cf and func ops ---------===//

#include "generators/inputs/RuleTable.h"

#include "ir/case/Constants.h"
#include "ir/case/Outside.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

void inLoops(Walker &w, const Terms &lower, const Terms &upper,
             const Terms &steps, function_ref<void(Symbols)> body) {
  Terms counts;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    w.require(step > 0);
    counts.push_back(ceilDiv(to - from, step));
  }
  w.atCorner(counts, [&](const Terms &corner) {
    Symbols counters;
    for (auto [from, trip, step] : llvm::zip(lower, corner, steps))
      counters.push_back(Symbol::integer(from + trip * step));
    body(std::move(counters));
  });
}

Symbols onlySizes(Symbols symbols) {
  for (Symbol &symbol : symbols)
    symbol = {symbol.sizes};
  return symbols;
}

Symbols eitherOf(const Term &condition, const Symbols &a, const Symbols &b) {
  Symbols merged;
  for (auto [x, y] : llvm::zip(a, b)) {
    Symbol &symbol = merged.emplace_back();
    if (x.sizes && y.sizes && x.sizes->size() == y.sizes->size()) {
      symbol.sizes.emplace();
      for (auto [first, second] : llvm::zip(*x.sizes, *y.sizes))
        symbol.sizes->push_back(ifElse(condition, first, second));
    }
    if (!x.bounds || !y.bounds)
      continue;
    Term least = ifElse(condition, x.bounds->least, y.bounds->least);
    bool isOne = x.bounds->least.isSameAs(x.bounds->most) &&
                 y.bounds->least.isSameAs(y.bounds->most);
    symbol.bounds = {least,
                     isOne ? least
                           : ifElse(condition, x.bounds->most, y.bounds->most)};
  }
  return merged;
}

void branchOn(Walker &w, Operation *op, const Term &condition) {
  w.noteBranch(condition);
  Symbols first, second;
  w.under(condition, [&] { first = w.run(op->getRegion(0)); });
  w.under(!condition, [&] { second = w.run(op->getRegion(1)); });
  w.set(op->getResults(), eitherOf(condition, first, second));
}

static void conditional(Walker &w, scf::IfOp op) {
  branchOn(w, op, w.integer(op.getCondition()));
}

static void indexSwitch(Walker &w, scf::IndexSwitchOp op) {
  Term value = w.integer(op.getArg());
  Term isDefault = 1;
  for (int64_t label : op.getCases())
    isDefault = isDefault && value != label;
  Symbols results;
  w.under(isDefault, [&] { results = w.run(op.getDefaultRegion()); });
  for (unsigned i = 0; i < op.getNumCases(); ++i) {
    Term isTaken = value == op.getCases()[i];
    w.noteBranch(isTaken);
    w.under(isTaken, [&] {
      results = eitherOf(isTaken, w.run(op.getCaseRegions()[i]), results);
    });
  }
  w.set(op.getResults(), results);
}

static void forLoop(Walker &w, scf::ForOp op) {
  Terms x = w.integers(op->getOperands().take_front(3));
  if (op.getUnsignedCmp())
    w.wish(x[0] >= 0 && x[1] >= 0);
  inLoops(w, {x[0]}, {x[1]}, {x[2]}, [&](Symbols arguments) {
    llvm::append_range(arguments, w.get(op.getInitArgs()));
    w.run(op.getRegion(), arguments);
  });
  w.set(op.getResults(), onlySizes(w.get(op.getInitArgs())));
}

static void parallelLoop(Walker &w, scf::ParallelOp op) {
  Terms lower = w.integers(op.getLowerBound());
  Terms upper = w.integers(op.getUpperBound());
  inLoops(w, lower, upper, w.integers(op.getStep()),
          [&](const Symbols &counters) { w.run(op.getRegion(), counters); });
}

static void forallLoop(Walker &w, scf::ForallOp op) {
  Terms lower = w.integers(op.getStaticLowerBound(), op.getDynamicLowerBound());
  Terms upper = w.integers(op.getStaticUpperBound(), op.getDynamicUpperBound());
  Terms steps = w.integers(op.getStaticStep(), op.getDynamicStep());
  inLoops(w, lower, upper, steps, [&](Symbols arguments) {
    llvm::append_range(arguments, w.get(op.getOutputs()));
    w.run(op.getRegion(), arguments);
  });
  w.set(op.getResults(), onlySizes(w.get(op.getOutputs())));
}

/// Models only the first iteration.
static void whileLoop(Walker &w, scf::WhileOp op) {
  w.noteUnboundedLoop();
  w.run(op.getBefore(), w.get(op.getInits()));
  Symbols carried = w.get(op.getConditionOp().getArgs());
  Term goesOn = w.integer(op.getConditionOp().getCondition());
  w.noteBranch(goesOn);
  w.under(goesOn, [&] { w.run(op.getAfter(), carried); });
  w.set(op.getResults(), onlySizes(carried));
}

/// The rule for an op that runs its region once and returns what the region
/// yields.
static void runOnce(Walker &w, Operation *op) {
  w.set(op->getResults(), w.run(op->getRegion(0)));
}

static void call(Walker &w, func::CallOp op) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
  if (callee && !callee.isExternal())
    return w.set(op.getResults(), w.call(callee, w.get(op.getOperands())));
  for (Value result : op.getResults()) {
    Shape sizes = shapeOfOutsideResult(result.getType());
    w.set(result, Symbol{Terms(sizes.begin(), sizes.end())});
  }
}

static void assertion(Walker &w, cf::AssertOp op) {
  w.require(w.integer(op.getArg()) != 0);
}

static void branch(Walker &w, cf::BranchOp op) {
  w.jump(op.getDest(), op.getDestOperands(), 1);
}

static void conditionalBranch(Walker &w, cf::CondBranchOp op) {
  Term condition = w.integer(op.getCondition());
  w.noteBranch(condition);
  w.jump(op.getTrueDest(), op.getTrueDestOperands(), condition);
  w.jump(op.getFalseDest(), op.getFalseDestOperands(), !condition);
}

static void switchBranch(Walker &w, cf::SwitchOp op) {
  Term value = w.integer(op.getFlag());
  Term isDefault = 1;
  for (auto [i, block] : llvm::enumerate(op.getCaseDestinations())) {
    APInt label = op.getCaseValues()->getValues<APInt>()[i];
    Term isTaken = value == label.trySExtValue().value_or(0);
    w.noteBranch(isTaken);
    w.jump(block, op.getCaseOperands(i), isTaken);
    isDefault = isDefault && !isTaken;
  }
  w.jump(op.getDefaultDestination(), op.getDefaultOperands(), isDefault);
}

void addControlFlowRules(RuleTable &table) {
  table.add({"scf.execute_region", "memref.alloca_scope"}, runOnce);
  table.add(conditional);
  table.add(indexSwitch);
  table.add(forLoop);
  table.add(parallelLoop);
  table.add(forallLoop);
  table.add(whileLoop);
  table.add(call);
  table.add(assertion);
  table.add(branch);
  table.add(conditionalBranch);
  table.add(switchBranch);
}

} // namespace misfold
