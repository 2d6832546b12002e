//===- Registry.cpp - The dialects and passes of the linked MLIR ----------===//

#include "compiler/linked/Registry.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

using namespace mlir;

namespace misfold {

const DialectRegistry &stockRegistry() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerAllDialects(all);
    registerAllExtensions(all);
    registerAllGPUToLLVMIRTranslations(all);
    registerAllPasses();
    return all;
  }();
  return registry;
}

void prepareContext(MLIRContext &context) {
  // `canonicalize` uses the patterns of all loaded dialects. Loading them now
  // keeps its effect on a case independent of the cases before.
  for (StringRef dialect :
       {"affine", "arith", "bufferization", "cf", "func", "index", "linalg",
        "math", "memref", "scf", "tensor", "tosa", "ub", "vector"})
    context.getOrLoadDialect(dialect);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](Diagnostic &) {});
}

} // namespace misfold
