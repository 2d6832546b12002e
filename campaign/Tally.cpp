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

void Tally::add(StringRef target, const JobResult &result) {
  Verdict verdict = result.judgement.verdict;
  ++verdicts[verdict];
  ++targets[target.str()][verdict];
  for (const std::string &rule : result.keptRules)
    ++rules[rule].kept;
  for (const std::string &rule : result.rejectedRules)
    ++rules[rule].rejected;
  if (isJudged(verdict))
    firedPatterns.insert(result.firedPatterns.begin(),
                         result.firedPatterns.end());
  else
    // What follows the colon is a detail of the one case.
    ++obstacles[{verdict,
                 StringRef(result.judgement.reason).split(": ").first.str()}];
}

} // namespace misfold
