//===- Statistics.cpp - Tell real changes in timings from noise -----------===//

#include "oracles/perf/Statistics.h"

#include <numbers>
#include <random>

namespace misfold {

static constexpr int resamples = 1000;
/// The normal distribution's 97.5% point.
static constexpr double z95 = 1.96;

double median(std::vector<double> values) {
  auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  if (values.size() % 2 == 1)
    return *middle;
  return (*middle + *std::max_element(values.begin(), middle)) / 2;
}

Interval medianInterval(std::vector<double> values) {
  llvm::sort(values);
  // The number of samples below the true median is binomial. Its normal
  // approximation says how many to drop from each end.
  auto count = double(values.size());
  auto skipped =
      size_t(std::max(0.0, (count - z95 * std::sqrt(count) - 1) / 2));
  return {values[skipped], values[values.size() - 1 - skipped]};
}

//===-- Two samples -------------------------------------------------------===//

/// The rank of each of `values`, starting at 1. Ties get their average rank.
static std::vector<double> ranksOf(ArrayRef<double> values) {
  std::vector<double> sorted = values.vec(), ranks;
  llvm::sort(sorted);
  for (double value : values) {
    auto [first, end] = std::ranges::equal_range(sorted, value);
    ranks.push_back(double(first - sorted.begin() + end - sorted.begin() + 1) /
                    2);
  }
  return ranks;
}

/// The p-value of a rank sum that lies `distance` from its mean, by the normal
/// approximation with a continuity correction. The normal distribution has
/// longer tails than the exact one, so a small p is overestimated, which is
/// safe.
static double twoSidedP(double distance, double variance) {
  if (variance <= 0)
    return 1;
  return std::erfc(std::max(std::abs(distance) - 0.5, 0.0) /
                   std::sqrt(2 * variance));
}

namespace {
/// Bootstrap resampling. It uses a fixed seed and no std distribution, so the
/// same times give the same interval with any standard library.
// NOLINTNEXTLINE(bugprone-random-generator-seed): results must be repeatable.
class Resampler {
public:
  double medianOf(ArrayRef<double> values) {
    std::vector<double> drawn(values.size());
    for (double &value : drawn)
      value = values[random() % values.size()];
    return median(std::move(drawn));
  }

