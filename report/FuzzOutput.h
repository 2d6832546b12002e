//===- FuzzOutput.h - What misfold fuzz prints ----------------------------===//

#ifndef MISFOLD_REPORT_FUZZOUTPUT_H
#define MISFOLD_REPORT_FUZZOUTPUT_H

#include "campaign/fuzz/Fuzz.h"

namespace misfold {

/// Shows a run on stderr while it goes on. On a terminal, the counts are one
/// line that is redrawn; in a log, they are a new line every ten seconds.
class FuzzProgress : public FuzzListener {
public:
  explicit FuzzProgress(bool isVerbose);

  void onFuzzStart(const FuzzStart &start) override;
  void onProgress(const FuzzStats &stats,
                  const FindingTracker &tracker) override;
  void onFinding(const RunFinding &met) override;
  void onInternalError(StringRef message) override;
  void onNote(StringRef message) override;
  void onFuzzStop() override { clear(); }

private:
  /// Erases the redrawn line to make way for other output, and returns stderr.
  raw_ostream &clear();

  bool isVerbose, isLive;
  std::string workdir;
  bool isShown = false;
  double lastShown = 0;
};

/// What was tested, a line for each finding that fails the run, and the command
/// to type next. `isVerbose` adds every finding in full, the counts of
/// verdicts, the reasons why cases were not judged, and pattern coverage.
void printSummary(raw_ostream &os, const FuzzResult &result, bool isVerbose);

/// The output of `fuzz --json`.
json::Value describe(const FuzzResult &result);

} // namespace misfold

#endif // MISFOLD_REPORT_FUZZOUTPUT_H
