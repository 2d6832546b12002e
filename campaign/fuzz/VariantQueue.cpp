//===- VariantQueue.cpp - Hits that wait for a variant check --------------===//

#include "campaign/fuzz/VariantQueue.h"

namespace misfold {

/// The rationed checks get this share of the executors' time, and a head start.
static constexpr double variantShare = 0.08, freeVariantSeconds = 2;

void VariantQueue::add(Job job, const KnownBugs &known) {
  Group &group = groups[known.groupOf(job.hit)];
  // A culprit with an op has few features, so a new one is likely to be a new
  // bug. Other hits often have a new feature by chance.
  group.isRationed = job.hit.culprit.op.empty();
  group.waiting.push_back(std::move(job));
}

std::optional<Job> VariantQueue::take(const KnownBugs &known,
                                      double busySeconds) {
  bool hasTime =
      rationedSeconds < freeVariantSeconds + variantShare * busySeconds;
  while (!running) {
    Group *next = nullptr;
    for (Group &group : llvm::make_second_range(groups))
      if (!group.waiting.empty() && (hasTime || !group.isRationed) &&
          (!next || group.seconds < next->seconds))
        next = &group;
    if (!next)
      break;
    Job job = std::move(next->waiting.back());
    next->waiting.pop_back();
    // Another check may have accepted its features in the meantime.
    Features features = known.featuresOf(job.hit.signature().str());
    if (newFeatures(job.hit.features, features).empty())
      continue;
    job.known = {features.begin(), features.end()};
    running = next;
    return job;
  }
  return std::nullopt;
}

void VariantQueue::finish(double seconds) {
  running->seconds += seconds;
  if (running->isRationed)
    rationedSeconds += seconds;
  running = nullptr;
}

} // namespace misfold
