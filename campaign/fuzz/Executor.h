//===- Executor.h - The jobs that an executor does ------------------------===//
//
// The supervisor never runs the compiler. It sends these jobs to executors,
// which are forks of it and may die of them.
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
    /// The same for a case that has killed an executor, in child processes.
    Diagnose,
    /// The same with ten times the time limit, for a timeout that is new.
    RetryTimeout,
    /// Turn `hit` into a finding.
    Triage,
    /// Shrink `hit`, whose signature is known, to see whether it is a variant.
    CheckVariant,
    /// Judge the regression test at `path`.
    Replay,
  };

  Kind kind = Run;
  CaseId caseId;
  Judgement hit;
  std::string path;
  /// For CheckVariant, the features that the signature is known with.
  std::vector<std::string> known;
  /// For Run, how many cases from this one on an external tool is to be given
  /// at once, since this executor will be asked for them next.
  uint64_t batch = 0;
  /// For Triage and CheckVariant, the most seconds to shrink for.
  double seconds = 0;
};

struct JobResult {
  /// Why the job could not be done, if it could not.
  std::string error;
  Judgement judgement;
  /// The rules whose ops are in the case, and those that were taken back.
  std::vector<std::string> keptRules, rejectedRules;
  /// As in Rewrites.
  std::vector<std::string> firedPatterns, activeSteps, idleSteps;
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

/// The most that this process has held, in megabytes.
int64_t peakMemory();

JobResult execute(Compiler &compiler, const Plan &plan, const Job &job);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_EXECUTOR_H
