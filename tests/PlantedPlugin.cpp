//===- PlantedPlugin.cpp - The planted faults as a pass plugin ------------===//

#include "tests/PlantedPasses.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Planted", "1",
          misfold::registerPlantedPasses};
}
