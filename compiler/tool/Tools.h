//===- Tools.h - Finding and running other projects' tools ----------------===//
//
// A program is looked for on PATH, and then where `scripts/toolchain` puts it.
// Triton and tree-sitter have no command line, and are reached by the scripts
// in drivers/: with the Python that `scripts/toolchain` sets up, or else that
// on PATH.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_TOOL_TOOLS_H
#define MISFOLD_COMPILER_TOOL_TOOLS_H

#include "compiler/Project.h"
#include "support/process/Subprocess.h"

namespace misfold {

class OptTool;

/// The words for the Python drivers in a RUN line.
inline constexpr llvm::StringLiteral tritonDriver = "%triton",
                                     syntaxDriver = "%syntax";

/// How to start "iree-compile", say, or a driver. Empty if it is not installed,
/// or is no project's.
Command findTool(StringRef name);

/// The names that findTool() knows for `project`.
SmallVector<StringRef> toolsOf(Project project);

/// The error names what is missing, and the command that installs it.
Error requireInstalled(Project project);

/// Whether the project's tools are the release that `scripts/toolchain` has
/// installed, and not a build of the user's.
bool isStock(Project project);

/// "IREE 3.14.0"
std::string titleOf(Project project);

/// Runs an installed tool. A failure to start it ends this process.
ProgramResult runTool(const Command &command, StringRef input,
                      const RunOptions &options);

/// "iree-opt" or "torch-mlir-opt"; empty for another project.
StringRef optToolNameOf(Project project);
/// That tool; null if there is none, or it is missing.
OptTool *optToolOf(Project project);

/// A user's `text` as the linked MLIR may read it, with its locations. An error
/// starts with a line and a column.
Expected<std::string> inGenericForm(Project project, StringRef text);

/// Text of the linked MLIR as the project prints it; or else as it is.
std::string inOwnSyntax(Project project, StringRef text);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_TOOLS_H
