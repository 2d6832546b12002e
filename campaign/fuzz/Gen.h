//===- Gen.h - One generated case as a lit test ---------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_GEN_H
#define MISFOLD_CAMPAIGN_FUZZ_GEN_H

#include "campaign/fuzz/MakePlan.h"

namespace misfold {

struct GenOptions {
  PlanOptions plan;
  /// The case's index in a run with the same plan and `--no-feedback`.
  uint64_t index = 0;
  /// A libFuzzer input to build the case from, in place of random choices.
  std::string choicesFile;
};

/// The text of a runnable `.mlir` file for the case.
Expected<std::string> generateTest(const GenOptions &options);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_GEN_H
