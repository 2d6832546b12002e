//===- RegressionReplayQueue.h - Regression tests still to replay ---------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H
#define MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/KnownBugs.h"
#include "ir/case/CaseFile.h"

namespace misfold {

/// A bug counts as known only if its regression test fails with the compiler
/// under test. Replaying every test at start-up would take too long, so each
/// waits here until a finding resembles the signature recorded in the test.
class RegressionReplayQueue {
public:
  RegressionReplayQueue(const Plan &plan, const Compiler &compiler)
      : plan(plan), blamesExactly(compiler.describe().tracesEveryRewrite) {}

  /// Adds the open tests whose bugs the run could meet, and tells `known` of
  /// the fixed ones. `tests` must outlive this.
  void add(ArrayRef<CaseFile> tests, KnownBugs &known);

  /// These remove tests from the queue, and return their paths.
  std::vector<std::string> takeAll();
  /// Takes the tests that might reproduce `signature`, whose blame is
  /// `culprit`.
  std::vector<std::string> takeFor(const BugSignature &signature,
                                   const Culprit &culprit);

  /// Takes the tests of the bugs that `finding` might be a symptom of.
  std::vector<std::string> takeFor(const Finding &finding);

  const CaseFile &file(const std::string &path) const { return *all.at(path); }
  /// The open tests that record `signature`.
  std::vector<const CaseFile *> recording(const BugSignature &signature) const;

private:
  std::vector<std::string> take(function_ref<bool(const CaseFile &)> isWanted);

  const Plan &plan;
  /// The compiler gives the same signatures as those that the tests record.
  bool blamesExactly;
  std::map<std::string, const CaseFile *> all;
  std::vector<const CaseFile *> waiting;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_REGRESSIONREPLAYQUEUE_H
