//===- Toolchain.cpp - The flags that pick the compiler under test --------===//

#include "compiler/Toolchain.h"

#include "support/process/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;

namespace misfold {

static std::string absolute(StringRef path) {
  llvm::SmallString<128> whole(path);
  if (fs::make_absolute(whole))
    return path.str();
  llvm::sys::path::remove_dots(whole);
  return whole.str().str();
}

/// The flags that each name a file.
static constexpr struct {
  llvm::StringLiteral flag;
  std::vector<std::string> Toolchain::*paths;
  bool isPlugin;
} fileFlags[] = {{"--load-dialect-plugin", &Toolchain::dialectPlugins, true},
                 {"--load-pass-plugin", &Toolchain::plugins, true},
                 {"--definitions", &Toolchain::definitions, false}};

Command Toolchain::pluginFlags() const {
  Command words;
  for (auto [flag, paths, isPlugin] : fileFlags)
    if (isPlugin)
      for (const std::string &path : this->*paths)
        words.push_back(flag.str() + "=" + path);
  return words;
}

Expected<Toolchain> Toolchain::resolve() const {
  Toolchain resolved = *this;
  if (!root.empty()) {
    resolved.root = absolute(root);
    if (!fs::can_execute(resolved.opt()))
      return makeError("--toolchain: there is no " + resolved.opt());
  }
  if (!optTool.empty()) {
    auto found = llvm::sys::findProgramByName(optTool);
    if (!found || !fs::can_execute(*found))
      return makeError("--opt-tool: cannot find the program " + optTool);
    resolved.optTool = absolute(*found);
  }
  if (!baseline.empty())
    resolved.baseline = absolute(baseline);
  for (auto [flag, paths, isPlugin] : fileFlags)
    for (std::string &path : resolved.*paths) {
      if (!fs::is_regular_file(path))
        return makeError(flag + ": there is no file " + path);
      path = absolute(path);
    }
  return resolved;
}

/// Replaces `file`, a tool or a plugin, by the same file of the build in the
/// folder `build`. Keeping `file` would compare the build with itself.
static Error replaceByCounterpart(std::string &file, const std::string &build) {
  namespace path = llvm::sys::path;
  std::string name = path::filename(file).str();
  std::vector<std::string> places = {name, "bin/" + name, "lib/" + name};
  for (StringRef folder = path::parent_path(file); !folder.empty();
       folder = path::parent_path(folder))
    places.push_back(file.substr(folder.size()));
  for (const std::string &place : places)
    if (std::string found = build + "/" + StringRef(place).ltrim('/').str();
        fs::is_regular_file(found)) {
      file = found;
      return Error::success();
    }
  return makeError(
      formatv("{0} has no {1}, nor has its bin or lib", build, name));
}

Expected<Toolchain> Toolchain::withBuild(const std::string &path) const {
  if (!fs::exists(path))
    return makeError("there is no " + path);
  Toolchain other = *this;
  other.baseline.clear();
  SmallVector<std::string *> files;
  if (!optTool.empty() && !isForTestPasses)
    files.push_back(&other.optTool);
  for (auto *list : {&other.plugins, &other.dialectPlugins})
    llvm::append_range(files, llvm::make_pointer_range(*list));

  auto from = [&](const std::string &folder) -> Expected<Toolchain> {
    for (std::string *file : files)
      if (Error error = replaceByCounterpart(*file, folder))
        return error;
    return other;
  };
  if (fs::is_directory(path)) {
    if (files.empty() || (!root.empty() && fs::exists(path + "/bin/mlir-opt")))
      other.root = path;
    return from(path);
  }
  llvm::erase(files, &other.optTool);
  if (!StringRef(path).ends_with(".so")) {
    if (!fs::can_execute(path))
      return makeError(path + " is no program, plugin or folder");
    other.optTool = absolute(path);
    other.isForTestPasses = false;
    StringRef folder = llvm::sys::path::parent_path(other.optTool);
    folder.consume_back("/bin");
    return from(folder.str());
  }
  if (files.empty() || !llvm::all_equal(llvm::make_pointee_range(files)))
    return makeError(path + " is a plugin, but the compiler under test has " +
                     (files.empty() ? "none" : "several; give their folder"));
  for (std::string *file : files)
    *file = path;
  return other;
}

Toolchain Toolchain::stock() const {
  using llvm::sys::path::parent_path;
  return {.root = root.empty()
                      ? ""
                      : parent_path(parent_path(MISFOLD_MLIR_OPT)).str(),
          .optTool =
              optTool.empty() && dialectPlugins.empty() ? "" : MISFOLD_MLIR_OPT,
          .projectFlags = projectFlags};
}

Command Toolchain::flagsFor(StringRef project) const {
  auto found = projectFlags.find(std::string_view(project));
  return found == projectFlags.end() ? Command() : found->second;
}

std::string Toolchain::opt() const {
  return root.empty() ? MISFOLD_MLIR_OPT : root + "/bin/mlir-opt";
}

std::string Toolchain::runner() const {
  if (root.empty())
    return MISFOLD_MLIR_RUNNER;
  std::string old = root + "/bin/mlir-cpu-runner";
  std::string current = root + "/bin/mlir-runner";
  return fs::exists(old) && !fs::exists(current) ? old : current;
}

std::string Toolchain::runnerUtils() const {
  // Some packages have it only with its version: libmlir_c_runner_utils.so.21.1
  std::error_code code;
  for (fs::directory_iterator entry(root + "/lib", code), end;
       !root.empty() && !code && entry != end; entry.increment(code))
    if (llvm::sys::path::filename(entry->path())
            .starts_with("libmlir_c_runner_utils.so"))
      return entry->path();
  return MISFOLD_RUNNER_UTILS;
}

std::string Toolchain::fileCheck() { return MISFOLD_FILECHECK; }

std::string Toolchain::flags() const {
  Command words;
  if (!root.empty())
    words.push_back("--toolchain=" + root);
  if (!optTool.empty())
    words.push_back("--opt-tool=" + optTool);
  llvm::append_range(words, pluginFlags());
  if (!referencePasses.empty())
    words.push_back("--reference-passes=" + referencePasses);
  for (const std::string &path : definitions)
    words.push_back("--definitions=" + path);
  for (const auto &[project, own] : projectFlags)
    if (!own.empty())
      words.push_back("--" + project + "-flags=" + shellCommand(own));
  return shellCommand(words);
}

} // namespace misfold
