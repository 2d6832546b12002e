//===- RareRewrites.h - Favours the least tested rewrites -----------------===//
//
// Coverage stops rewarding a pattern after its first hit, but most patterns are
// wrong on only a few inputs, and random programs fire a few patterns far more
// often than the rest. So this keeps some inputs for every rewrite, and offers
// those of the least tested rewrites for mutation.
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

  /// Returns a small, recent input that triggers a rewrite which has seldom
  /// fired and seldom been picked. Empty if no rewrite has fired yet.
  Bytes pick(Random &random);

private:
  struct Input {
    Bytes choices;
    /// The number of recipe steps up to and including the one in which the
    /// rewrite fired.
    size_t steps = 0;
    /// A weighted count of its ops and steps. It grows by one whenever a larger
    /// input fails to replace it, so that old inputs are replaced in the end.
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
