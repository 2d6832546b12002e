//===- ReplaceByValue.cpp - Replace a value by what it was ----------------===//
//
// This cuts off all the ops that led up to a value and leaves the rest of the
// program computing what it did, so it adds no undefined behaviour.
//
//===----------------------------------------------------------------------===//

#include "core/Constants.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// The tensors and scalars that the entry's own ops compute, on the case's only
/// input set. Elements that have no value become zero.
static std::vector<std::pair<Value, Tensor>> evaluateValues(Reduction &r) {
  if (r.testCase.inputSets.size() != 1)
    return {};
  Machine machine(std::nullopt);
  for (auto [argument, input] :
       llvm::zip_equal(r.body().getArguments(), r.testCase.inputSets.front()))
    machine.set(argument, toDatum(argument.getType(), input));

  std::vector<std::pair<Value, Tensor>> values;
  for (Operation &op : r.body().without_terminator()) {
    machine.run(&op);
    if (machine.failed())
      break;
    for (Value result : op.getResults()) {
      if (result.use_empty() || isa<BaseMemRefType>(result.getType()))
        continue;
      Tensor value = machine.toTensor(result.getType(), machine.get(result));
      for (Element &element : value.elements)
        if (!element.isExact())
          element = Element::number(value.type, 0);
      values.emplace_back(result, std::move(value));
    }
  }
  return values;
}

void replaceByArgument(Reduction &r) {
  for (auto &[result, value] : evaluateValues(r)) {
    if (isFree(result.getDefiningOp()) || !r.take())
      continue;
    result.replaceAllUsesWith(
        r.body().addArgument(result.getType(), result.getLoc()));
    r.testCase.inputSets.front().push_back(value);
  }
  r.updateSignature();
  r.sweep();
}

void replaceByConstant(Reduction &r) {
  for (auto &[result, value] : evaluateValues(r)) {
    OpBuilder builder(result.getDefiningOp());
    if (!isFree(result.getDefiningOp()) && r.take())
      result.replaceAllUsesWith(
          buildConstant(builder, result.getType(), value));
  }
  r.sweep();
}

} // namespace misfold
