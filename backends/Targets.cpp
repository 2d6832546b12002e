//===- Targets.cpp - The table of targets ---------------------------------===//

#include "backends/Targets.h"

namespace misfold {

ArrayRef<TargetEntry> allTargets() {
  static const TargetEntry targets[] = {
      {rewriteTarget(), 5},
      {cpuTarget(), 1},
  };
  return targets;
}

const TargetEntry *findTarget(StringRef name) {
  for (const TargetEntry &entry : allTargets())
    if (entry.target.name() == name)
      return &entry;
  return nullptr;
}

} // namespace misfold
