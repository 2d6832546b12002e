#include "acme/Acme.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  registry.insert<acme::AcmeDialect>();
  acme::registerPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "acme optimizer\n", registry));
}
