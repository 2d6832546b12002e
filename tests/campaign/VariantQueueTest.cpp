//===- VariantQueueTest.cpp - Sharing the time for variant checks ---------===//

#include "campaign/fuzz/VariantQueue.h"
#include "tests/Support.h"

using namespace misfold;

static Job checkOf(uint64_t index, Features features) {
  return {Job::CheckVariant,
          {index},
          {.verdict = Verdict::WrongResult,
           .culprit = {0, "bufferize"},
           .features = std::move(features)}};
}

TEST(VariantQueue, ARareHitWaitsAndThenGoesFirst) {
  KnownBugs known;
  known.addOpen("wrong-result bufferize", {"frequent.mlir", "", {"global"}});
  VariantQueue queue;
  auto next = [&](double busySeconds) {
    std::optional<Job> job = queue.take(known, busySeconds);
    return job ? job->caseId.index : 0;
  };
  queue.add(checkOf(1, {"global", "loop"}), known);
  EXPECT_EQ(next(0), 1);
  queue.add(checkOf(2, {"gather"}), known);
  queue.add(checkOf(3, {"global", "pad"}), known);
  EXPECT_EQ(next(0), 0) << "a check is running";
  queue.finish(10);
  EXPECT_EQ(next(10), 0) << "there is no time";
  EXPECT_EQ(next(1000), 2);
  queue.finish(1);
  known.accept("wrong-result bufferize", {"pad"});
  EXPECT_EQ(next(1000), 0) << "its features have been accepted";
}
