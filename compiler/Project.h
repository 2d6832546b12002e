//===- Project.h - The compilers that are built on MLIR -------------------===//

#ifndef MISFOLD_COMPILER_PROJECT_H
#define MISFOLD_COMPILER_PROJECT_H

#include "ir/MLIR.h"

namespace misfold {

/// A project with tools of its own, which misfold can do without.
enum class Project : uint8_t { Iree, Torch, Triton, Syntax };

inline constexpr Project allProjects[] = {Project::Iree, Project::Torch,
                                          Project::Triton, Project::Syntax};

/// As `scripts/toolchain` takes it: "iree".
StringRef nameOf(Project project);
/// As its makers write it: "IREE".
StringRef fullNameOf(Project project);

std::optional<Project> projectOfDialect(StringRef dialect);
/// The project of the first such dialect that MLIR's `text` uses.
std::optional<Project> projectOfText(StringRef text);
/// That of a target such as "iree-cpu".
std::optional<Project> projectOfTarget(StringRef target);

} // namespace misfold

#endif // MISFOLD_COMPILER_PROJECT_H
