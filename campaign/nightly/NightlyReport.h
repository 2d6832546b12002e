//===- NightlyReport.h - The outcome of a nightly job ---------------------===//

#ifndef MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLYREPORT_H
#define MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLYREPORT_H

#include "campaign/CommandStatus.h"
#include "campaign/store/RunRecord.h"

namespace misfold {

/// One line of the job's report, and one test case in junit.xml.
struct NightlyCheck {
  enum Group : uint8_t { Step, Target, Finding, Kernel } group = Step;
  enum Outcome : uint8_t {
    Passed,
    /// Worth reporting, but no reason to fail the job.
    Skipped,
    /// The compiler under test is at fault.
    Failed,
    /// misfold or the job's set-up is at fault.
    Broken,
  } outcome = Passed;
  std::string name, message;
  /// For a finding, its program; for a kernel, the diff of its IR.
  std::string details;
  double seconds = 0;
  /// It is a finding whose status is `latent`.
  bool isLatent = false;
};

/// For sending a check between processes.
json::Value toJSON(const NightlyCheck &check);
bool fromJSON(const json::Value &value, NightlyCheck &check, json::Path path);

struct NightlyReport {
  std::string label;
  /// In ISO 8601.
  std::string started;
  std::vector<NightlyCheck> checks;
  /// The sum of the job's fuzzing runs.
  RunRecord fuzzing;
  int64_t knownFindings = 0;

  /// The checks of `group` with `outcome`. nullopt matches any.
  std::vector<const NightlyCheck *>
  select(std::optional<NightlyCheck::Group> group,
         std::optional<NightlyCheck::Outcome> outcome) const;
  Exit status() const;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_NIGHTLY_NIGHTLYREPORT_H
