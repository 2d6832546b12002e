//===- Feedback.h - What a case tells the source of its choices -----------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FEEDBACK_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FEEDBACK_H

#include "generators/engine/Generator.h"

namespace misfold {

struct Rewrites;

struct Feedback {
  /// As in Rewrites. Only a case that passes has any: the mutants of one that
  /// hits a bug would mostly hit it again, and those of one that is not judged
  /// would not be either.
  std::vector<uint32_t> features;
  /// The keys and the values of Rewrites::firstSteps. Likewise.
  std::vector<uint32_t> rewrites, firstSteps;
  /// Of each record of the choices.
  std::vector<int64_t> bytesRead;
};

Feedback feedbackOf(const Generated &generated, const Rewrites &rewrites);

json::Value toJSON(const Feedback &feedback);
bool fromJSON(const json::Value &value, Feedback &feedback, json::Path path);

/// Features share this many of libFuzzer's counters.
inline constexpr size_t counterCount = size_t(1) << 18;

/// The counters that have been set.
class Coverage {
public:
  /// Returns how many of the features are new.
  int add(ArrayRef<uint32_t> features);
  int64_t size() const { return count; }

private:
  std::vector<bool> isSet = std::vector<bool>(counterCount);
  int64_t count = 0;
};

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FEEDBACK_H