  static Interval intervalOf(function_ref<double(Resampler &)> estimate) {
    Resampler resampler;
    std::vector<double> all(resamples);
    for (double &value : all)
      value = estimate(resampler);
    llvm::sort(all);
    return {all[resamples / 40], all[resamples - 1 - resamples / 40]};
  }

private:
  std::mt19937_64 random;
};
} // namespace

Shift compareSamples(ArrayRef<double> before, ArrayRef<double> after) {
  std::vector<double> all = after.vec();
  llvm::append_range(all, before);
  std::vector<double> ranks = ranksOf(all);
  auto m = double(after.size()), n = double(before.size());
  double meanRank = (m + n + 1) / 2, distance = 0, squares = 0;
  for (auto [i, rank] : llvm::enumerate(ranks)) {
    distance += i < after.size() ? rank - meanRank : 0;
    squares += (rank - meanRank) * (rank - meanRank);
  }
  return {median(after) / median(before),
          Resampler::intervalOf([&](Resampler &resampler) {
            double numerator = resampler.medianOf(after);
            return numerator / resampler.medianOf(before);
          }),
          twoSidedP(distance, m * n * squares / ((m + n) * (m + n - 1))),
          twoSidedP(m * n / 2, m * n * (m + n + 1) / 12)};
}

Shift comparePairs(ArrayRef<double> before, ArrayRef<double> after) {
  std::vector<double> logs, sizes;
  for (auto [first, second] : llvm::zip_equal(before, after)) {
    logs.push_back(std::log(second / first));
    sizes.push_back(std::abs(logs.back()));
  }
  double distance = 0, variance = 0;
  for (auto [log, rank] : llvm::zip_equal(logs, ranksOf(sizes))) {
    if (log == 0)
      continue;
    distance += std::copysign(rank / 2, log);
    variance += rank * rank / 4;
  }
  auto n = double(logs.size());
  return {std::exp(median(logs)),
          Resampler::intervalOf([&](Resampler &resampler) {
            return std::exp(resampler.medianOf(logs));
          }),
          twoSidedP(distance, variance),
          twoSidedP(n * (n + 1) / 4, n * (n + 1) * (2 * n + 1) / 24)};
}

std::vector<double> holmCorrection(ArrayRef<double> p) {
  auto order = llvm::to_vector(llvm::seq(p.size()));
  llvm::sort(order, [&](size_t a, size_t b) { return p[a] < p[b]; });
  std::vector<double> corrected(p.size());
  double least = 0;
  for (auto [rank, i] : llvm::enumerate(order))
    corrected[i] = least =
        std::clamp(p[i] * double(p.size() - rank), least, 1.0);
  return corrected;
}

//===-- A series ----------------------------------------------------------===//

/// The fewest values that a series needs, and that one level needs.
static constexpr size_t minSeriesLength = 6, minLevelLength = 3;
/// The size of a step is measured on at most this many values on each side.
static constexpr size_t window = 12;
/// The smallest step accepted, in standard errors. It is this high because the
/// best of many positions in many series is chosen, and noise has long tails.
static constexpr double minStepInErrors = 6;
static constexpr double minNoise = 0.01;

/// Estimates the standard deviation of the noise from differences between
/// neighbours, among which a real step is just one outlier. It uses their upper
/// quartile, since the median would miss a machine that is only sometimes slow.
static double noiseOf(ArrayRef<double> logs) {
  std::vector<double> steps;
  for (size_t i = 1; i < logs.size(); ++i)
    steps.push_back(std::abs(logs[i] - logs[i - 1]));
  llvm::sort(steps);
  constexpr double quartileOfNormal = 1.15;
  double quartile = steps[(steps.size() - 1) * 3 / 4];
  return std::max(quartile / quartileOfNormal / std::numbers::sqrt2, minNoise);
}

/// The sum of the absolute deviations of `values` from their median.
static double spreadOf(ArrayRef<double> values) {
  double middle = median(values), sum = 0;
  for (double value : values)
    sum += std::abs(value - middle);
  return sum;
}

namespace {
/// Finds change points by binary segmentation: split the series at its best
/// step, and then search both halves.
struct Splitter {
  /// The ratio of the levels after and before `at`, within [begin, end), or
  /// nullopt if the step is too small or could be noise.
  std::optional<double> stepAt(size_t begin, size_t at, size_t end) const {
    ArrayRef<double> left = logs.slice(begin, at - begin).take_back(window);
    ArrayRef<double> right = logs.slice(at, end - at).take_front(window);
    double level = median(left), step = median(right) - level;
    // The median of two values is their mean, so one outlier would look like
    // half a step. Take the smaller step of the two, or none if they disagree.
    if (right.size() == 2)
      step = median({0, right[0] - level, right[1] - level});
    // The standard error of a median is about 1.25 times that of a mean.
    double error =
        1.25 * noise *
        std::sqrt(1.0 / double(left.size()) + 1.0 / double(right.size()));
    if (std::abs(step) <
        std::max(minStepInErrors * error, std::log1p(minEffect)))
      return std::nullopt;
    return std::exp(step);
  }

  void split(size_t begin, size_t end) {
    std::optional<size_t> best;
    double leastSpread = INFINITY;
    for (size_t at = begin + 1; at < end; ++at) {
      // A level shorter than minLevelLength is treated as outliers, except at
      // the end of the series, where a new slowdown has had no time to last.
      if (!mayChange(at) || at - begin < minLevelLength ||
          (end - at < minLevelLength && end != logs.size()) ||
          !stepAt(begin, at, end))
        continue;
      // Choose the split that most reduces the spread of the values around it.
      size_t before = std::min(at - begin, window),
             after = std::min(end - at, window);
      ArrayRef<double> near = logs.slice(at - before, before + after);
      double spread = spreadOf(near.take_front(before)) +
                      spreadOf(near.take_back(after)) - spreadOf(near);
      if (spread < leastSpread)
        std::tie(best, leastSpread) = std::pair(at, spread);
    }
    if (!best)
      return;
    split(begin, *best);
    positions.push_back(*best);
    split(*best, end);
  }

  ArrayRef<double> logs;
  function_ref<bool(size_t)> mayChange;
  double noise, minEffect;
  std::vector<size_t> positions;
};
} // namespace

Levels findChangePoints(ArrayRef<double> values,
                        function_ref<bool(size_t)> mayChange,
                        double minEffect) {
  if (values.size() < minSeriesLength)
    return {};
  auto logs = llvm::map_to_vector(values, [](double x) { return std::log(x); });
  Splitter splitter{logs, mayChange, noiseOf(logs), minEffect};
  splitter.split(0, logs.size());

  // Measure each step again between its neighbouring change points, and drop it
  // if it no longer stands out.
  Levels levels{.noise = splitter.noise};
  splitter.positions.push_back(logs.size());
  size_t begin = 0;
  for (auto [at, end] :
       llvm::zip(splitter.positions, llvm::drop_begin(splitter.positions)))
    if (std::optional<double> ratio = splitter.stepAt(begin, at, end))
      levels.changes.push_back({begin = at, *ratio});
  return levels;
}

} // namespace misfold
