//===- Targets.cpp - The table of targets ---------------------------------===//

#include "backends/Targets.h"
#include "backends/gpu/Toolkit.h"

namespace misfold {

static std::vector<TargetEntry> makeTable(DeviceKind kind) {
  return {
      {rewriteTarget(), 80},
      {cpuTarget(), 14},
      {gpuTarget(kind), 1, /*checksByDefault=*/false,
       toolkit().libdevice.empty() ? "libdevice" : ""},
      {ireeCpuTarget(), 1, /*checksByDefault=*/false},
      {ireeVmvxTarget(), 1, /*checksByDefault=*/false},
      {torchLinalgTarget(), 8, /*checksByDefault=*/false},
      {torchTosaTarget(), 8, /*checksByDefault=*/false},
      {tritonTarget(kind), 2, /*checksByDefault=*/false},
      {syntaxTarget(), 16, /*checksByDefault=*/false},
  };
}

ArrayRef<TargetEntry> allTargets(DeviceKind kind) {
  static const std::vector<TargetEntry> emulated =
                                            makeTable(DeviceKind::Emulated),
                                        cuda = makeTable(DeviceKind::Cuda);
  return kind == DeviceKind::Cuda ? cuda : emulated;
}

const TargetEntry *findTarget(StringRef name, DeviceKind kind) {
  for (const TargetEntry &entry : allTargets(kind))
    if (entry.target.name() == name)
      return &entry;
  return nullptr;
}

} // namespace misfold
