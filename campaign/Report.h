//===- Report.h - What a run tells its user -------------------------------===//

#ifndef MISFOLD_CAMPAIGN_REPORT_H
#define MISFOLD_CAMPAIGN_REPORT_H

#include "campaign/triage/FindingTracker.h"
#include "support/io/Terminal.h"

namespace misfold {

/// Green for a pass, red for a finding, and otherwise yellow.
Colour colourOf(Verdict verdict);

/// Shows how a run is going, on stderr: one line that is redrawn on a terminal,
/// and a plain line now and then in a log.
class StatusLine {
public:
  StatusLine();
  void update(const FuzzStats &stats, const FindingTracker &tracker);
  /// Makes way for other output, and returns the stream.
  raw_ostream &clear();

private:
  bool isLive;
  bool isShown = false;
  double lastShown = 0;
};

/// The first line of printEntry(), without its status.
std::string headline(const raw_ostream &os, const Finding &finding);

/// A finding, in the manner of a compiler's diagnostic.
void printEntry(raw_ostream &os, const RunFinding &entry);

/// "cpu      9 cases, 88.9% judged: 8 pass, 1 undefined"
std::string summaryLine(StringRef target, const VerdictCounts &verdicts);

void printSummary(raw_ostream &os, const FuzzStats &stats,
                  const FindingTracker &tracker);

json::Object entryToJSON(const RunFinding &entry);
json::Array findingsToJSON(const FindingTracker &tracker);

json::Value summaryToJSON(uint64_t seed, const FuzzStats &stats,
                          const FindingTracker &tracker);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_REPORT_H
