//===- CorpusFlags.cpp - Records the flags that made a corpus -------------===//

#include "campaign/fuzz/feedback/CorpusFlags.h"

#include "support/io/Files.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace misfold {

static std::string pathFor(StringRef folder) { return folder.str() + ".flags"; }

static std::string lineOf(const Plan &plan) {
  std::string flags = plan.flags;
  if (plan.passes)
    flags += " " + shellCommand("--passes=" + toString(*plan.passes));
  // The tolerances matter too, since only a passing case has features.
  const Profile &profile = plan.allowances.profile;
  if (profile.mathUlps != Profile().mathUlps)
    flags += formatv(" --math-ulps={0:F0}", profile.mathUlps);
  for (auto [isOn, flag] :
       {std::pair(profile.contraction, " --allow-contraction"),
        std::pair(profile.excessPrecision, " --allow-excess-precision"),
        std::pair(profile.flushDenormals, " --allow-flush"),
        std::pair(profile.overflow, " --allow-overflow")})
    flags += isOn ? flag : "";
  std::ranges::replace(flags, '\n', ' ');
  return flags.empty() ? "no flags" : StringRef(flags).trim().str();
}

/// Adds the recorded flags to `lines`. A corpus copied from elsewhere may have
/// no such file.
static Error readLines(StringRef folder, std::set<std::string> &lines) {
  if (!llvm::sys::fs::exists(pathFor(folder)))
    return Error::success();
  Expected<std::string> text = readFile(pathFor(folder));
  if (!text)
    return text.takeError();
  for (StringRef line : llvm::split(*text, '\n'))
    if (!line.trim().empty())
      lines.insert(line.trim().str());
  return Error::success();
}

static Error addLines(const std::set<std::string> &more, StringRef folder) {
  std::set<std::string> lines;
  if (Error error = readLines(folder, lines))
    return error;
  if (!llvm::set_union(lines, more))
    return Error::success();
  return writeFile(pathFor(folder), llvm::join(lines, "\n") + "\n");
}

Error noteCorpusFlags(const Plan &plan, StringRef folder) {
  return addLines({lineOf(plan)}, folder);
}

Error mergeCorpusFlags(StringRef source, StringRef folder) {
  std::set<std::string> lines;
  if (!llvm::sys::fs::is_symlink_file(pathFor(source)))
    if (Error error = readLines(source, lines))
      return error;
  return addLines(lines, folder);
}

Error checkCorpusFlags(const Plan &plan, StringRef folder) {
  std::set<std::string> lines;
  if (Error error = readLines(folder, lines))
    return error;
  if (lines.size() > 1)
    return makeError("--minimize: runs with different flags have added to " +
                     folder + "; in " + pathFor(folder) +
                     ", leave only the line whose inputs are to be kept");
  if (!lines.empty() && *lines.begin() != lineOf(plan))
    return makeError("--minimize needs the flags that " + folder +
                     " was made with: " + *lines.begin());
  return Error::success();
}

} // namespace misfold
