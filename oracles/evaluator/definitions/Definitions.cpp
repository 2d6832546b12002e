//===- Definitions.cpp - Ops that are defined in terms of other ops -------===//

#include "oracles/evaluator/definitions/Definitions.h"

#include "oracles/evaluator/definitions/Definer.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

const DefinitionTable &DefinitionTable::get() {
  static const DefinitionTable table = [] {
    DefinitionTable all;
    for (auto add :
         {addIreeDefinitions, addStablehloElementwise, addStablehloIndexing,
          addStablehloLayouts, addStablehloProducts, addStablehloReductions,
          addTorchElementwise, addTorchIndexing, addTorchLayers})
      add(all);
    return all;
  }();
  return table;
}

std::vector<StringRef> definedOps() {
  auto names = DefinitionTable::get().rules.keys();
  return {names.begin(), names.end()};
}

bool isDefinedOp(Operation *op) {
  return DefinitionTable::get().rules.contains(op->getName().getStringRef());
}

Definition define(Operation *op) {
  op->getContext()
      ->loadDialect<arith::ArithDialect, complex::ComplexDialect,
                    func::FuncDialect, linalg::LinalgDialect, math::MathDialect,
                    scf::SCFDialect, tensor::TensorDialect>();
  op->getContext()->allowUnregisteredDialects();
  try {
    Definer definer(op);
    return definer.finish(
        DefinitionTable::get().rules.at(op->getName().getStringRef())(definer));
  } catch (const Refusal &refusal) {
    return {.failure = Failure{refusal.verdict, refusal.what()}};
  }
}

} // namespace misfold
