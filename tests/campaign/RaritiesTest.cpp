//===- RaritiesTest.cpp - Rare rewrites get the attention -----------------===//

#include "campaign/feedback/Rarities.h"
#include "generators/Records.h"

#include <gtest/gtest.h>

namespace misfold {

static Bytes caseWithSteps(uint64_t seed, size_t steps) {
  Random random(seed);
  std::vector<Bytes> records = {randomHeader(random),
                                randomOpRecord(allRules().front(), random)};
  for (; steps > 0; --steps)
    records.push_back(randomStepRecord(random));
  return joinRecords(records);
}

static Feedback firing(uint32_t rewrite, uint32_t step = 0, int64_t size = 9) {
  return {.rewrites = {rewrite}, .firstSteps = {step}, .bytesRead = {size}};
}

TEST(Rarities, PicksTheRareRewriteUntilItHasHadItsTurn) {
  Rarities rarities;
  Random random(1);
  EXPECT_TRUE(rarities.pick(random).empty());

  Bytes common = caseWithSteps(1, 1), rare = caseWithSteps(2, 1);
  for (int round = 0; round < 100; ++round)
    rarities.note(common, firing(1));
  rarities.note(rare, firing(2));
  auto countRare = [&] {
    return llvm::count_if(llvm::seq(100), [&](int) {
      return rarities.pick(random) == ArrayRef(rare);
    });
  };
  EXPECT_GE(countRare(), 98);
  EXPECT_NEAR(countRare(), 50, 3);
}

TEST(Rarities, DropsTheStepsAfterTheRewrite) {
  Rarities rarities;
  Random random(1);
  rarities.note(caseWithSteps(1, 5), firing(1, /*step=*/1));
  EXPECT_EQ(rarities.pick(random).vec(), caseWithSteps(1, 2));
}

TEST(Rarities, KeepsSmallInputsButNotForEver) {
  Rarities rarities;
  Random random(1);
  Bytes small = caseWithSteps(1, 1), large = caseWithSteps(2, 1);
  auto noteOften = [&](const Bytes &choices, int64_t size, int count) {
    for (; count > 0; --count)
      rarities.note(choices, firing(1, 0, size));
  };
  noteOften(small, 10, 8);
  noteOften(large, 100, 8);
  EXPECT_EQ(rarities.pick(random).vec(), small);
  noteOften(large, 100, 200);
  EXPECT_EQ(rarities.pick(random).vec(), large);
}

} // namespace misfold
