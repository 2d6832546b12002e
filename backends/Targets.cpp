//===- Targets.cpp - The table of targets ---------------------------------===//

#include "backends/Targets.h"

namespace misfold {

#define BACKEND(name) std::vector<TargetEntry> name##Targets(DeviceKind kind);
#include "backends/Backends.def"

static std::vector<TargetEntry> makeTable(DeviceKind kind) {
  std::vector<TargetEntry> table;
#define BACKEND(name)                                                          \
  llvm::copy(name##Targets(kind), std::back_inserter(table));
#include "backends/Backends.def"
  return table;
}

void registerBackends() {
  for (const TargetEntry &entry : allTargets())
    if (const Project *project = entry.target.project())
      registerProject(*project);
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
