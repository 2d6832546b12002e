//===- CorpusFlags.cpp - What a corpus was made with ----------------------===//

#include "campaign/feedback/CorpusFlags.h"

#include "core/Files.h"
#include "core/Subprocess.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

static std::string pathFor(StringRef folder) { return folder.str() + ".flags"; }

static std::string lineOf(const Plan &plan) {
  std::string flags = plan.flags;
  if (plan.passes)
    flags += " " + shellCommand("--passes=" + toString(*plan.passes));
  std::ranges::replace(flags, '\n', ' ');
  return flags.empty() ? "no flags" : StringRef(flags).trim().str();
}

/// A corpus that came from elsewhere has none.
static std::set<std::string> readLines(StringRef folder) {
  std::set<std::string> lines;
  std::string text =
      llvm::expectedToOptional(readFile(pathFor(folder))).value_or("");
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.empty())
      lines.insert(line.str());
  return lines;
}

Error noteCorpusFlags(const Plan &plan, StringRef folder) {
  std::set<std::string> lines = readLines(folder);
  if (!lines.insert(lineOf(plan)).second)
    return Error::success();
  return writeFile(pathFor(folder), llvm::join(lines, "\n") + "\n");
}

Error checkCorpusFlags(const Plan &plan, StringRef folder) {
  std::set<std::string> lines = readLines(folder);
  if (lines.empty() || lines.contains(lineOf(plan)))
    return Error::success();
  return makeError("--minimize needs the flags that " + folder +
                   " was made with: " + llvm::join(lines, "; or "));
}

} // namespace misfold
