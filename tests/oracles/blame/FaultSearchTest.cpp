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
/// for a snapshot with no IR. The digits of `parts` are their Snapshot::part.
static std::string blamed(FaultSearch::Granularity granularity,
                          StringRef states, SmallVector<size_t> order = {},
                          StringRef parts = "") {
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
            modules[states[position]],
            std::nullopt,
            parts.empty() ? 0U : parts[position] - '0'});
  }
  return search.fault() ? search.suspectsUpTo(search.fault()->rewrite.pass)
                        : search.suspectsUpTo("none");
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

TEST(FaultSearch, BlamesNoPatternWhoseInputCouldNotBeJudged) {
  EXPECT_EQ(blamed(FaultSearch::Steps, "r?r??w"), "3 to 5");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "r?r??w"), "");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "r??rw"), "4");
  EXPECT_EQ(blamed(FaultSearch::Rewrites, "r?w", {2, 0, 1}), "");
}

TEST(FaultSearch, BlamesUndefinedBehaviourThatNoLaterPassRemoves) {
  EXPECT_EQ(blamed(FaultSearch::Steps, "ruw"), "1");
  EXPECT_EQ(blamed(FaultSearch::ProjectPasses, "ru??"), "1");
  EXPECT_EQ(blamed(FaultSearch::ProjectPasses, "rurw"), "3");
}

TEST(FaultSearch, KeepsThePartsOfAProgramApart) {
  auto inParts = [](StringRef states, StringRef parts) {
    return blamed(FaultSearch::ProjectPasses, states, {}, parts);
  };
  EXPECT_EQ(inParts("rr??w", "01112"), "4");
  EXPECT_EQ(inParts("r?w", "001"), "1 to 2");
  EXPECT_EQ(inParts("rurr", "0122"), "1");
  EXPECT_EQ(inParts("ru?w", "0122"), "2 to 3");
  EXPECT_EQ(inParts("r???r??", "0111220"), "1 to none");
}
