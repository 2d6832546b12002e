//===- Config.h - Reads flags from misfold.toml ---------------------------===//

#ifndef MISFOLD_TOOLS_CONFIG_H
#define MISFOLD_TOOLS_CONFIG_H

#include "ir/MLIR.h"

#include <CLI/CLI.hpp>

namespace misfold {

inline constexpr const char *defaultConfig = "misfold.toml";

/// Sets the flags of the parsed `command` from the TOML file at `path`, except
/// those given on the command line. Each key is named after a flag of `misfold
/// nightly`. Every value is first tried on `nightly`, a spare parser, so that a
/// mistake is caught even in a key that `command` does not use. An error names
/// the line.
Error applyConfig(StringRef path, CLI::App &nightly, CLI::App &command);

} // namespace misfold

#endif // MISFOLD_TOOLS_CONFIG_H
