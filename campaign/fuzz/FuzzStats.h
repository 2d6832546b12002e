//===- FuzzStats.h - The counts of a fuzzing run --------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H
#define MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H

#include "campaign/fuzz/Executor.h"
#include "compiler/Rewrites.h"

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
  /// The gpu target's device; empty if the run does not use that target.
  std::string device;
  /// The kernels launched, and the judged cases that launched any.
  int64_t launches = 0, launched = 0;
  /// The judged cases in which the emulator ran a matrix instruction.
  int64_t usedMatrices = 0;
  /// The cases that passed with a program that their recipe did not change.
  int64_t unchanged = 0;
  /// Of the cases whose recipe changed the program: how many were judged, and
  /// how many were `unsupported` after the recipe had run.
  int64_t changedAndJudged = 0, changedAndUnjudged = 0;
  /// One reason why cases were not judged.
  struct Obstacle {
    int64_t cases = 0;
    /// The first such case, and the full text of its reason.
    uint64_t exampleIndex = UINT64_MAX;
    std::string example;
    /// The `misfold gen` command that prints that case.
    std::string command;
  };
  /// Groups reasons by their text before the first colon. The rest is specific
  /// to one case.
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
  /// Only the passes that it has from the start are counted.
  Exercise exercise;

  /// The patterns and folds that fired in judged cases, as in Rewrites.
  std::set<std::string> firedPatterns;
  /// All registered canonicalization patterns.
  PatternsByDialect allPatterns;

  /// Whether libFuzzer gave the choices, and the features that it has seen.
  bool hasFeedback = false;
  Coverage coverage;

  /// The executors' total time, and the part of it spent on blame, shrinking
  /// and confirming.
  double busySeconds = 0, triageSeconds = 0;
  /// The time for running the cases that have each family's central op. The
  /// last family, which has none, gets the rest.
  std::map<std::string, double> familySeconds;
  /// The same time, by target.
  std::map<std::string, double> targetSeconds;

  /// The cases that were inputs of the existing corpus, and so not new.
  int64_t replayed = 0;

  /// A snapshot of the run, taken every ten seconds.
  struct Progress {
    double seconds = 0;
    int64_t cases = 0, patterns = 0;
    /// Peak memory: of the executors since the previous snapshot, and of the
    /// supervisor and libFuzzer since the start.
    int64_t executorMegabytes = 0, supervisorMegabytes = 0, sourceMegabytes = 0;
  };
  std::vector<Progress> history;
  /// misfold's own failures, each with the command that reproduces its case.
  std::vector<std::string> harnessFailures;

  PatternNames patterns() const;

  /// Counts the result of case `index`. If the case has become the example of
  /// an Obstacle, returns that, so that the caller can set its command.
  Obstacle *add(uint64_t index, StringRef target, const JobResult &result);
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FUZZSTATS_H
