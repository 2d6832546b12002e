//===- Triage.h - Reduces a failing case to a finding ---------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H
#define MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/Finding.h"
#include "ir/case/CaseFile.h"
#include "oracles/shrink/Shrink.h"

namespace misfold {

struct TriageOptions {
  double seconds = 20;
  /// An optional first stage of shrinking, such as shrinkChoices().
  function_ref<Case(const ShrinkCallbacks &)> prepare;
  /// Called with each smaller case that still fails.
  function_ref<void(const Case &)> onProgress;
  /// For a failure with a known signature: the features of the known bugs. If
  /// the case shrinks to one with no other features, there is no finding.
  std::optional<Features> known;
};

/// Runs `testCase` again, shrinks it while it keeps the signature of `hit`, and
/// confirms its lit test with the stock tools. If they confirm the original
/// case but not the smallest, the last shrinking steps are undone. Shrinking
/// ends early when this process's CrashContext::shouldStopEarly is set.
Expected<std::optional<Finding>> triage(const Setup &found, Case testCase,
                                        const Judgement &hit,
                                        const TriageOptions &options);

/// Returns the path of the test among `regressions` that has the signature of
/// `hit`, or an empty string; and the features that `testCase` needs beyond
/// that test's, as in Finding::variant.
std::pair<std::string, std::string> recognise(const Setup &setup,
                                              const Case &testCase,
                                              const Judgement &hit,
                                              ArrayRef<CaseFile> regressions);

/// triage() for a case of `plan`, whose choices are shrunk first.
Expected<std::optional<Finding>> triage(CompilerSet &compilers,
                                        const Plan &plan, const CaseId &caseId,
                                        const Judgement &hit,
                                        const std::optional<Features> &known,
                                        double seconds);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H
