//===- Reduce.h - A whole run of misfold reduce ---------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_REDUCE_H
#define MISFOLD_CAMPAIGN_CHECK_REDUCE_H

#include "campaign/JudgeOptions.h"
#include "campaign/check/CheckResult.h"
#include "oracles/shrink/Shrink.h"

namespace misfold {

struct ReduceOptions {
  std::string file;
  /// Holds the smallest case so far during the run, and the test at its end.
  std::string output;
  Selection selection;
  JudgeOptions judge;
  double seconds = 300;
};

/// Its methods are called in a worker process, whose stdout and stderr are
/// captured. So a listener must write to a descriptor of its own.
class ReduceListener {
public:
  virtual ~ReduceListener() = default;
  /// The failure that is about to be reduced.
  virtual void onFailure(const CheckResult &result) = 0;
  /// The size of a case that still fails.
  virtual void onSmaller(const Size &size) = 0;
  virtual void onReduced() = 0;
  /// The file has no finding, but `error` kept a part of it from being judged.
  virtual void onUnjudged(StringRef error) = 0;
};

struct ReduceResult {
  /// The reduced failure. Without a finding, the first result that should have
  /// been judged and was not, or else the last that was judged.
  CheckResult result;
  std::optional<Finding> finding;
  CommandStatus status;
};

/// Reduces the first failure in the file, and writes its test. SIGINT or
/// SIGTERM ends shrinking early. A second signal kills this process, which
/// leaves the smallest case so far in the output.
Expected<ReduceResult> reduceFile(const ReduceOptions &options,
                                  ReduceListener &listener);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_REDUCE_H
