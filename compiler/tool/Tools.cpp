//===- Tools.cpp - Finding and running other projects' tools --------------===//

#include "compiler/tool/Tools.h"

#include "compiler/tool/OptTool.h"
#include "compiler/tool/ToolFailure.h"
#include "support/io/Files.h"
#include "support/io/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace misfold {

namespace {
struct Tool {
  Project project;
  llvm::StringLiteral name;
  /// For a driver: its script, and the module that it needs.
  llvm::StringLiteral script = "", module = "";
};
} // namespace

static constexpr Tool tools[] = {
    {Project::Iree, "iree-compile"},
    {Project::Iree, "iree-opt"},
    {Project::Iree, "iree-run-module"},
    {Project::Torch, "torch-mlir-opt"},
    {Project::Triton, tritonDriver, "backends/triton/compile_ttir.py",
     "triton"},
    {Project::Syntax, syntaxDriver, "backends/syntax/parse_mlir.py",
     "tree_sitter_mlir"},
};

static std::string homeOf(Project project) {
  return toolchainFolder(nameOf(project));
}

/// The version in `homeOf(project)`; empty unless that is complete.
static std::string installedVersion(Project project) {
  auto text =
      llvm::expectedToOptional(readFile(homeOf(project) + "/.installed"));
  return StringRef(text.value_or("")).trim().str();
}

static Command search(const Tool &tool) {
  std::string home = homeOf(tool.project);
  bool isInstalled = !installedVersion(tool.project).empty();
  if (tool.script.empty()) {
    if (auto found = llvm::sys::findProgramByName(tool.name))
      return {*found};
    std::string own = home + "/tools/" + tool.name.str();
    return isInstalled && llvm::sys::fs::can_execute(own) ? Command{own}
                                                          : Command();
  }
  std::string script = shippedPath(tool.script);
  if (isInstalled)
    return {home + "/bin/python3", script};
  // With -c, Python would also look in the current folder.
  auto result = llvm::expectedToOptional(
      runProgram({"python3", script, "--version"}, "", {}));
  return result && result->status == 0 ? Command{"python3", script} : Command();
}

Command findTool(StringRef name) {
  static llvm::StringMap<Command> found;
  const Tool *tool = std::ranges::find(tools, name, &Tool::name);
  if (tool == std::end(tools))
    return {};
  if (!found.contains(name))
    found[name] = search(*tool);
  return found[name];
}

SmallVector<StringRef> toolsOf(Project project) {
  SmallVector<StringRef> names;
  for (const Tool &tool : tools)
    if (tool.project == project)
      names.push_back(tool.name);
  return names;
}

Error requireInstalled(Project project) {
  for (const Tool &tool : tools)
    if (tool.project == project && findTool(tool.name).empty())
      return makeError(formatv(
          "{0} is needed, but there is no {1}; run {2}", fullNameOf(project),
          tool.script.empty() ? tool.name.str()
                              : "Python module " + tool.module.str(),
          toolchainCommand(nameOf(project))));
  return Error::success();
}

bool isStock(Project project) {
  Command first =
      findTool(std::ranges::find(tools, project, &Tool::project)->name);
  return !first.empty() && first.front().starts_with(homeOf(project));
}

std::string titleOf(Project project) {
  return fullNameOf(project).str() + " " +
         (isStock(project) ? installedVersion(project) : "from PATH");
}

ProgramResult runTool(const Command &command, StringRef input,
                      const RunOptions &options) {
  Command whole = findTool(command.front());
  if (whole.empty())
    whole = {command.front()};
  llvm::append_range(whole, llvm::drop_begin(command));
  Expected<ProgramResult> result = runProgram(whole, input, options);
  if (!result)
    llvm::reportFatalUsageError(result.takeError());
  return std::move(*result);
}

StringRef optToolNameOf(Project project) {
  for (const Tool &tool : tools)
    if (tool.project == project && tool.name.ends_with("-opt"))
      return tool.name;
  return "";
}

OptTool *optToolOf(Project project) {
  static std::map<Project, std::unique_ptr<OptTool>> probed;
  if (!probed.contains(project)) {
    Command command = findTool(optToolNameOf(project));
    std::unique_ptr<OptTool> &tool = probed[project];
    if (!command.empty())
      llvm::consumeError(OptTool::probe(command.front(), {}).moveInto(tool));
  }
  return probed[project].get();
}

Expected<std::string> inGenericForm(Project project, StringRef text) {
  if (const OptTool *tool = optToolOf(project))
    return tool->translate(text, /*isGeneric=*/true);
  if (project != Project::Triton)
    return makeError("1:1: the opt tool of " + titleOf(project) +
                     " does not act as mlir-opt does");
  ProgramResult result =
      runTool({tritonDriver.str(), "--print=generic"}, text, {});
  if (result.status == 0)
    return result.output;
  // loc("/dev/stdin":3:12): error: ...   or   /dev/stdin:3:12: error: ...
  StringRef place =
      StringRef(result.errors)
          .split("stdin")
          .second.ltrim("\":")
          .take_while([](char c) { return llvm::isDigit(c) || c == ':'; })
          .rtrim(':');
  return makeError((place.empty() ? "1:1" : place) + ": " +
                   (failureOf(result) ? "Triton " + failureOf(result)->reason
                                      : result.complaint()));
}

/// `text` without the `module { ... }` around it, if that says nothing.
static std::string unwrapped(StringRef text) {
  StringRef body = text.trim();
  if (!body.consume_front("module {\n") || !body.consume_back("\n}"))
    return text.trim().str() + "\n";
  std::string result;
  for (StringRef line : llvm::split(body, '\n'))
    result += line.drop_front(line.starts_with("  ") ? 2 : 0).str() + "\n";
  return result;
}

std::string inOwnSyntax(Project project, StringRef text) {
  std::optional<std::string> own;
  if (const OptTool *tool = optToolOf(project)) {
    own = tool->reprint(text);
  } else if (project == Project::Triton) {
    ProgramResult result =
        runTool({tritonDriver.str(), "--print=custom"}, text, {});
    if (result.status == 0)
      own = result.output;
  }
  return own ? unwrapped(*own) : text.str();
}

} // namespace misfold
