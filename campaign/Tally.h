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
  /// The most memory that an executor had held when it finished a job.
  int64_t peakMegabytes = 0;
  VerdictCounts verdicts;
  std::map<std::string, VerdictCounts> targets;
  /// That of the gpu target; empty if the run does not use it.
  std::string device;
  /// The kernels launched, and the judged cases that launched any.
  int64_t launches = 0, launched = 0;
  /// The cases that passed with a program that their recipe did not change.
  int64_t unchanged = 0;
  /// What kept some cases from being judged.
  struct Obstacle {
    int64_t cases = 0;
    /// The first of them, and its reason in full.
    uint64_t exampleIndex = UINT64_MAX;
    std::string example;
  };
  std::map<std::pair<Verdict, std::string>, Obstacle> obstacles;

  struct RuleCounts {
    int64_t kept = 0, rejected = 0;
  };
  std::map<std::string, RuleCounts> rules;
  /// The canonicalization patterns that fired in judged cases.
  std::set<std::string> firedPatterns;
  /// Those that might have.
  std::set<std::string> allPatterns;
  /// What went wrong in misfold itself, and how to see it again.
  std::vector<std::string> harnessFailures;

  void add(uint64_t index, StringRef target, const JobResult &result);
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TALLY_H
