//===- Sources.cpp - The user's source files, as git knows them -----------===//

#include "campaign/gate/Sources.h"

#include "support/process/Git.h"

namespace misfold {

Expected<std::vector<std::string>> filesChangedSince(StringRef revision) {
  std::string commit, root, names;
  if (Error error = resolveCommit(revision).moveInto(commit))
    return error;
  if (Error error = llvm::joinErrors(
          runGit({"rev-parse", "--show-toplevel"}).moveInto(root),
          runGit({"diff", "--name-only", "--no-relative", "-z", commit, "--"})
              .moveInto(names)))
    return error;
  std::vector<std::string> paths;
  for (StringRef name : llvm::split(names, '\0'))
    if (!name.empty() && !name.ends_with(".md"))
      paths.push_back(root + "/" + name.str());
  return paths;
}

/// The first line of C++ or TableGen in the repository that `search` matches.
static std::optional<SourceLine> grepSources(const Command &search) {
  Command command = {"grep",        "--null",     "--line-number",
                     "--no-column", "--no-color", "--full-name"};
  llvm::append_range(command, search);
  llvm::append_range(command,
                     Command{"--", ":/*.cpp", ":/*.cc", ":/*.h", ":/*.td"});
  std::string output = llvm::expectedToOptional(runGit(command)).value_or("");
  auto [file, rest] = StringRef(output).split('\0');
  int line = 0;
  if (rest.consumeInteger(10, line))
    return std::nullopt;
  return SourceLine{file.str(), line};
}

static std::optional<int> firstChangedLine(const std::string &file,
                                           StringRef since) {
  std::optional<std::string> commit =
      llvm::expectedToOptional(resolveCommit(since));
  if (!commit)
    return std::nullopt;
  std::string diff =
      llvm::expectedToOptional(
          runGit({"diff", "--unified=0", "--no-color", "--no-ext-diff", *commit,
                  "--", ":(top,literal)" + file}))
          .value_or("");
  // A hunk starts with "@@ -10,2 +12,3 @@".
  StringRef place = StringRef(diff).split("\n@@ ").second.split('+').second;
  int line = 0;
  return place.consumeInteger(10, line) ? std::nullopt
                                        : std::optional(std::max(line, 1));
}

std::optional<SourceLine> findSourceOf(const Culprit &culprit,
                                       StringRef since) {
  StringRef name = StringRef(culprit.pattern).split('<').first;
  name = name.substr(name.find_last_of(':') + 1);
  if (!name.empty() && name != foldRewrite &&
      llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    if (std::optional<SourceLine> line = grepSources(
            {"-E", "-w", "-e", "(struct|class|def) +" + name.str()}))
      return line;
  std::optional<SourceLine> source =
      grepSources({"-F", "-e", '"' + culprit.pass + '"'});
  if (source && !since.empty())
    source->line = firstChangedLine(source->file, since).value_or(source->line);
  return source;
}

} // namespace misfold
