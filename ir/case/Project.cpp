//===- Project.cpp - Other projects that are built on MLIR ----------------===//

#include "ir/case/Project.h"

namespace misfold {

static std::vector<const Project *> &registeredProjects() {
  static std::vector<const Project *> projects;
  return projects;
}

void registerProject(const Project &project) {
  if (!llvm::is_contained(registeredProjects(), &project))
    registeredProjects().push_back(&project);
}

ArrayRef<const Project *> allProjects() { return registeredProjects(); }

const Project *projectOfOp(StringRef name) {
  for (const Project *project : allProjects())
    for (StringRef prefix : project->opPrefixes)
      if (name.starts_with(prefix))
        return project;
  return nullptr;
}

const Project *projectOfText(StringRef text) {
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.split("//").first;
    for (size_t dot = line.find('.'); dot != StringRef::npos;
         dot = line.find('.', dot + 1)) {
      size_t start = dot;
      while (start > 0 && isInName(line[start - 1]))
        --start;
      // Skip a @symbol, a %value, an #attribute, or the tail of a longer name.
      if (start > 0 && !StringRef(" \t\"!").contains(line[start - 1]))
        continue;
      if (const Project *project = projectOfOp(line.substr(start));
          project && dot + 1 < line.size() && llvm::isLower(line[dot + 1]))
        return project;
    }
  }
  return nullptr;
}

const Project *projectOfTarget(StringRef name) {
  for (const Project *project : allProjects())
    if (StringRef prefix = name.split('-').first;
        !prefix.empty() &&
        (prefix == project->name || prefix == project->otherTargetPrefix))
      return project;
  return nullptr;
}

} // namespace misfold
