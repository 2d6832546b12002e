//===- Calls.cpp - Remove calls, and callees' arguments and results -------===//

#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Trace.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace misfold {

static SmallVector<func::CallOp> callsTo(Reduction &r, func::FuncOp callee) {
  SmallVector<func::CallOp> calls;
  for (Operation *op : r.ops())
    if (auto call = dyn_cast<func::CallOp>(op);
        call && call.getCallee() == callee.getName() &&
        SymbolTable::getNearestSymbolTable(op) == callee->getParentOp())
      calls.push_back(call);
  return calls;
}

/// The functions other than the entry.
static SmallVector<func::FuncOp> callees(Reduction &r) {
  return llvm::filter_to_vector(r.testCase.module->getOps<func::FuncOp>(),
                                [&](func::FuncOp function) {
                                  return function.getName() != r.testCase.entry;
                                });
}

/// Makes a callee the entry function. Its inputs are the values that the call
/// passed when the case was evaluated.
void enterCallee(Reduction &r) {
  func::CallOp chosen;
  func::FuncOp entry;
  for (func::FuncOp callee : callees(r))
    for (func::CallOp call : callsTo(r, callee))
      if (!callee.isExternal() && r.testCase.function()->isAncestor(call) &&
          r.take())
        std::tie(chosen, entry) = std::pair(call, callee);
  if (!chosen)
    return;

  if (!r.testCase.inputSets.empty()) {
    Trace trace(r.testCase, chosen);
    Tensors inputs;
    for (Value operand : chosen.getOperands()) {
      if (!trace.knows(operand))
        return;
      inputs.push_back(trace.contents(operand));
    }
    r.testCase.inputSets = {inputs};
  }
  r.testCase.entry = entry.getName();
  entry.setPublic();
  r.sweep();
}

void inlineCalls(Reduction &r) {
  for (func::FuncOp callee : callees(r)) {
    if (!callee.getBody().hasOneBlock() || exitsOf(callee).empty())
      continue;
    for (func::CallOp call : callsTo(r, callee)) {
      if (callee->isAncestor(call) || !r.take())
        continue;
      IRMapping mapping;
      mapping.map(callee.getArguments(), call.getOperands());
      OpBuilder builder(call);
      Operation *exit = nullptr;
      for (Operation &op : callee.front())
        exit = builder.clone(op, mapping);
      call->replaceAllUsesWith(exit->getOperands());
      exit->erase();
      call.erase();
    }
  }
  r.sweep();
}

void dropCalleeArguments(Reduction &r) {
  for (func::FuncOp callee : callees(r)) {
    for (unsigned i = callee.getNumArguments(); i-- > 0;) {
      if ((!callee.isExternal() && !callee.getArgument(i).use_empty()) ||
          !r.take())
        continue;
      for (func::CallOp call : callsTo(r, callee)) {
        call->eraseOperand(i);
        call.removeArgAttrsAttr();
      }
      (void)callee.eraseArgument(i);
    }
  }
  r.sweep();
}

void dropCalleeResults(Reduction &r) {
  for (func::FuncOp callee : callees(r)) {
    for (unsigned i = callee.getNumResults(); i-- > 0;) {
      SmallVector<func::CallOp> calls = callsTo(r, callee);
      auto isUsed = [&](Operation *call) {
        return !call->getResult(i).use_empty();
      };
      if (llvm::any_of(calls, isUsed) || !r.take())
        continue;
      for (func::CallOp call : calls) {
        call.removeResAttrsAttr();
        eraseResult(call, i);
      }
      for (Operation *exit : exitsOf(callee))
        exit->eraseOperand(i);
      (void)callee.eraseResult(i);
    }
  }
  r.sweep();
}

} // namespace misfold
