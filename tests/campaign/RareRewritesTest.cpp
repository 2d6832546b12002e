//===- RareRewritesTest.cpp - Rare rewrites are picked most ---------------===//

#include "campaign/fuzz/feedback/RareRewrites.h"
#include "generators/engine/Records.h"

#include <gtest/gtest.h>

namespace misfold {

static Bytes caseWithSteps(uint64_t seed, size_t steps, size_t ops = 1) {
  Random random(seed);
  std::vector<Bytes> records = {randomHeader(random)};
  for (; ops > 0; --ops)
    records.push_back(randomOpRecord(allRules().front(), random));
  for (; steps > 0; --steps)
    records.push_back(randomStepRecord(random));
  return joinRecords(records);
}

static Feedback firing(uint32_t rewrite, uint32_t step = 0) {
  return {.rewrites = {rewrite}, .firstSteps = {step}};
}

TEST(RareRewrites, PrefersTheRareRewriteUntilItsPicksCatchUp) {
  RareRewrites rareRewrites;
  Random random(1);
  EXPECT_TRUE(rareRewrites.pick(random).empty());

  Bytes common = caseWithSteps(1, 1), rare = caseWithSteps(2, 1);
  for (int round = 0; round < 300; ++round)
    rareRewrites.note(common, firing(1));
  rareRewrites.note(rare, firing(2));
  auto countRare = [&] {
    return llvm::count_if(
        llvm::seq(100), [&](int) { return rareRewrites.pick(random) == rare; });
  };
  EXPECT_GE(countRare(), 95);
  EXPECT_NEAR(countRare(), 50, 3);
}

TEST(RareRewrites, DropsTheStepsAfterTheRewrite) {
  RareRewrites rareRewrites;
  Random random(1);
  rareRewrites.note(caseWithSteps(1, 5), firing(1, /*step=*/1));
  EXPECT_EQ(rareRewrites.pick(random), caseWithSteps(1, 2));
}

TEST(RareRewrites, PrefersSmallInputsButReplacesThemInTheEnd) {
  RareRewrites rareRewrites;
  Random random(1);
  Bytes small = caseWithSteps(1, 1), large = caseWithSteps(2, 1, 5);
  auto noteOften = [&](const Bytes &choices, int count) {
    for (; count > 0; --count)
      rareRewrites.note(choices, firing(1));
  };
  noteOften(small, 8);
  noteOften(large, 8);
  EXPECT_EQ(rareRewrites.pick(random), small);
  noteOften(large, 200);
  EXPECT_EQ(rareRewrites.pick(random), large);
}

} // namespace misfold
