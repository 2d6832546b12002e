//===- FindFiles.cpp - Finding a project's lit tests and opt tool ---------===//

#include "campaign/init/FindFiles.h"

#include "support/io/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace fs = llvm::sys::fs;

/// Calls `visit` with `root` and each path under it, and goes into a folder if
/// that returns true. Hidden entries and copies of other projects are skipped.
static void walkProject(const std::string &root,
                        function_ref<bool(const std::string &)> visit) {
  if (!visit(root))
    return;
  std::error_code code;
  for (fs::recursive_directory_iterator entry(root, code,
                                              /*follow_symlinks=*/false),
       end;
       entry != end; entry.increment(code)) {
    StringRef name = llvm::sys::path::filename(entry->path());
    if (name.starts_with(".") ||
        llvm::is_contained({"third_party", "third-party", "thirdparty",
                            "external", "externals", "llvm-project", "_deps",
                            "CMakeFiles"},
                           name) ||
        !visit(entry->path()))
      entry.no_push();
  }
}

static Error requireBuildFolder(StringRef build) {
  return fs::is_directory(build)
             ? Error::success()
             : makeError("there is no folder " + build +
                         "; give the project's build folder: misfold init DIR");
}

Expected<std::vector<std::string>> findLitSuites(StringRef build) {
  if (Error error = requireBuildFolder(build))
    return error;
  std::string cache =
      llvm::expectedToOptional(readFile(build.str() + "/CMakeCache.txt"))
          .value_or("");
  std::string sources = StringRef(cache)
                            .split("\nCMAKE_HOME_DIRECTORY:INTERNAL=")
                            .second.split('\n')
                            .first.str();
  // A project that is built as a part of LLVM has LLVM's folder there.
  if (!fs::is_directory(sources) || sources.ends_with("/llvm"))
    sources = ".";

  std::vector<std::string> suites;
  walkProject(sources, [&](const std::string &folder) {
    if (folder != sources && (fs::exists(folder + "/CMakeCache.txt") ||
                              fs::equivalent(folder, build)))
      return false;
    if (!fs::exists(folder + "/lit.cfg.py") && !fs::exists(folder + "/lit.cfg"))
      return true;
    // The tests that misfold has written would only repeat their findings.
    if (auto programs = llvm::expectedToOptional(findPrograms(folder));
        programs && !programs->empty() && !folder.ends_with("/regressions"))
      suites.push_back(folder);
    return false;
  });
  if (suites.empty())
    return makeError("there are no lit tests of .mlir files under " + sources +
                     "; name their folder with --corpus");
  llvm::sort(suites);
  return suites;
}

Expected<std::string> findOptTool(StringRef build,
                                  ArrayRef<std::string> suites) {
  if (Error error = requireBuildFolder(build))
    return error;
  llvm::StringMap<int> mentions;
  for (const std::string &suite : suites) {
    Expected<std::vector<std::string>> paths = findPrograms(suite);
    if (!paths)
      return paths.takeError();
    for (const std::string &path : *paths) {
      std::string text = llvm::expectedToOptional(readFile(path)).value_or("");
      SmallVector<StringRef> words;
      llvm::SplitString(StringRef(text).split("RUN:").second.split('\n').first,
                        words, " \t\r|%{}/");
      for (StringRef word : words)
        ++mentions[word];
    }
  }

  // The most mentions win, and then the shortest path.
  std::vector<std::tuple<int, size_t, std::string>> tools;
  walkProject(build.str(), [&](const std::string &path) {
    StringRef name = llvm::sys::path::filename(path);
    if (name.ends_with("opt") && name != "opt" && fs::can_execute(path))
      tools.emplace_back(-mentions.lookup(name), path.size(), path);
    return true;
  });
  llvm::sort(tools);
  if (tools.empty() || (tools.size() > 1 && std::get<0>(tools.front()) == 0))
    return makeError(
        "there is no program in " + build +
        " that the tests run as their opt tool; build the project, "
        "or name the tool with --opt-tool");
  return std::get<2>(tools.front());
}

} // namespace misfold
