//===- FuzzListener.h - Progress reports from a fuzzing run ---------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FUZZLISTENER_H
#define MISFOLD_CAMPAIGN_FUZZ_FUZZLISTENER_H

#include "campaign/fuzz/FuzzStats.h"
#include "campaign/triage/FindingTracker.h"

namespace misfold {

/// What a run is about to test.
struct FuzzStart {
  /// "MLIR 22.1.8", or several such titles joined by "and".
  std::string compilers;
  uint64_t seed = 0;
  unsigned jobs = 0;
  std::string workdir;
};

/// Every method does nothing by default.
class FuzzListener {
public:
  virtual ~FuzzListener() = default;
  virtual void onFuzzStart(const FuzzStart &) {}
  /// Called many times a second.
  virtual void onProgress(const FuzzStats &, const FindingTracker &) {}
  /// A finding has been reduced and saved, or has changed its status.
  virtual void onFinding(const RunFinding &) {}
  /// misfold itself has failed on one case. The run goes on.
  virtual void onInternalError(StringRef /*message*/) {}
  virtual void onNote(StringRef /*message*/) {}
  /// No more cases will run.
  virtual void onFuzzStop() {}
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FUZZLISTENER_H
