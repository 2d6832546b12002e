//===- Tally.h - The counts of a run --------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_TALLY_H
#define MISFOLD_CAMPAIGN_TALLY_H

#include "campaign/Executor.h"

#include <map>
#include <set>

namespace misfold {

struct VerdictCounts {
  std::array<int64_t, verdictNames.size()> counts{};

  int64_t &operator[](Verdict verdict) { return counts[size_t(verdict)]; }
  int64_t total() const { return llvm::sum_of(counts); }
  int64_t judged() const;
};

/// An object with every verdict's name.
json::Value toJSON(const VerdictCounts &verdicts);

struct Tally {
  double seconds = 0;
  VerdictCounts verdicts;
  std::map<std::string, VerdictCounts> targets;
  /// How often each reason kept a case from being judged.
  std::map<std::pair<Verdict, std::string>, int64_t> obstacles;

  struct RuleCounts {
    int64_t kept = 0, rejected = 0;
  };
  std::map<std::string, RuleCounts> rules;
  /// The canonicalization patterns that fired in judged cases.
  std::set<std::string> firedPatterns;
  /// What went wrong in misfold itself, and how to see it again.
  std::vector<std::string> harnessFailures;

  void add(StringRef target, const JobResult &result);
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TALLY_H
