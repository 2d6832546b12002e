//===- Report.h - What a replay tells its user ----------------------------===//

#ifndef MISFOLD_TOOLS_REPLAY_REPORT_H
#define MISFOLD_TOOLS_REPLAY_REPORT_H

#include "backends/gpu/Run.h"
#include "tools/replay/Replayer.h"

#include <ostream>

namespace misfold::replay {

/// The accounts of a replay, in the form of those of `misfold fuzz`. Where a
/// case fails as it did in that run, it keeps the blame and the status that it
/// got there. Any other failure is new.
class Report {
public:
  /// The tests of new findings go under `workdir`.
  Report(const Bundle &bundle, const DeviceChoice &device, std::string workdir)
      : bundle(bundle), device(device), workdir(std::move(workdir)) {}

  void add(const Record &record, const Result &result);
  /// For a case that has no code.
  void addUnsaved(const Record &record);

  void print(std::ostream &os, double seconds) const;
  nlohmann::json toJSON(double seconds) const;

  int64_t judgedHere() const { return judgedOnDevice; }
  bool hasFailingFinding() const;
  int64_t count(Result::Agreement agreement) const {
    return agreements[agreement];
  }

private:
  void tally(const Record &result, int64_t launchCount, bool wasRun);
  bool hasCompared() const {
    return count(Result::NotCompared) + notRun < std::ssize(results);
  }
  std::string writeTest(uint64_t index, const std::string &test) const;

  const Bundle &bundle;
  const DeviceChoice &device;
  std::string workdir;

  std::array<int64_t, verdictNames.size()> verdicts{};
  int64_t judgedOnDevice = 0, launched = 0, launches = 0, notRun = 0;
  std::array<int64_t, Result::Disagrees + 1> agreements{};
  /// By signature, and by verdict and reason.
  std::map<std::string, nlohmann::json> findings, obstacles;
  std::vector<nlohmann::json> results, differences, disagreements;
};

} // namespace misfold::replay

#endif // MISFOLD_TOOLS_REPLAY_REPORT_H
