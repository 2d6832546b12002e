//===- NightlyOutput.h - What misfold nightly prints and writes -----------===//

#ifndef MISFOLD_REPORT_NIGHTLYOUTPUT_H
#define MISFOLD_REPORT_NIGHTLYOUTPUT_H

#include "campaign/nightly/Nightly.h"
#include "report/FuzzOutput.h"

namespace misfold {

/// Prints each step on stderr as its own command would, and writes the
/// dashboard.
class NightlyProgress : public NightlyListener {
public:
  explicit NightlyProgress(bool isVerbose)
      : isVerbose(isVerbose), fuzzProgress(isVerbose) {}

  void onStep(StringRef name) override;
  FuzzListener &fuzzListener() override { return fuzzProgress; }
  void onFuzzed(const FuzzResult &result) override;
  void onTimed(const BenchResult &result, StringRef workdir) override;
  void onCompared(const CompareResult &comparison) override;
  Error writeDashboard(StringRef workdir, StringRef folder) override;

private:
  bool isVerbose;
  FuzzProgress fuzzProgress;
};

/// For a terminal: the checks that have not passed, and one line of totals.
void print(raw_ostream &os, const NightlyReport &report);

/// The output of `nightly --json`.
json::Value describe(const NightlyReport &report);

/// Writes `junit.xml` and `summary.md` into `folder`.
Error writeNightlyFiles(const NightlyReport &report, StringRef folder);
/// Removes those files, so that an earlier job's are not taken for this job's.
void removeNightlyFiles(StringRef folder);

} // namespace misfold

#endif // MISFOLD_REPORT_NIGHTLYOUTPUT_H
