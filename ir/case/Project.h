//===- Project.h - Other projects that are built on MLIR ------------------===//
//
// A project, such as IREE, has tools of its own that misfold runs if they are
// installed. Its folder in backends/ defines one Project, through which the
// commands, blame and lit tests know it. Only the meaning and the syntax of its
// ops are elsewhere: in the evaluator, and in ForeignDialects.h.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_PROJECT_H
#define MISFOLD_IR_CASE_PROJECT_H

#include "support/LLVM.h"

namespace misfold {

class Compiler;

/// A program that misfold needs for a project's targets.
struct ProjectTool {
  /// Its word in a RUN line: "iree-compile", or "%triton" for a script.
  llvm::StringLiteral name;
  /// For a project with no command line: the Python script that misfold ships
  /// in its place, and the module that the script imports.
  llvm::StringLiteral script = "", module = "";
};

struct Project {
  /// As `scripts/toolchain` and lit's `REQUIRES:` take it: "iree". The names of
  /// the project's targets and of its tuning settings start with it.
  llvm::StringLiteral name;
  /// How the names of its other targets start, if there are any.
  llvm::StringLiteral otherTargetPrefix = "";
  /// As its makers write it: "IREE".
  llvm::StringLiteral fullName;
  /// How the names of its ops and types start: "tt.", or "stream.tensor" where
  /// a user's own dialect might be called `stream` too.
  ArrayRef<llvm::StringLiteral> opPrefixes;
  /// The names of the other projects whose ops it takes as input.
  ArrayRef<llvm::StringLiteral> inputProjects;
  ArrayRef<ProjectTool> tools;
  /// The compiler that reads, prints and compiles its ops, if it has ops. The
  /// function returns null if the installed tools do not work.
  Compiler *(*compiler)() = nullptr;
  /// If users can pass flags of their own to that compiler, as `--NAME-flags`:
  /// a function that returns an error if the compiler rejects `flags`.
  Error (*checkFlags)(ArrayRef<std::string> flags) = nullptr;

  /// "iree-flags": that option, and its key in `misfold.toml`.
  std::string flagsName() const { return name.str() + "-flags"; }
};

void registerProject(const Project &project);
ArrayRef<const Project *> allProjects();

/// The project that has the op or type `name`, such as "tt.load"; or null.
const Project *projectOfOp(StringRef name);
/// The project of the first such op or type in the MLIR `text`; or null.
const Project *projectOfText(StringRef text);
/// The project of a target such as "iree-cpu", or of a tuning setting such as
/// "iree-opt-level"; or null.
const Project *projectOfTarget(StringRef name);

} // namespace misfold

#endif // MISFOLD_IR_CASE_PROJECT_H
