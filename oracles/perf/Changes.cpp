//===- Changes.cpp - Decide which kernels became slower or faster ---------===//

#include "oracles/perf/Changes.h"

#include "llvm/ADT/MapVector.h"

namespace misfold {

/// The accepted probability that the rank tests raise a false alarm on any
/// kernel of a comparison.
static constexpr double significance = 0.01;
/// A change must be this many times the drift, on a log scale. The drift is
/// only the largest seen on a few kernels, and another kernel may have drifted
/// more.
static constexpr double driftMargin = 1.5;

StringRef nameOf(Change change) {
  static constexpr llvm::StringLiteral names[] = {"slower",
                                                  "faster",
                                                  "more-instructions",
                                                  "fewer-instructions",
                                                  "inconclusive",
                                                  "not-comparable",
                                                  "insignificant",
                                                  "same-code"};
  return names[size_t(change)];
}

static bool isSameCode(const Timing &a, const Timing &b) {
  return !a.codeHash.empty() && a.codeHash == b.codeHash &&
         a.sourceHash == b.sourceHash;
}

/// Why the two sides of `row` cannot be compared, or an empty string if they
/// can.
static std::string whyNotComparable(const Difference &row) {
  for (auto [timing, side] :
       {std::pair(row.after, "second"), std::pair(row.before, "first")}) {
    if (!timing)
      return formatv("the kernel is missing on the {0} side", side);
    if (timing->verdict != Verdict::Pass)
      return formatv("in the {0} it is {1}: {2}", side, nameOf(timing->verdict),
                     timing->reason);
  }
  const std::string &a = row.before->sourceHash, &b = row.after->sourceHash;
  return a.empty() || b.empty() || a == b ? ""
                                          : "the kernel itself has changed";
}

/// Computes the shift of `row`, and sets its change if that needs no
/// significance test. Returns false if it does need one.
static bool classifyWithoutTest(Difference &row, bool isPaired,
                                const ChangeOptions &options) {
  row.reason = whyNotComparable(row);
  if (!row.reason.empty())
    return true;
  const Timing &a = *row.before, &b = *row.after;
  bool hasTimes = !a.seconds.empty() && !b.seconds.empty();
  if (hasTimes)
    row.shift =
        (isPaired ? comparePairs : compareSamples)(a.seconds, b.seconds);
  if (options.trustsHashes && isSameCode(a, b)) {
    row.change = Change::SameCode;
    return true;
  }
  if (hasTimes)
    return false;
  if (a.instructions == 0 || b.instructions == 0) {
    row.reason = "one side has neither times nor instruction counts";
    return true;
  }
  double ratio = double(b.instructions) / double(a.instructions);
  row.shift = {ratio, {ratio, ratio}};
  row.change = ratio > 1 + options.minEffect       ? Change::MoreInstructions
               : 1 / ratio > 1 + options.minEffect ? Change::FewerInstructions
                                                   : Change::Insignificant;
  return true;
}

/// Sets the change of `row` from its corrected p-value. `tests` is the number
/// of kernels tested. `noise` is the ratio that drift could explain; the whole
/// confidence interval must lie beyond it.
static void classify(Difference &row, size_t tests, double noise,
                     const ChangeOptions &options) {
  const Shift &shift = *row.shift;
  bool isSlower = shift.ratio > 1;
  double size = isSlower ? shift.ratio : 1 / shift.ratio;
  double leastSize = isSlower ? shift.interval.low : 1 / shift.interval.high;
  bool isReal =
      shift.p < significance && size > 1 + options.minEffect && leastSize > 1;
  row.change = Change::Insignificant;
  if (isReal && leastSize > noise)
    row.change = isSlower ? Change::Slower : Change::Faster;
  else if (isReal)
    row.reason =
        "the machine's speed changed enough between the runs to explain it; "
        "compare the two compilers directly, which alternates their samples";
  else if (shift.minPossibleP * double(tests) >= significance)
    row.reason = "there are too few samples";
  if (!row.reason.empty())
    row.change = Change::Inconclusive;
}

static void classifyAndSort(Differences &all, bool isPaired,
                            const ChangeOptions &options) {
  std::vector<Difference *> open;
  std::vector<double> p;
  for (Difference &row : all.rows) {
    if (classifyWithoutTest(row, isPaired, options))
      continue;
    open.push_back(&row);
    p.push_back(row.shift->p);
  }
  for (auto [row, corrected] : llvm::zip_equal(open, holmCorrection(p))) {
    row->shift->p = corrected;
    classify(*row, open.size(),
             std::pow(1 + all.drift.value_or(0), driftMargin), options);
  }
  std::ranges::sort(all.rows, {}, [](const Difference &row) {
    bool isRanked = row.change < Change::Inconclusive;
    return std::tuple(row.change,
                      isRanked ? -std::abs(std::log(row.shift->ratio)) : 0,
                      row.either().name());
  });
}

Differences compareInterleaved(ArrayRef<std::pair<Timing, Timing>> pairs,
                               const ChangeOptions &options) {
  Differences all;
  for (const auto &[before, after] : pairs)
    all.rows.push_back({&before, &after});
  classifyAndSort(all, /*isPaired=*/true, options);
  return all;
}

Differences compareRuns(const BenchRun &before, const BenchRun &after,
                        const ChangeOptions &options) {
  llvm::MapVector<std::string, Difference, llvm::StringMap<unsigned>> rows;
  for (const Timing &timing : before.timings)
    rows[timing.name()].before = &timing;
  for (const Timing &timing : after.timings)
    rows[timing.name()].after = &timing;

  Differences all;
  for (const Difference &row : llvm::make_second_range(rows)) {
    bool isGauge = row.either().isGauge();
    if (!isGauge)
      all.rows.push_back(row);
    if ((isGauge || options.trustsHashes) && whyNotComparable(row).empty() &&
        isSameCode(*row.before, *row.after) && !row.before->seconds.empty() &&
        !row.after->seconds.empty()) {
      double ratio = median(row.after->seconds) / median(row.before->seconds);
      all.drift = std::max({all.drift.value_or(0), ratio - 1, 1 / ratio - 1});
    }
  }
  classifyAndSort(all, /*isPaired=*/false, options);
  return all;
}

Levels findChangePoints(ArrayRef<const Timing *> history,
                        const ChangeOptions &options) {
  auto medians = llvm::map_to_vector(
      history, [](const Timing *timing) { return median(timing->seconds); });
  return findChangePoints(
      medians,
      [&](size_t at) {
        return !options.trustsHashes ||
               !isSameCode(*history[at - 1], *history[at]);
      },
      options.minEffect);
}

json::Value toJSON(const Difference &difference) {
  auto side = [](const Timing *timing) -> json::Value {
    if (!timing)
      return nullptr;
    json::Object object = std::move(*toJSON(*timing).getAsObject());
    object.erase("seconds");
    object["median_seconds"] = timing->seconds.empty()
                                   ? json::Value(nullptr)
                                   : median(timing->seconds);
    return object;
  };
  json::Object object{{"name", jsonText(difference.either().name())},
                      {"change", nameOf(difference.change)},
                      {"reason", jsonText(difference.reason)},
                      {"before", side(difference.before)},
                      {"after", side(difference.after)}};
  if (const std::optional<Shift> &shift = difference.shift) {
    object["ratio"] = shift->ratio;
    object["interval"] = {shift->interval.low, shift->interval.high};
    object["p"] = shift->p;
  }
  return object;
}

} // namespace misfold
