//===- Supervisor.h - Schedules the jobs of a fuzzing run -----------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H
#define MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H

#include "campaign/fuzz/FuzzListener.h"
#include "campaign/fuzz/RegressionReplayQueue.h"
#include "campaign/fuzz/VariantQueue.h"
#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "compiler/isolation/Pool.h"
#include "ir/case/CaseFile.h"

#include <chrono>
#include <deque>

namespace misfold {

struct Budget {
  double seconds = INFINITY;
  uint64_t cases = UINT64_MAX;
  /// Start no more cases once a finding fails the run.
  bool endsAtFinding = false;
};

/// Decides which job each executor gets next, and records the results. The
/// first SIGINT or SIGTERM stops new cases and cuts shrinking short; a second
/// abandons the running jobs. This process's CrashContext::shouldStopEarly acts
/// as a first signal, without being counted as one.
class Supervisor {
public:
  /// `compilers` is only inherited by the executors, and never run here.
  Supervisor(CompilerSet &compilers, const Plan &plan, FindingTracker &tracker,
             unsigned jobs, FuzzListener &listener);

  /// Replays the open tests among `own`, to learn their signatures. There are
  /// too many `shipped` tests for that, so each is replayed only when a finding
  /// on stock MLIR resembles it. An error names a file that cannot be judged.
  Error learn(ArrayRef<CaseFile> own, ArrayRef<CaseFile> shipped = {});

  /// An error means that the workdir could not be written, or that `choices`
  /// has failed.
  Error fuzz(const Budget &budget, ChoiceSource *choices = nullptr);

  const FuzzStats &stats() const { return counts; }
  bool wasInterrupted() const;

private:
  /// The state of one slot of the pool.
  struct Slot {
    /// The running job, or else the last one.
    Job job;
    std::chrono::steady_clock::time_point jobStarted;
    /// The jobs that the slot's current executor has been given.
    int jobsStarted = 0;
    /// The range of case indices that this slot has claimed and not yet
    /// started.
    uint64_t next = 0, end = 0;
    /// The slot's last case has come from the ChoiceSource.
    bool isGuided = false;
    /// The executor has been told of that range, as Job::batch.
    bool hasBatch = false;
  };

  /// Runs the queued jobs, and new cases within `budget`, until there are none.
  Error drive(const Budget &budget);
  /// Whether the executor of slot `number` has compiled cases ahead of time
  /// that it has yet to judge.
  bool isInBatch(unsigned number) const;
  Expected<std::optional<Job>> nextCase(unsigned number, const Budget &budget);
  /// Records that slot `number` starts `job`, and returns the request to send.
  json::Value start(unsigned number, Job job);
  Error finish(unsigned number, const Reply &reply);
  Error handleDeath(const Job &job, const Death &death);
  Error handleResult(const Job &job, const JobResult &result);
  void replay(ArrayRef<std::string> paths);
  Error handleReplay(const Job &job, const Judgement &judgement);
  Error endReplay();
  Error handleHit(const Job &job, const Judgement &hit);
  Error handleFailure(const Job &job, const std::string &message);
  /// The `misfold gen` command for the job's case. If the case came from
  /// libFuzzer, its choices are saved in the workdir under a hash of `topic`.
  std::string commandFor(const Job &job, StringRef topic) const;
  Error tick();
  Error save();

  CompilerSet &compilers;
  const Plan &plan;
  FindingTracker &tracker;
  ChoiceSource *source = nullptr;
  FuzzListener &listener;
  WorkerPool pool;
  std::vector<Slot> slots;
  uint64_t nextIndex = 0;
  std::deque<Job> queue;
  FuzzStats counts;

  std::optional<std::chrono::steady_clock::time_point> started;
  double lastSaved = 0;
  int64_t recentMegabytes = 0;
  /// How often a case has killed its executor, by the signature of the death.
  std::map<BugSignature, int64_t> deaths;
  RegressionReplayQueue regressions;
  /// Results that wait for the running replays, which may show them to be
  /// known.
  std::vector<std::pair<Job, JobResult>> held;
  int replaysUnderWay = 0;
  VariantQueue variants;
  /// The time that the triage of upstream findings has taken.
  double upstreamSeconds = 0;
  bool isTriagingUpstream = false;
  bool hasReportedFailure = false;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H
