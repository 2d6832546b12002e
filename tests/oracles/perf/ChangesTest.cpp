//===- ChangesTest.cpp - Tests of classifying changes in timings ----------===//

#include "oracles/perf/Changes.h"
#include "oracles/perf/Standings.h"

#include <gtest/gtest.h>

namespace misfold {

static Timing timing(StringRef kernel, double seconds, StringRef code,
                     size_t count = 30) {
  Timing made{.kernel = kernel.str(),
              .recipe = "loops",
              .sourceHash = "source",
              .codeHash = code.str()};
  for (size_t i = 0; i < count; ++i)
    made.seconds.push_back(seconds * (1 + 0.001 * double(i * 7 % 11)));
  return made;
}

static Change changeOf(const std::vector<Timing> &before,
                       const std::vector<Timing> &after,
                       const ChangeOptions &options = {}) {
  BenchRun a{.timings = before}, b{.timings = after};
  for (const Difference &row : compareRuns(a, b, options).rows)
    if (row.either().kernel == "k")
      return row.change;
  throw std::logic_error("there is no row for k");
}

TEST(Changes, MustExceedTheMinimumEffect) {
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {timing("k", 1.15, "b")}),
            Change::Slower);
  EXPECT_EQ(changeOf({timing("k", 1.15, "a")}, {timing("k", 1, "b")}),
            Change::Faster);
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {timing("k", 1.04, "b")}),
            Change::Insignificant);
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {timing("k", 1.04, "b")},
                     {.minEffect = 0.02}),
            Change::Slower);
}

TEST(Changes, TheSameCodeIsNeverSlower) {
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {timing("k", 3, "a")}),
            Change::SameCode);
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {timing("k", 3, "a")},
                     {.trustsHashes = false}),
            Change::Slower);
  // Timings imported from another tool have no code hash, and empty hashes must
  // not count as equal.
  EXPECT_EQ(changeOf({timing("k", 1, "")}, {timing("k", 3, "")}),
            Change::Slower);
}

/// The position of the run since which a kernel with these times is slow.
static std::optional<size_t> slowSince(ArrayRef<double> times) {
  std::vector<BenchRun> runs;
  for (double time : times)
    runs.push_back({.timings = {timing("k", time, std::to_string(time))}});
  return findStandings(runs, {}).begin()->second.slowSince;
}

TEST(Standings, ASlowdownIsOpenUntilTheKernelIsFastAgain) {
  EXPECT_EQ(slowSince({1, 1.04}), std::nullopt);
  EXPECT_EQ(slowSince({1, 4, 4, 4}), 1u);
  EXPECT_EQ(slowSince({1, 4, 2}), 1u);
  EXPECT_EQ(slowSince({1, 1.07, 1.04}), 1u);
  EXPECT_EQ(slowSince({1, 4, 1.01}), std::nullopt);
  EXPECT_EQ(slowSince({1, 4, 1, 4}), 3u);
}

TEST(Changes, MachineDriftIsNotASlowdown) {
  for (StringRef other : {Timing::gaugeKernel, "unchanged"}) {
    auto with = [&](double machine, double kernel) {
      return changeOf({timing(other, 1, "x"), timing("k", 1, "a")},
                      {timing(other, machine, "x"), timing("k", kernel, "b")});
    };
    EXPECT_EQ(with(1.3, 1.35), Change::Inconclusive);
    EXPECT_EQ(with(1.3, 2), Change::Slower);
    EXPECT_EQ(with(1.3, 1), Change::Insignificant);
  }
}

TEST(Changes, MissingEvidenceIsNotReportedAsUnchanged) {
  EXPECT_EQ(changeOf({timing("k", 1, "a", 3)}, {timing("k", 9, "b", 3)}),
            Change::Inconclusive);
  EXPECT_EQ(changeOf({}, {timing("k", 1, "a")}), Change::NotComparable);
  Timing larger = timing("k", 2, "a"), wrong = timing("k", 1, "a", 0);
  larger.sourceHash = "other sizes";
  wrong.verdict = Verdict::WrongResult;
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {larger}), Change::NotComparable);
  EXPECT_EQ(changeOf({timing("k", 1, "a")}, {wrong}), Change::NotComparable);
}

TEST(Changes, MoreKernelsNeedMoreEvidence) {
  std::vector<std::pair<Timing, Timing>> pairs = {
      {timing("k", 1, "a", 12), timing("k", 2, "b", 12)}};
  EXPECT_EQ(compareInterleaved(pairs, {}).rows.front().change, Change::Slower);
  pairs.resize(200, {timing("other", 1, "a", 12), timing("other", 1, "b", 12)});
  EXPECT_EQ(compareInterleaved(pairs, {}).rows.front().change,
            Change::Inconclusive);
}

TEST(Changes, InstructionCountsAreReportedApartFromTimes) {
  Timing before = timing("k", 1, "a", 0), after = timing("k", 1, "b", 0);
  before.instructions = 100;
  after.instructions = 150;
  EXPECT_EQ(changeOf({before}, {after}), Change::MoreInstructions);
}

TEST(Changes, AChangePointNeedsDifferentMachineCode) {
  std::vector<Timing> runs(10, timing("k", 1, "a"));
  runs.resize(20, timing("k", 1.5, "a"));
  auto history =
      llvm::to_vector_of<const Timing *>(llvm::make_pointer_range(runs));
  EXPECT_TRUE(findChangePoints(history, {}).changes.empty());
  for (Timing &later : llvm::drop_begin(runs, 10))
    later.codeHash = "b";
  ASSERT_EQ(findChangePoints(history, {}).changes.size(), 1U);
  EXPECT_EQ(findChangePoints(history, {}).changes.front().position, 10U);
}

} // namespace misfold
