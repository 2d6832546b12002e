//===- Checks.h - What misfold check and reduce print ---------------------===//

#ifndef MISFOLD_REPORT_CHECKS_H
#define MISFOLD_REPORT_CHECKS_H

#include "campaign/check/CheckFiles.h"
#include "campaign/check/Reduce.h"

#include <chrono>

namespace misfold {

/// `namesPasses` adds the passes to the line.
void print(raw_ostream &os, const CheckResult &result,
           bool namesPasses = false);

/// What follows the results: the code that was not judged, and the counts.
void printSummary(raw_ostream &os, const CheckSummary &summary,
                  bool listsUnjudged);

/// The output of `check --json`.
json::Value describe(const CheckSummary &summary);

/// Shows on stderr how far a reduction has got.
class ReduceProgress : public ReduceListener {
public:
  ReduceProgress();
  void onFailure(const CheckResult &result) override;
  void onSmaller(const Size &size) override;
  void onReduced() override;
  void onUnjudged(StringRef error) override;

private:
  /// A duplicate of stderr, which a worker inherits and does not capture.
  llvm::raw_fd_ostream os;
  std::chrono::steady_clock::time_point start;
  Size shown{INT64_MAX};
};

/// The end of `reduce`, for a finding whose test is in `output`.
void printReduced(raw_ostream &os, const Finding &finding, StringRef output);

/// The output of `reduce --json`.
json::Value describe(const ReduceResult &reduction, StringRef output);

} // namespace misfold

#endif // MISFOLD_REPORT_CHECKS_H
