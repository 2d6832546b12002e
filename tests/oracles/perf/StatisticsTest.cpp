//===- StatisticsTest.cpp - Tests of the statistics on fixed samples ------===//

#include "oracles/perf/Statistics.h"
#include "generators/engine/Choices.h"

#include <gtest/gtest.h>
#include <numeric>

namespace misfold {

using Times = std::vector<double>;

/// Returns `count` pseudo-random values within the fraction `spread` of
/// `level`.
static Times around(double level, size_t count, double spread, unsigned seed) {
  Random random(seed);
  Times times(count);
  for (double &time : times)
    time = level * (1 + spread * double(random.range(-1000, 1000)) / 1000);
  return times;
}

TEST(Statistics, Medians) {
  EXPECT_EQ(median({3}), 3);
  EXPECT_EQ(median({9, 1, 4}), 4);
  EXPECT_EQ(median({9, 1, 4, 2}), 3);
  // By the binomial distribution, the 95% interval of 30 values runs from the
  // 10th to the 21st.
  Times ranks(30);
  std::iota(ranks.rbegin(), ranks.rend(), 1);
  EXPECT_EQ(medianInterval(ranks).low, 10);
  EXPECT_EQ(medianInterval(ranks).high, 21);
  EXPECT_EQ(medianInterval({5, 2}).low, 2);
}

TEST(Statistics, MannWhitneyAsWorkedByHand) {
  // The U statistic is 21 of a possible 25. Under the null hypothesis its mean
  // is 12.5 and its variance 275 / 12.
  Shift shift = compareSamples({1, 2, 3, 5, 8}, {4, 6, 7, 9, 10});
  EXPECT_DOUBLE_EQ(shift.ratio, 7.0 / 3);
  EXPECT_NEAR(shift.p, 0.0947, 1e-4);
  EXPECT_NEAR(compareSamples({1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}).p, 0.01219,
              1e-5);
  EXPECT_NEAR(shift.minPossibleP, 0.01219, 1e-5);
  EXPECT_EQ(compareSamples({2, 2, 2}, {2, 2, 2}).p, 1);
}

TEST(Statistics, SignedRanksAsWorkedByHand) {
  // The ranks of the pairs that got slower sum to 13 of 15. Under the null
  // hypothesis the variance of that sum is 13.75.
  Shift shift = comparePairs({10, 10, 10, 10, 10}, {10.1, 9.8, 13, 14, 15});
  EXPECT_NEAR(shift.ratio, 1.3, 1e-12);
  EXPECT_NEAR(shift.p, 0.1775, 1e-4);
  EXPECT_EQ(comparePairs({1, 2}, {1, 2}).p, 1);
}

TEST(Statistics, PairingCancelsChangesInMachineSpeed) {
  Times speed = around(1, 30, 0.6, 1);
  Times before = around(1, 30, 0.02, 2), after = around(1.15, 30, 0.02, 3);
  for (auto [factor, a, b] : llvm::zip_equal(speed, before, after)) {
    a *= factor;
    b *= factor;
  }
  Shift paired = comparePairs(before, after);
  EXPECT_LT(paired.p, 1e-5);
  EXPECT_GT(paired.interval.low, 1.13);
  EXPECT_LT(paired.interval.high, 1.17);
  EXPECT_GT(compareSamples(before, after).p, 0.01);
}

TEST(Statistics, TheIntervalHasItsStatedCoverage) {
  int held = 0, alarms = 0;
  for (unsigned seed = 0; seed < 200; seed += 2) {
    Shift shift =
        compareSamples(around(1, 30, 0.2, seed), around(1, 30, 0.2, seed + 1));
    held += shift.interval.low <= 1 && 1 <= shift.interval.high;
    alarms += shift.p < 0.01;
  }
  EXPECT_GE(held, 90);
  EXPECT_LE(alarms, 3);
}

TEST(Statistics, Holm) {
  Times corrected = holmCorrection({0.04, 0.01, 0.03, 0.6});
  for (auto [got, want] :
       llvm::zip_equal(corrected, Times{0.09, 0.04, 0.09, 0.6}))
    EXPECT_NEAR(got, want, 1e-12);
}

static std::vector<size_t> stepsOf(const Times &values) {
  std::vector<size_t> positions;
  for (ChangePoint change :
       findChangePoints(values, [](size_t) { return true; }, 0.05).changes)
    positions.push_back(change.position);
  return positions;
}

static Times joined(std::initializer_list<Times> parts) {
  Times all;
  for (const Times &part : parts)
    llvm::append_range(all, part);
  return all;
}

TEST(Statistics, FindsStepsAgainstTheSeriesOwnNoise) {
  auto series = [](double spread) {
    return joined({around(1, 40, spread, 1), around(1.15, 25, spread, 2),
                   around(0.9, 30, spread, 3)});
  };
  EXPECT_EQ(stepsOf(series(0.02)), (std::vector<size_t>{40, 65}));
  EXPECT_TRUE(stepsOf(series(0.3)).empty());
  Levels levels =
      findChangePoints(series(0.02), [](size_t at) { return at != 65; }, 0.05);
  ASSERT_FALSE(levels.changes.empty());
  for (ChangePoint change : levels.changes)
    EXPECT_NE(change.position, 65U);
  EXPECT_NEAR(levels.changes.front().ratio, 1.15, 0.02);
  EXPECT_NEAR(levels.noise, 0.012, 0.004);
}

TEST(Statistics, NoiseAndOutliersAreNotSteps) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Times values = around(1, 200, 0.1, seed);
    values[0] *= 2;
    values[77] *= 2;
    EXPECT_TRUE(stepsOf(values).empty()) << seed;
  }
  EXPECT_TRUE(stepsOf({1, 1, 2, 2}).empty());
}

TEST(Statistics, TheLatestValueCanBeAStep) {
  EXPECT_EQ(stepsOf(joined({around(1, 20, 0.01, 1), {1.3}})),
            std::vector<size_t>{20});
}

} // namespace misfold
