//===- Report.h - The tallies of a replay ---------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_REPLAY_REPORT_H
#define MISFOLD_BACKENDS_GPU_REPLAY_REPORT_H

#include "backends/gpu/Run.h"
#include "backends/gpu/replay/Replayer.h"

namespace misfold::replay {

/// The results of replaying a bundle. A case that fails as it did in the run
/// that made the bundle keeps the blame and the status that it got there. Any
/// other failure is a new finding.
struct Report {
  struct Case {
    uint64_t index = 0;
    Verdict verdict = Verdict::Pass;
    std::string reason, signature;
    /// False for a case with no saved code, whose verdict is the recorded one.
    bool wasRun = true;
    int64_t launches = 0;
  };

  /// Cases that were not judged, and have the same verdict and kind of reason.
  struct NotJudged {
    Case first;
    int64_t count = 0;
  };

  /// A case that did not repeat its recorded result.
  struct Difference {
    uint64_t index = 0;
    Verdict recorded, verdict;
    std::string reason;
  };

  /// A case on which the GPU and the emulator disagree, and its lit test.
  struct Disagreement {
    uint64_t index = 0;
    std::string reason, file;
  };

  /// Counts the case of `record`, and writes the lit test of a new finding or a
  /// disagreement. Throws if the test cannot be written.
  void add(const Record &record, const Result &result);
  /// Counts a case that has no saved code, with its recorded verdict.
  void addUnsaved(const Record &record);

  int64_t count(Agreement agreement) const {
    return agreements[size_t(agreement)];
  }
  /// Whether the replay has found what it looks for: a disagreement with
  /// --against-emulator, and otherwise a finding that failsRun().
  bool hasFailed() const;
  /// Why a replay that has not failed still shows nothing; or "" if it passes.
  std::string whyInconclusive() const;

  const Bundle &bundle;
  const DeviceChoice &device;
  const ReplayOptions &options;

  std::vector<Case> cases;
  /// By signature, with the fields that `misfold fuzz --json` gives a finding.
  std::map<std::string, json::Object> findings;
  std::map<std::string, NotJudged> notJudged;
  std::vector<Difference> differences;
  std::vector<Disagreement> disagreements;
  /// Numbers of cases, indexed by Verdict and by Agreement.
  std::array<int64_t, verdictNames.size()> verdicts{};
  std::array<int64_t, size_t(Agreement::Disagrees) + 1> agreements{};
  /// Cases that were run and judged; those of them that launched a kernel; the
  /// kernel launches of all cases; and cases with no saved code.
  int64_t judged = 0, launched = 0, launches = 0, notRun = 0;
  double seconds = 0;
  /// A case's file could not be read, or verdicts.jsonl lacks some cases.
  bool isBundleDamaged = false;
  bool wasInterrupted = false;
};

/// Whether a finding's status makes the exit status 1, as in `misfold fuzz`.
bool failsRun(const json::Object &finding);

/// The summary for a terminal, and the output of --json.
std::string toText(const Report &report);
json::Value toJSON(const Report &report);

} // namespace misfold::replay

#endif // MISFOLD_BACKENDS_GPU_REPLAY_REPORT_H
