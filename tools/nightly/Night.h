//===- NightlyReport.h - What a nightly job has found
//-----------------------------===//

#ifndef MISFOLD_TOOLS_NIGHTLY_NIGHT_H
#define MISFOLD_TOOLS_NIGHTLY_NIGHT_H

#include "campaign/store/RunRecord.h"
#include "tools/Exit.h"

namespace misfold {

/// One line of the job's report, and one test case in JUnit's.
struct NightlyCheck {
  enum Group : uint8_t { Step, Target, Finding, Kernel } group;
  /// The worst last.
  enum Outcome : uint8_t {
    Passed,
    /// Neither a pass nor a reason to fail.
    Skipped,
    /// The compiler under test is at fault.
    Failed,
    /// The job itself is.
    Broken,
  } outcome;
  std::string name, message;
  /// For a finding, its program; for a kernel, the diff of its IR.
  std::string details;
  double seconds = 0;
};

/// The RunRecord::shard of the empty run with which a merge ends its batch.
inline constexpr const char *mergeMark = "merge";

/// What `--require` takes beside targets.
inline constexpr StringRef benchStep = "bench";

struct NightlyReport {
  std::string label;
  /// In ISO 8601.
  std::string started;
  std::vector<NightlyCheck> checks;
  /// The sum of its runs of the fuzzer.
  RunRecord fuzzing;
  int64_t knownFindings = 0;

  Exit status() const;
  /// "Failed: 2 new or regressed findings, 1 slowdown"
  std::string headline() const;
};

std::string toJUnit(const NightlyReport &report);
std::string toMarkdown(const NightlyReport &report);
json::Value toJSON(const NightlyReport &report);
/// For a terminal: what has not passed, and the headline.
void print(raw_ostream &os, const NightlyReport &report);

} // namespace misfold

#endif // MISFOLD_TOOLS_NIGHTLY_NIGHT_H
