//===- Feedback.h - The coverage that one case has reached ----------------===//

#ifndef MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FEEDBACK_H
#define MISFOLD_CAMPAIGN_FUZZ_FEEDBACK_FEEDBACK_H

#include "generators/engine/Generator.h"

namespace misfold {

struct Rewrites;

struct Feedback {
  /// Rewrites::features, but empty unless the case passed. Mutants of a failing
  /// case would mostly hit the same bug, and mutants of an unjudged case would
  /// mostly be unjudged too.
  std::vector<uint32_t> features;
  /// The keys and values of Rewrites::firstSteps. Empty unless the case passed
  /// and is small, since the mutants of a large program would be slow.
  std::vector<uint32_t> rewrites, firstSteps;
  /// The name of each step of the recipe that has changed the IR, and "" for
  /// the others; also empty unless the case passed.
  std::vector<std::string> activeSteps;
  /// For each record of the choices, how many of its bytes the generator read.
  std::vector<int64_t> bytesRead;
};

Feedback feedbackOf(const Generated &generated, const Rewrites &rewrites);

json::Value toJSON(const Feedback &feedback);
bool fromJSON(const json::Value &value, Feedback &feedback, json::Path path);

/// The number of libFuzzer counters that features are hashed into.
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
