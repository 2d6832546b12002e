//===- VariantQueue.h - Hits that wait for a variant check ----------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_VARIANTQUEUE_H
#define MISFOLD_CAMPAIGN_FUZZ_VARIANTQUEUE_H

#include "campaign/fuzz/Executor.h"
#include "campaign/triage/KnownBugs.h"

namespace misfold {

/// Shares the time for CheckVariant jobs, which run one at a time. A hit waits
/// for its turn, since a rare bug may not be hit again.
class VariantQueue {
public:
  /// `job` has the case, the hit and the time limit.
  void add(Job job, const KnownBugs &known);

  /// The job to run next, if none is running and there is time for one in a run
  /// whose executors have worked for `busySeconds`. Each KnownBugs::groupOf()
  /// gets the same time, so that a frequent bug does not crowd out a rare one.
  std::optional<Job> take(const KnownBugs &known, double busySeconds);

  /// Records that the job from take() has ended after `seconds`.
  void finish(double seconds);

private:
  struct Group {
    std::vector<Job> waiting;
    double seconds = 0;
    bool isRationed = false;
  };
  std::map<std::string, Group> groups;
  Group *running = nullptr;
  double rationedSeconds = 0;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_VARIANTQUEUE_H
