//===- Versions.cpp - What commands have made of the test file ------------===//

#include "ir/runlines/Versions.h"

namespace misfold::lit {

static constexpr size_t maxVersions = 4096;
static constexpr size_t maxPassBytes = 1 << 22;

Content Versions::optimize(const Content &input, const OptArguments &arguments,
                           int line) {
  std::string passes = shellCommand(arguments.passes);
  Content output;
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
    versions[number].isExtended = true;
    output.insert(versions.size());
    versions.push_back({.run = std::move(run), .isOptimized = true});
  }
  return output;
}

Content Versions::obscure(const Content &input, const std::string &how,
                          bool isOptimized) {
  if (input.empty())
    return {};
  // The first cause is the one to report, since it is where the trail was lost.
  std::string earlier = findObstacle(input);
  versions.push_back({.run = {.obstacle = earlier.empty() ? how : earlier},
                      .isOptimized = isOptimized || areOptimized(input)});
  return {versions.size() - 1};
}

void Versions::consume(const Content &content) {
  for (size_t number : content)
    versions[number].isConsumed = true;
}

std::string Versions::findObstacle(const Content &content) const {
  for (size_t number : content)
    if (!versions[number].run.obstacle.empty())
      return versions[number].run.obstacle;
  return "";
}

bool Versions::areOptimized(const Content &content) const {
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
  for (const auto &[run, isOptimized, isConsumed, isExtended] : versions)
    if (isOptimized && run.obstacle.empty() && (isConsumed || !isExtended) &&
        seen.emplace(run.line, run.passes, run.allowsUnregistered,
                     run.splitMarker)
            .second)
      runs.push_back(run);
  return runs;
}

} // namespace misfold::lit
