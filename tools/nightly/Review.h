//===- Review.h - From a workdir to a night's checks ----------------------===//

#ifndef MISFOLD_TOOLS_NIGHTLY_REVIEW_H
#define MISFOLD_TOOLS_NIGHTLY_REVIEW_H

#include "tools/Commands.h"
#include "tools/nightly/Night.h"

namespace misfold {

/// Adds to `night` what the store in `workdir` says of its batch: the sum of
/// its runs, their failures, the targets, and the findings.
Error review(NightlyReport &report, StringRef workdir,
             ArrayRef<std::string> required);

/// Adds what has stopped failing, from the JSON of `findings replay`.
void reviewReplay(NightlyReport &report, const json::Object &printed);

/// Adds what makes a run's passes worth little, from the JSON of `fuzz`.
void reviewFuzzing(NightlyReport &report, StringRef step,
                   const json::Object &printed);

/// Adds each kernel, from the JSON of `compare`.
void reviewComparison(NightlyReport &report, const json::Object &printed);

} // namespace misfold

#endif // MISFOLD_TOOLS_NIGHTLY_REVIEW_H
