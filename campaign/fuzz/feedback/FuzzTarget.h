//===- FuzzTarget.h - The fuzz target of misfold-fuzzer -------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FUZZTARGET_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FUZZTARGET_H

#include "campaign/fuzz/MakePlan.h"
#include "campaign/fuzz/feedback/Guide.h"
#include "campaign/triage/Regressions.h"

namespace misfold {

/// Judges one libFuzzer input at a time, and sets libFuzzer's counters for it.
class FuzzTarget {
public:
  static Expected<std::unique_ptr<FuzzTarget>> create(PlanOptions options,
                                                      KnownOptions known);

  /// A finding that is neither known nor upstream's.
  struct Failed {
    std::string signature;
    /// The case as a file for `misfold reduce`.
    std::string test;
  };
  /// Returns nullopt if the input has no such finding. An error means that
  /// fuzzing cannot go on.
  Expected<std::optional<Failed>> run(ArrayRef<uint8_t> choices);

private:
  std::optional<Failed> judgeInput(ArrayRef<uint8_t> choices,
                                   Feedback &feedback);

  std::unique_ptr<CompilerSet> compilers;
  Plan plan;
  std::optional<Guide> guide;
  std::set<BugSignature> knownSignatures;
  uint64_t cases = 0;
  bool hasJudged = false;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FUZZTARGET_H
