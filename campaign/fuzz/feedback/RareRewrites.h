//===- RareRewrites.h - The rewrites that have had the least testing
//----------===//
//
// Coverage is content once a pattern has fired. But a pattern is wrong on only
// some of what it matches, and new programs fire a few patterns far more often
// than the others. This evens that out.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_RAREREWRITES_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_RAREREWRITES_H

#include "campaign/fuzz/feedback/Feedback.h"

#include "llvm/ADT/MapVector.h"

namespace misfold {

class RareRewrites {
public:
  void note(ArrayRef<uint8_t> choices, const Feedback &feedback);

  /// A small, recent input of a rewrite that has seldom fired, and seldom been
  /// picked. Empty if none has fired.
  Bytes pick(Random &random);

private:
  struct Input {
    Bytes choices;
    /// Those up to and with the rewrite's.
    size_t steps = 0;
    /// By its ops and steps, and one more for each input that it outlasts.
    int64_t size = INT64_MAX;
  };
  struct Rewrite {
    size_t firings = 0, picks = 0;
    std::array<Input, 4> inputs;
  };
  llvm::MapVector<uint64_t, Rewrite> all;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_RAREREWRITES_H
