//===- Evaluator.cpp - The reference interpreter for MLIR programs --------===//

#include "oracles/evaluator/Evaluator.h"

#include "ir/case/ForeignDialects.h"
#include "ir/case/Outside.h"
#include "oracles/evaluator/Boundary.h"
#include "oracles/evaluator/Kernel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace misfold {

/// Appends the final contents of each mutable global to `outputs`. Bounds mode
/// omits a global that `entry` returns, which is an output already, and a
/// global with no known element, which would check nothing.
static void addGlobals(Machine &machine, func::FuncOp entry, Tensors &outputs) {
  for (memref::GlobalOp global :
       observedGlobals(cast<ModuleOp>(entry->getParentOp()))) {
    Array contents = machine.copyOf(bufferOf(machine, global));
    std::vector<Element> &elements = contents.buffer->elements;
    if (machine.profile() &&
        (returnsGlobal(entry, global) ||
         llvm::none_of(elements, std::mem_fn(&Element::isKnown))))
      continue;
    outputs.push_back({contents.type, contents.sizes, std::move(elements),
                       (globalPrefix + global.getName()).str()});
  }
}

static Outcome evaluate(Machine machine, ModuleOp module, StringRef entry,
                        const Tensors &arguments) {
  Operation *symbol = module.lookupSymbol(entry);
  auto function = dyn_cast_if_present<func::FuncOp>(symbol);
  if (symbol && !function)
    return {
        {},
        Failure{Verdict::Unsupported,
                formatv("the evaluator cannot run a {0}", symbol->getName())}};
  if (!function || function.isExternal() ||
      function.getNumArguments() != arguments.size())
    return {
        {},
        Failure{
            Verdict::Unsupported,
            formatv("there is no func.func @{0} with a body and {1} arguments",
                    entry, arguments.size())}};

  if (isKernel(function))
    return launch(machine, function, arguments, gridOf(function));

  Data data = toArguments(machine, function.getArgumentTypes(), arguments);
  Tensors outputs;
  Data results = machine.call(function, data);
  for (auto [type, result] : llvm::zip(function.getResultTypes(), results))
    outputs.push_back(machine.toTensor(type, result));
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (machine.failed() || !isa<BaseMemRefType>(type))
      continue;
    const Array &array = *std::get<1>(data[i]);
    outputs.push_back(
        array.buffer->isFreed
            ? Tensor{array.type, array.sizes,
                     std::vector<Element>(numElements(array.sizes))}
            : machine.toTensor(type, data[i]));
    outputs.back().name = formatv("argument {0}", i);
  }
  addGlobals(machine, function, outputs);
  if (machine.failed())
    return {{}, machine.failure()};
  std::ranges::move(machine.events, std::back_inserter(outputs));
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

Outcome evaluateObserved(ModuleOp module, StringRef entry,
                         const Tensors &arguments, OpObserver observer) {
  Machine machine(std::nullopt);
  machine.opObserver = observer;
  return evaluate(std::move(machine), module, entry, arguments);
}

Outcome evaluateRows(ModuleOp module, StringRef entry, const Tensors &arguments,
                     const Profile &profile, const RowSample *sample,
                     OpObserver observer) {
  Machine machine(profile);
  machine.sample = sample;
  machine.opObserver = observer;
  return evaluate(std::move(machine), module, entry, arguments);
}

Outcome evaluateRewritten(ModuleOp original, ModuleOp rewritten,
                          StringRef entry, const Tensors &arguments,
                          bool marksOverflow) {
  for (auto function : rewritten.getOps<func::FuncOp>())
    if (function.isExternal() && !original.lookupSymbol(function.getName()))
      return {{},
              Failure{Verdict::Unsupported,
                      "the passes add a call to a library: @" +
                          function.getName().str()}};
  auto before = original.lookupSymbol<func::FuncOp>(entry);
  auto after = rewritten.lookupSymbol<func::FuncOp>(entry);
  Machine machine(std::nullopt);
  machine.original = original;
  machine.marksOverflow = marksOverflow;
  if (before && after && isKernel(before) && !after.isExternal() &&
      after.getNumArguments() == arguments.size() + gridArguments)
    return launch(machine, after, arguments, gridOf(before));
  return evaluate(std::move(machine), rewritten, entry, arguments);
}

} // namespace misfold
