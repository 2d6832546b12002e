//===- Project.cpp - The compilers that are built on MLIR -----------------===//

#include "compiler/Project.h"

namespace misfold {

/// Indexed by Project.
static constexpr struct {
  llvm::StringLiteral name, fullName;
} names[] = {{"iree", "IREE"},
             {"torch", "torch-mlir"},
             {"triton", "Triton"},
             {"syntax", "tree-sitter-mlir"}};

StringRef nameOf(Project project) { return names[size_t(project)].name; }

StringRef fullNameOf(Project project) {
  return names[size_t(project)].fullName;
}

std::optional<Project> projectOfDialect(StringRef dialect) {
  if (dialect.starts_with("iree_") ||
      llvm::is_contained({"check", "flow", "hal", "stream", "util"}, dialect))
    return Project::Iree;
  if (llvm::is_contained({"torch", "torch_c", "tm_tensor"}, dialect))
    return Project::Torch;
  if (llvm::is_contained({"tt", "ttg", "ttng"}, dialect))
    return Project::Triton;
  return std::nullopt;
}

std::optional<Project> projectOfText(StringRef text) {
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.split("//").first;
    for (size_t dot = line.find('.'); dot != StringRef::npos;
         dot = line.find('.', dot + 1)) {
      size_t start = dot;
      while (start > 0 && isInName(line[start - 1]))
        --start;
      // Not a symbol, a value, an attribute, or the middle of a longer name.
      if (start > 0 && !StringRef(" \t\"!").contains(line[start - 1]))
        continue;
      if (auto project = projectOfDialect(line.slice(start, dot));
          project && dot + 1 < line.size() && llvm::isLower(line[dot + 1]))
        return project;
    }
  }
  return std::nullopt;
}

std::optional<Project> projectOfTarget(StringRef target) {
  for (Project project : allProjects)
    if (target.split('-').first == nameOf(project))
      return project;
  return std::nullopt;
}

} // namespace misfold
