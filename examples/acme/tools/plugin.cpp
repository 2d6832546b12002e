// The same dialect and passes, for --load-dialect-plugin and
// --load-pass-plugin.
#include "acme/Acme.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "acme", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<acme::AcmeDialect>();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "acme", "1", acme::registerPasses};
}
