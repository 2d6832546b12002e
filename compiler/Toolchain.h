//===- Toolchain.h - Which compiler is under test -------------------------===//

#ifndef MISFOLD_COMPILER_TOOLCHAIN_H
#define MISFOLD_COMPILER_TOOLCHAIN_H

#include "ir/MLIR.h"

namespace misfold {

/// With no field set, it is the linked MLIR, and the stock tools are those that
/// came with it.
struct Toolchain {
  /// `--toolchain`: its `bin` has the tools that run all passes and the code.
  std::string root;
  /// `--opt-tool`: runs the recipes, and leaves the lowering to the others.
  std::string optTool;
  /// `--load-pass-plugin`: for whatever runs the recipes.
  std::vector<std::string> plugins;
  /// `--iree-flags`: for `iree-compile`, after those of a case's tuning.
  std::vector<std::string> ireeFlags;

  bool isExternal() const { return !root.empty() || !optTool.empty(); }

  /// The same arrangement of tools, with stock MLIR's in place of the user's
  /// and with no plugin.
  Toolchain stock() const;
  /// Whether it runs no code but stock MLIR's.
  bool isStock() const;

  /// With each path made absolute. An error names what is missing.
  Expected<Toolchain> resolve() const;

  std::string opt() const;
  /// The tool that runs the recipes.
  std::string recipeTool() const { return optTool.empty() ? opt() : optTool; }
  /// `mlir-runner`, which until MLIR 19 was `mlir-cpu-runner`.
  std::string runner() const;
  std::string runnerUtils() const;
  static std::string fileCheck();

  /// The flags that select it, quoted for a shell; empty for the linked MLIR.
  std::string flags() const;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOLCHAIN_H
