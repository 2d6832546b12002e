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

bool isStockDialect(llvm::StringRef name) {
  return bool(stockRegistry().getDialectAllocator(name));
}

void prepareContext(MLIRContext &context) {
  for (StringRef dialect : commonDialects)
    context.getOrLoadDialect(dialect);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](Diagnostic &) {});
}

} // namespace misfold
