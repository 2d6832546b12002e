//===- Triage.h - From a hit to a finding ---------------------------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H
#define MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H

#include "campaign/fuzz/Plan.h"
#include "campaign/triage/Finding.h"
#include "ir/case/CaseFile.h"
#include "oracles/shrink/Shrink.h"

namespace misfold {

struct TriageOptions {
  double seconds = 20;
  /// Shrinks by some other means first.
  function_ref<Case(const ShrinkGoal &)> prepare;
  /// Is shown each smaller case that still fails.
  function_ref<void(const Case &)> onProgress;
  /// For a hit of a known signature, the features that it is known with. If the
  /// case shrinks to no others, there is no finding.
  std::optional<Features> known;
};

/// Runs `testCase` again, shrinks it while it keeps the signature of `hit`, and
/// confirms its lit test with the stock tools. If they bear out the case but
/// not what it has shrunk to, the last steps of shrinking are taken back.
/// Shrinking ends early when this process's stage is told to hurry.
Expected<std::optional<Finding>> triage(const Setup &found, Case testCase,
                                        const Judgement &hit,
                                        const TriageOptions &options);

/// The path of the test among `regressions` that has the signature of `hit`, if
/// there is one; and as in Finding::variant, what `testCase` needs beyond it.
std::pair<std::string, std::string> recognise(const Setup &setup,
                                              const Case &testCase,
                                              const Judgement &hit,
                                              ArrayRef<CaseFile> regressions);

/// triage() for a case of `plan`, whose choices are shrunk first.
Expected<std::optional<Finding>> triage(Compiler &compiler, const Plan &plan,
                                        const CaseId &caseId,
                                        const Judgement &hit,
                                        const std::optional<Features> &known,
                                        double seconds);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_TRIAGE_H
