//===- Toolchain.h - The flags that pick the compiler under test ----------===//

#ifndef MISFOLD_COMPILER_TOOLCHAIN_H
#define MISFOLD_COMPILER_TOOLCHAIN_H

#include "support/process/Subprocess.h"

#include <map>

namespace misfold {

/// With no field set, the compiler under test is the linked MLIR, and lit tests
/// use the stock tools that were installed with it.
struct Toolchain {
  /// `--toolchain`: a folder whose `bin` has the `mlir-opt` that runs all
  /// passes, and the `mlir-runner` that compiles and runs the result.
  std::string root;
  /// `--opt-tool`: a tool that runs recipes, but not the targets' lowerings.
  std::string optTool;
  /// `optTool` is the stock `mlir-opt`, which misfold has chosen for its test
  /// passes. It is given the agent, which spares a process for each run.
  bool isForTestPasses = false;
  /// `--load-pass-plugin`: loaded into whichever compiler runs recipes.
  std::vector<std::string> plugins;
  /// `--load-dialect-plugin`: the same. Only a tool can load these, so without
  /// another tool the stock `mlir-opt` runs recipes.
  std::vector<std::string> dialectPlugins;
  /// `--reference-passes` and `--definitions`: the meaning of the ops that the
  /// evaluator does not know.
  std::string referencePasses;
  std::vector<std::string> definitions;
  /// `--baseline`: an earlier build of the compiler, as withBuild() takes it.
  std::string baseline;
  /// `--iree-flags` and the like, by Project::name: the user's own flags for
  /// that project's compiler.
  std::map<std::string, Command, std::less<>> projectFlags;

  /// Whether a tool runs recipes, and not the linked MLIR.
  bool usesTool() const {
    return !root.empty() || !optTool.empty() || !dialectPlugins.empty();
  }

  /// The flags that make an `opt` tool load all the plugins.
  Command pluginFlags() const;
  Command flagsFor(StringRef project) const;

  /// The same flags, with stock MLIR's tools in place of the user's and with no
  /// plugins, reference passes or definitions.
  Toolchain stock() const;
  /// The same flags for another build of the compiler under test. `path` is
  /// that build's tool, plugin or toolchain, or a folder that has it.
  Expected<Toolchain> withBuild(const std::string &path) const;
  /// The same flags with absolute paths. An error names a file that is missing.
  Expected<Toolchain> resolve() const;

  /// The path of the `mlir-opt` that runs lowerings.
  std::string opt() const;
  /// The path of the tool that runs recipes.
  std::string recipeTool() const { return optTool.empty() ? opt() : optTool; }
  /// The path of `mlir-runner`, which until MLIR 19 was `mlir-cpu-runner`.
  std::string runner() const;
  /// The path of the runner's library, `libmlir_c_runner_utils.so`.
  std::string runnerUtils() const;
  static std::string fileCheck();

  /// The flags as a command line, quoted for a shell. Empty if none is set.
  /// `--baseline` is left out, since it changes from night to night.
  std::string flags() const;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOLCHAIN_H
