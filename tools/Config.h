//===- Config.h - misfold.toml --------------------------------------------===//

#ifndef MISFOLD_TOOLS_CONFIG_H
#define MISFOLD_TOOLS_CONFIG_H

#include "ir/MLIR.h"

#include <CLI/CLI.hpp>

namespace misfold {

inline constexpr const char *defaultConfig = "misfold.toml";

/// Gives the flags of `command`, which has been parsed, the values that the
/// file at `path` has for them, unless they were on the command line. The keys
/// are the flags of `nightly`, a spare parser on which each value is tried. An
/// error has the line.
Error applyConfig(StringRef path, CLI::App &nightly, CLI::App &command);

} // namespace misfold

#endif // MISFOLD_TOOLS_CONFIG_H
