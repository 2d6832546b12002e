//===- Supervisor.h - The process that runs a campaign --------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H
#define MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H

#include "campaign/Report.h"
#include "campaign/fuzz/RegressionReplayQueue.h"
#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "compiler/isolation/Worker.h"
#include "ir/case/CaseFile.h"

#include <chrono>
#include <deque>

namespace misfold {

struct Budget {
  double seconds = INFINITY;
  uint64_t cases = UINT64_MAX;
};

/// Hands jobs to executors, replaces those that die, and does the accounts.
/// Ctrl-C ends a run in good order; a second one abandons the jobs under way.
/// SIGUSR1 acts as the first, and is not counted.
class Supervisor {
public:
  /// `compiler` is only inherited by the executors, and never run here.
  Supervisor(Compiler &compiler, const Plan &plan, FindingTracker &tracker,
             unsigned jobs);

  /// Replays the open tests among `own` to learn their signatures. Those among
  /// `shipped` are too many, and wait for a finding of stock MLIR that they may
  /// explain. An error names a file that cannot be judged.
  Error learn(ArrayRef<CaseFile> own, ArrayRef<CaseFile> shipped = {});

  /// An error means that the workdir could not be written, or that `choices`
  /// has failed.
  Error fuzz(const Budget &budget, ChoiceSource *choices = nullptr);

  const FuzzStats &stats() const { return counts; }
  bool wasInterrupted() const;

private:
  struct Slot {
    std::unique_ptr<Worker> executor;
    std::optional<Job> job;
    int jobsDone = 0;
    Job::Kind lastKind = Job::Run;
    std::chrono::steady_clock::time_point jobStarted;
    /// The cases that are this slot's to run.
    uint64_t next = 0, end = 0;
    bool hasBatch = false;

    void retire() {
      executor.reset();
      jobsDone = 0;
      hasBatch = false;
    }
  };

  /// Runs the queued jobs, and then those of `more`, until neither has any.
  Error drive(function_ref<Expected<std::optional<Job>>(Slot &)> more);
  Expected<std::optional<Job>> nextCase(Slot &slot, const Budget &budget);
  void start(Slot &slot, const Job &job);
  Error finish(Slot &slot);
  Error handleDeath(const Job &job, const Death &death);
  Error handleResult(const Job &job, const JobResult &result);
  void replay(ArrayRef<std::string> paths);
  Error handleReplay(const Job &job, const Judgement &judgement);
  Error endReplay();
  Error handleHit(const Job &job, const Judgement &hit);
  Error handleFailure(const Job &job, const std::string &message);
  /// The command that prints the job's case. Choices that it needs are saved
  /// under a hash of `topic`.
  std::string commandFor(const Job &job, StringRef topic) const;
  Error tick();
  Error save();

  Compiler &compiler;
  const Plan &plan;
  FindingTracker &tracker;
  ChoiceSource *source = nullptr;
  std::vector<Slot> slots;
  uint64_t nextIndex = 0;
  std::deque<Job> queue;
  FuzzStats counts;
  StatusLine status;
  std::optional<std::chrono::steady_clock::time_point> started;
  double lastSaved = 0;
  int64_t recentMegabytes = 0;
  /// How often a case has killed its executor, by the signature of the death.
  std::map<std::string, int64_t> deaths;
  RegressionReplayQueue regressions;
  /// Findings wait here while tests are being replayed.
  std::vector<std::pair<Job, JobResult>> held;
  int replaysUnderWay = 0;
  /// When the sample that is under way was asked for; and the time of all those
  /// before it.
  std::optional<double> variantCheckStarted;
  double variantCheckSeconds = 0;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_SUPERVISOR_H
