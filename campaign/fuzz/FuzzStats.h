//===- FuzzStats.h - The counts of a run
//--------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H
#define MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H

#include "campaign/fuzz/Executor.h"
#include "compiler/linked/Patterns.h"

#include "campaign/store/RunRecord.h"
#include <map>
#include <set>

namespace misfold {

struct FuzzStats {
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
  /// Of the other cases, those that were judged, and those that were not though
  /// they are well defined.
  int64_t changedAndJudged = 0, changedAndUnjudged = 0;
  /// What kept some cases from being judged.
  struct Obstacle {
    int64_t cases = 0;
    /// The first of them, and its reason in full.
    uint64_t exampleIndex = UINT64_MAX;
    std::string example;
    /// The command that prints it.
    std::string command;
  };
  /// What follows the colon in a reason is a detail of the one case.
  static StringRef kindOf(StringRef reason) { return reason.split(": ").first; }
  std::map<std::pair<Verdict, std::string>, Obstacle> obstacles;

  struct RuleCounts {
    int64_t kept = 0, rejected = 0;
  };
  std::map<std::string, RuleCounts> rules;
  /// For the steps of recipes: how often each changed the IR, and did not.
  struct StepCounts {
    int64_t active = 0, idle = 0;
  };
  std::map<std::string, StepCounts> steps;

  /// The patterns and folds that fired in judged cases, as in Rewrites.
  std::set<std::string> firedPatterns;
  /// The canonicalization patterns that might have.
  PatternsByDialect allPatterns;

  /// Whether libFuzzer gave the choices, and the features that it has seen.
  bool hasFeedback = false;
  Coverage coverage;

  /// The executors' time on all jobs; and on blame, shrinking and confirming.
  double busySeconds = 0, triageSeconds = 0;

  /// The cases that only ran the corpus again.
  int64_t replayed = 0;

  /// How far the run had come, every few seconds.
  struct Progress {
    double seconds = 0;
    int64_t cases = 0, patterns = 0;
    /// The peak of the executors since the moment before, and those of the
    /// supervisor and of libFuzzer so far.
    int64_t executorMegabytes = 0, supervisorMegabytes = 0, sourceMegabytes = 0;
  };
  std::vector<Progress> history;
  /// What went wrong in misfold itself, and how to see it again.
  std::vector<std::string> harnessFailures;

  PatternNames patterns() const;

  /// Returns the obstacle, if the case is now its example.
  Obstacle *add(uint64_t index, StringRef target, const JobResult &result);
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H
