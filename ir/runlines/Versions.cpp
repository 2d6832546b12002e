//===- Versions.cpp - Texts derived from the test file by RUN lines -------===//

#include "ir/runlines/Versions.h"

namespace misfold::lit {

static constexpr size_t maxVersions = 4096;
static constexpr size_t maxPassBytes = 1 << 22;

VersionSet Versions::applyOpt(const VersionSet &input,
                              const OptArguments &arguments, int line) {
  std::string passes = shellCommand(arguments.passes);
  VersionSet output;
  for (size_t number : input) {
    RunLine run = versions[number].run;
    if (!run.obstacle.empty() || isOverLimit())
      continue;
    if (number == 0) {
      run.line = line;
      run.splitMarker = arguments.splitMarker;
    }
    run.passes += run.passes.empty() || passes.empty() ? passes : " " + passes;
    run.allowsUnregistered |= arguments.allowsUnregistered;
    passBytes += run.passes.size() + run.splitMarker.size();
    versions[number].isInputOfOpt = true;
    output.insert(versions.size());
    versions.push_back({.run = std::move(run), .isOptimized = true});
  }
  return output;
}

VersionSet Versions::deriveOpaque(const VersionSet &input,
                                  const std::string &how, bool isOptimized) {
  if (input.empty())
    return {};
  // If the input is already opaque, keep its reason, which names the command
  // where tracking was lost.
  std::string earlier = findObstacle(input);
  versions.push_back({.run = {.obstacle = earlier.empty() ? how : earlier},
                      .isOptimized = isOptimized || areOptimized(input)});
  return {versions.size() - 1};
}

void Versions::markConsumed(const VersionSet &content) {
  for (size_t number : content)
    versions[number].isConsumed = true;
}

std::string Versions::findObstacle(const VersionSet &content) const {
  for (size_t number : content)
    if (!versions[number].run.obstacle.empty())
      return versions[number].run.obstacle;
  return "";
}

bool Versions::areOptimized(const VersionSet &content) const {
  return llvm::all_of(
      content, [&](size_t number) { return versions[number].isOptimized; });
}

bool Versions::isOverLimit() const {
  return versions.size() > maxVersions || passBytes > maxPassBytes;
}

std::vector<RunLine> Versions::chains() const {
  std::vector<RunLine> runs;
  // Both branches of a `%if` may give the same chain.
  std::set<std::tuple<int, StringRef, bool, StringRef>> seen;
  for (const auto &[run, isOptimized, isConsumed, isInputOfOpt] : versions)
    if (isOptimized && run.obstacle.empty() && (isConsumed || !isInputOfOpt) &&
        seen.emplace(run.line, run.passes, run.allowsUnregistered,
                     run.splitMarker)
            .second)
      runs.push_back(run);
  return runs;
}

} // namespace misfold::lit
