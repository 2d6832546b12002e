//===- Evaluator.cpp - The naive evaluator --------------------------------===//

#include "oracles/evaluator/Evaluator.h"

#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace misfold {

static Outcome evaluate(Machine machine, ModuleOp module, StringRef entry,
                        const Tensors &arguments) {
  auto function = module.lookupSymbol<func::FuncOp>(entry);
  if (!function || function.getNumArguments() != arguments.size())
    return {{},
            Failure{Verdict::Unsupported,
                    formatv("there is no func.func @{0} of {1} arguments",
                            entry, arguments.size())}};

  Data data;
  for (auto [type, value] : llvm::zip(function.getArgumentTypes(), arguments))
    data.push_back(toDatum(type, value));
  Tensors outputs;
  Data results = machine.call(function, data);
  for (auto [type, result] : llvm::zip(function.getResultTypes(), results))
    outputs.push_back(machine.toTensor(type, result));
  if (machine.failed())
    return {{}, machine.failure()};
  return {std::move(outputs)};
}

Outcome evaluateExpected(ModuleOp module, StringRef entry,
                         const Tensors &arguments, const Profile &profile) {
  return evaluate(Machine(profile), module, entry, arguments);
}

Outcome evaluateConcrete(ModuleOp module, StringRef entry,
                         const Tensors &arguments, ScalarObserver observer) {
  Machine machine(std::nullopt);
  machine.observer = observer;
  return evaluate(std::move(machine), module, entry, arguments);
}

} // namespace misfold
