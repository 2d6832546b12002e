//===- PassList.h - The passes that an opt tool lists ---------------------===//

#ifndef MISFOLD_COMPILER_TOOL_PASSLIST_H
#define MISFOLD_COMPILER_TOOL_PASSLIST_H

#include "support/process/Subprocess.h"

#include "llvm/ADT/StringSet.h"

namespace misfold {

/// The passes and pipelines that stock `mlir-opt --help` lists. The pass
/// registry of this process will not do, since it includes the passes of
/// plugins. The first call runs `mlir-opt`.
const llvm::StringSet<> &stockPasses();

/// The passes that `tool --list-passes` prints and stock MLIR lacks.
std::vector<std::string> listUsersPasses(Command tool);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_PASSLIST_H
