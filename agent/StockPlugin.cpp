//===- StockPlugin.cpp - Lets mlir-opt load the agent as a plugin ---------===//

#include "mlir/Tools/Plugins/PassPlugin.h"

// The agent registers itself when the library is loaded.
extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "misfold-agent", "1", [] {}};
}
