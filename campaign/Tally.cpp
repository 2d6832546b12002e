//===- Tally.cpp - The counts of a run ------------------------------------===//

#include "campaign/Tally.h"

namespace misfold {

int64_t VerdictCounts::judged() const {
  int64_t sum = 0;
  for (auto [verdict, count] : llvm::enumerate(counts))
    sum += isJudged(Verdict(verdict)) ? count : 0;
  return sum;
}

json::Value toJSON(const VerdictCounts &verdicts) {
  json::Object object;
  for (auto [name, count] : llvm::zip_equal(verdictNames, verdicts.counts))
    object[name] = count;
  return object;
}

void Tally::add(uint64_t index, StringRef target, const JobResult &result) {
  Verdict verdict = result.judgement.verdict;
  ++verdicts[verdict];
  unchanged += verdict == Verdict::Pass && result.judgement.isUnchanged;
  ++targets[target.str()][verdict];
  launches += result.judgement.launches;
  launched += isJudged(verdict) && result.judgement.launches > 0;
  for (const std::string &rule : result.keptRules)
    ++rules[rule].kept;
  for (const std::string &rule : result.rejectedRules)
    ++rules[rule].rejected;
  if (isJudged(verdict))
    return firedPatterns.insert(result.firedPatterns.begin(),
                                result.firedPatterns.end());

  // What follows the colon is a detail of the one case.
  const std::string &reason = result.judgement.reason;
  Obstacle &obstacle =
      obstacles[{verdict, reason.substr(0, reason.find(": "))}];
  ++obstacle.cases;
  if (index < obstacle.exampleIndex)
    obstacle = {obstacle.cases, index, reason};
}

} // namespace misfold
