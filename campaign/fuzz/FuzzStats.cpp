//===- FuzzStats.cpp - The counts of a fuzzing run ------------------------===//

#include "campaign/fuzz/FuzzStats.h"

#include "llvm/ADT/SetOperations.h"

namespace misfold {

PatternNames FuzzStats::patterns() const {
  std::set<std::string> all;
  for (const auto &names : llvm::make_second_range(allPatterns))
    llvm::set_union(all, names);
  return {firedPatterns, llvm::set_difference(all, firedPatterns)};
}

FuzzStats::Obstacle *FuzzStats::add(uint64_t index, StringRef target,
                                    const JobResult &result) {
  Verdict verdict = result.judgement.verdict;
  ++verdicts[verdict];
  unchanged += verdict == Verdict::Pass && result.judgement.isUnchanged;
  if (!result.judgement.isUnchanged) {
    changedAndJudged += judgesPasses(result.judgement);
    changedAndUnjudged +=
        verdict == Verdict::Unsupported && result.judgement.hasRunRecipe;
  }
  ++targets[target.str()][verdict];
  launches += result.judgement.launches;
  launched += isJudged(verdict) && result.judgement.launches > 0;
  usedMatrices += isJudged(verdict) && result.judgement.hasUsedMatrices;
  for (const std::string &rule : result.keptRules)
    ++rules[rule].kept;
  for (const std::string &rule : result.rejectedRules)
    ++rules[rule].rejected;
  for (const std::string &step : result.activeSteps)
    ++steps[step].active;
  for (const std::string &step : result.idleSteps)
    ++steps[step].idle;
  auto count = [&](Exercise::Counts &counts, bool hasChanged) {
    ++counts.ran;
    counts.changed += hasChanged;
    // An old bug ends the case, and may hide what the pass has done.
    counts.judged += hasChanged && judgesPasses(result.judgement) &&
                     !excuseOf(result.judgement);
  };
  for (const auto *names : {&result.activeSteps, &result.idleSteps})
    for (const std::string &step : *names)
      if (auto own = exercise.passes.find(step); own != exercise.passes.end())
        count(own->second, names == &result.activeSteps);
  for (const std::string &pattern : result.usersPatterns)
    count(exercise.patterns[pattern], /*hasChanged=*/true);
  coverage.add(result.feedback.features);
  if (isJudged(verdict)) {
    firedPatterns.insert(result.firedPatterns.begin(),
                         result.firedPatterns.end());
    return nullptr;
  }

  const std::string &reason = result.judgement.reason;
  Obstacle &obstacle = obstacles[{verdict, kindOf(reason).str()}];
  ++obstacle.cases;
  if (index >= obstacle.exampleIndex)
    return nullptr;
  obstacle = {obstacle.cases, index, reason};
  return &obstacle;
}

} // namespace misfold
