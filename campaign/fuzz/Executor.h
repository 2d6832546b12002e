//===- Executor.h - Runs one job of a fuzzing run -------------------------===//
//
// The supervisor never runs the compiler under test. It sends Jobs to
// executors: forks of the supervisor, which a job may crash.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_EXECUTOR_H
#define MISFOLD_CAMPAIGN_FUZZ_EXECUTOR_H

#include "campaign/fuzz/Plan.h"
#include "campaign/fuzz/feedback/Feedback.h"
#include "campaign/triage/Finding.h"

namespace misfold {

struct Job {
  enum Kind : uint8_t {
    /// Generate, judge and blame a case, in the executor itself.
    Run,
    /// Like Run, but in child processes, for a case that has killed an
    /// executor.
    Diagnose,
    /// Like Diagnose, with ten times the time limit, to confirm a new timeout.
    RetryTimeout,
    /// Reduce the failure `hit`, and write it up as a finding.
    Triage,
    /// Reduce `hit`, whose signature is known, to see whether it needs features
    /// that the known bug does not. It is then a variant: probably another bug.
    CheckVariant,
    /// Judge the regression test at `path`.
    Replay,
  };

  Kind kind = Run;
  CaseId caseId;
  Judgement hit;
  std::string path;
  /// For CheckVariant: the features of the known bugs with this signature.
  std::vector<std::string> known;
  /// For Run: the number of consecutive cases, starting with this one, that
  /// this executor will be given. An external tool compiles them in one
  /// process.
  uint64_t batch = 0;
  /// For Triage and CheckVariant: the time limit for shrinking.
  double seconds = 0;
};

struct JobResult {
  /// Why the job could not be done, if it could not.
  std::string error;
  Judgement judgement;
  /// The generator rules whose ops are in the case, and those that were tried
  /// and undone.
  std::vector<std::string> keptRules, rejectedRules;
  /// As in Rewrites.
  std::vector<std::string> firedPatterns, usersPatterns, activeSteps, idleSteps;
  Feedback feedback;
  /// The part of a Run that went to blame.
  double blameSeconds = 0;
  std::optional<Finding> finding;
  int64_t peakMegabytes = 0;
};

json::Value toJSON(const Job &job);
bool fromJSON(const json::Value &value, Job &job, json::Path path);
json::Value toJSON(const JobResult &result);
bool fromJSON(const json::Value &value, JobResult &result, json::Path path);

/// This process's peak resident memory, in megabytes.
int64_t peakMemory();

/// Whether a Run job on `target` is judged in a child of the executor. Compiled
/// code may crash or damage the executor, which would lose a batch of cases
/// that the compiler has prefetched.
bool runsInChild(const CompilerSet &compilers, const Plan &plan,
                 const Target &target);

JobResult execute(CompilerSet &compilers, const Plan &plan, const Job &job);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_EXECUTOR_H
