//===- SupervisorTest.cpp - A bad case costs only itself ------------------===//

#include "campaign/fuzz/Supervisor.h"
#include "ir/case/Codegen.h"
#include "tests/Support.h"

using namespace misfold;

static constexpr uint64_t cases = 60;

/// Fuzzes with a planted fault, and returns the count of each verdict.
static VerdictCounts fuzzWith(StringRef fault, StringRef target,
                              StringRef signature) {
  TemporaryDirectory directory;
  // Keep the limit low even for faults that do not hang: a random program may
  // hit a real hang, which costs twenty times the limit.
  double timeLimit = fault == "hang"     ? 0.02
                     : fault == "dawdle" ? 0.05
                     : fault == "hoard"  ? 60
                                         : 2;
  Plan plan{
      {&allFamilies().back()},
      {findTarget(target)},
      unwrap(testCompilers().readRecipe(("--plant=fault=" + fault).str())),
      /*tuning=*/Recipe{Codegen::withoutBf16Instructions()},
      /*seed=*/1,
      {.timeLimit = timeLimit}};
  FindingTracker tracker = unwrap(FindingTracker::open(directory / "w"));
  if (!signature.empty())
    tracker.known.addOpen(signature.str(), {"known.mlir"});
  FuzzListener silent;
  Supervisor supervisor(testCompilers(), plan, tracker, 2, silent);
  EXPECT_FALSE(supervisor.fuzz({.cases = cases}));

  const FuzzStats &stats = supervisor.stats();
  EXPECT_EQ(stats.harnessFailures, std::vector<std::string>());
  EXPECT_EQ(stats.verdicts.total(), int64_t(cases));
  auto entries = tracker.entries();
  EXPECT_EQ(llvm::count_if(entries,
                           [](auto *entry) {
                             return entry->finding.status == Status::Known;
                           }),
            !signature.empty());
  return stats.verdicts;
}

TEST(Supervisor, SurvivesCrashesHangsAndRunawayAllocation) {
  VerdictCounts crashes =
      fuzzWith("crash", "rewrite", "crash PlantedPattern on arith.subi");
  int64_t struck = crashes[Verdict::Crash];
  EXPECT_GT(struck, 0);
  EXPECT_GT(crashes[Verdict::Pass], struck);

  // The seed is the same, so each fault must fail as many cases, and no others.
  EXPECT_EQ(
      fuzzWith("hoard", "rewrite", "crash PlantedPattern on arith.subi").counts,
      crashes.counts);
  VerdictCounts hangs = fuzzWith("hang", "rewrite", "timeout plant");
  EXPECT_EQ(hangs[Verdict::Timeout], struck);
  EXPECT_EQ(hangs[Verdict::Pass], crashes[Verdict::Pass]);
}

TEST(Supervisor, ASlowStepIsNoTimeout) {
  VerdictCounts verdicts = fuzzWith("dawdle", "rewrite", "");
  EXPECT_EQ(verdicts[Verdict::Timeout], 0);
  EXPECT_GT(verdicts[Verdict::Pass], int64_t(cases) * 9 / 10);
}

TEST(Supervisor, SurvivesKernelsThatDie) {
  VerdictCounts verdicts = fuzzWith("allocate", "cpu", "crash compiled-code");
  EXPECT_GT(verdicts[Verdict::Crash], 0);
  EXPECT_GT(verdicts[Verdict::Pass], verdicts[Verdict::Crash]);
}
