//===- FaultSearchTest.cpp - The search over snapshots --------------------===//

#include "oracles/blame/FaultSearch.h"
#include "backends/Targets.h"
#include "tests/Support.h"

using namespace misfold;

/// A function that returns the result of `op`, and should return 3 + 5.
static Case summing(StringRef op) {
  return makeCase(("func.func @kernel(%a: i32, %b: i32) -> i32 { %r = " + op +
                   " : i32\n return %r : i32 }")
                      .str(),
                  "", {i32s({}, {3}), i32s({}, {5})});
}

/// Gives a FaultSearch one snapshot for each character of `states`, in `order`,
/// and returns the passes that it blames. Each pass is named for its position.
/// A state is `r` for right, `w` for wrong, `u` for undefined behaviour, or `?`
/// for a snapshot with no IR.
static std::string blamed(FaultSearch::Granularity granularity,
                          StringRef states, SmallVector<size_t> order = {}) {
  Case right = summing("arith.addi %a, %b"),
       wrong = summing("arith.subi %a, %b"), poison = summing("ub.poison");
  misfold::Setup setup{testCompilers(), rewriteTarget()};
  Expectation expectation(right, {});
  FaultSearch search(setup, &expectation, granularity, *right.module);
  if (order.empty())
    order = llvm::to_vector(llvm::seq(states.size()));
  for (size_t position : order) {
    std::map<char, ModuleOp> modules = {
        {'r', *right.module}, {'w', *wrong.module}, {'u', *poison.module}};
    search({position,
            {.pass = std::to_string(position)},
            modules[states[position]]});
  }
  return search.fault() ? search.suspectsUpTo(search.fault()->rewrite.pass)
                        : "none";
}

TEST(FaultSearch, BlamesTheFirstWrongSnapshotAfterTheLastRightOne) {
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "rrww"), "2");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "rwrww"), "3");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "rwr"), "none");
}

TEST(FaultSearch, TakesSnapshotsInTheOrderOfABisection) {
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "rrrwwwww", {7, 0, 4, 2, 3}), "3");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "rrrrrwww", {7, 0, 5, 3, 4}), "5");
}

TEST(FaultSearch, BlamesARangeOfPassesButNeverOfPatterns) {
  EXPECT_EQ(blamed(FaultSearch::Steps, "r?r??w"), "3 to 5");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "r?r??w"), "5");
}

TEST(FaultSearch, NeedsAWrongValueToBlameAnotherProject) {
  EXPECT_EQ(blamed(FaultSearch::Steps, "ruw"), "1");
  EXPECT_EQ(blamed(FaultSearch::ProjectPasses, "ruw"), "1 to 2");
  EXPECT_EQ(blamed(FaultSearch::ProjectPasses, "ru"), "none");
}
