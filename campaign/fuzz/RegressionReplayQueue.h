//===- RegressionReplayQueue.h - Which regression tests a run has yet to replay
//-===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H
#define MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/KnownBugs.h"
#include "ir/case/CaseFile.h"

namespace misfold {

/// A bug is known only if its test fails with the compiler at hand. The
/// signature that a test records says when it is worth replaying.
class RegressionReplayQueue {
public:
  RegressionReplayQueue(const Plan &plan, bool isForTool)
      : plan(plan), isForTool(isForTool) {}

  /// Adds the open tests whose bugs the run could meet, and tells `known` of
  /// the fixed ones. `tests` must outlive this.
  void add(ArrayRef<CaseFile> tests, KnownBugs &known);

  /// These give the path of each test once.
  std::vector<std::string> takeAll();
  /// Those that may give the `signature` of a finding that blames `culprit`.
  std::vector<std::string> takeFor(StringRef signature, const Culprit &culprit);

  const CaseFile &file(const std::string &path) const { return *all.at(path); }
  /// The open tests that record `signature`.
  std::vector<const CaseFile *> recording(StringRef signature) const;

private:
  std::vector<std::string> take(function_ref<bool(const CaseFile &)> isWanted);

  const Plan &plan;
  bool isForTool;
  std::map<std::string, const CaseFile *> all;
  std::vector<const CaseFile *> waiting;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H
