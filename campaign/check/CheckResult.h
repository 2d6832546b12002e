//===- CheckResult.h - One function's verdict on one target ---------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_CHECKRESULT_H
#define MISFOLD_CAMPAIGN_CHECK_CHECKRESULT_H

#include "campaign/CommandStatus.h"
#include "campaign/check/ChunkCheck.h"
#include "compiler/isolation/Worker.h"

namespace misfold {

struct CheckResult {
  std::string file;
  int line = 0;
  /// Empty for a chunk that could not be read.
  std::string function;
  std::string passes, target, device;
  Judgement judgement;
  /// For a finding: the regression test with its signature, if there is one,
  /// and the features that the finding needs but that test lacks.
  std::string knownAs, variant;

  /// For a finding: Upstream, Known or New.
  Status status() const;
  /// "test.mlir:12: @function"
  std::string place() const;
};

/// One result for each target that has judged `checked`.
std::vector<CheckResult> resultsOf(const CheckedCode &checked,
                                   const ChunkCheck &check, const PassRun &run);

/// For sending a result between processes. report/Checks.h has the `--json`
/// form.
json::Value toJSON(const CheckResult &result);
bool fromJSON(const json::Value &value, CheckResult &result, json::Path path);

/// The message for a file in which `selection` matches no function.
std::string noFunction(StringRef path, const Selection &selection);

/// For a worker that died on `chunk`: BadInput if MLIR's parser or verifier
/// crashed, and otherwise HarnessFailed.
CommandStatus explainDeath(const CaseFile &chunk, const Death &death);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_CHECKRESULT_H
