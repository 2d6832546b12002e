//===- Series.cpp - Each kernel's timing history --------------------------===//

#include "report/dashboard/Series.h"

#include "oracles/perf/Standings.h"

namespace misfold {

/// The IR is published for this many of a series' latest versions, and on both
/// sides of each change point. Publishing every version would make the report
/// huge.
static constexpr size_t recentVersions = 8;

namespace {
struct Point {
  size_t run;
  const Timing *timing;
};
} // namespace

/// Whole picoseconds print shorter than a fraction does.
static json::Value picoseconds(double seconds) {
  return std::llround(seconds * 1e12);
}

/// Finds change points separately in each stretch of points with the same
/// kernel source. The noise is that of the last stretch.
static Levels levelsOf(ArrayRef<Point> points) {
  Levels all;
  for (size_t begin = 0; begin < points.size();) {
    std::vector<const Timing *> stretch;
    for (const Point &point : points.drop_front(begin)) {
      if (point.timing->sourceHash != points[begin].timing->sourceHash ||
          point.timing->seconds.empty())
        break;
      stretch.push_back(point.timing);
    }
    Levels levels = findChangePoints(stretch, {});
    all.noise = levels.noise;
    for (ChangePoint change : levels.changes)
      all.changes.push_back({begin + change.position, change.ratio});
    begin += std::max<size_t>(stretch.size(), 1);
  }
  return all;
}

/// `points` as one array for each field, which is smaller than an object for
/// each point.
static json::Object columnsOf(ArrayRef<Point> points) {
  json::Array run, value, low, high, compiling, size, code, ir, source;
  for (const auto &[position, timing] : points) {
    bool isCount = timing->seconds.empty();
    Interval interval = isCount ? Interval() : medianInterval(timing->seconds);
    run.push_back(position);
    value.push_back(isCount ? json::Value(timing->instructions)
                            : picoseconds(median(timing->seconds)));
    low.push_back(picoseconds(interval.low));
    high.push_back(picoseconds(interval.high));
    compiling.push_back(picoseconds(timing->compileSeconds));
    size.push_back(timing->codeBytes);
    code.push_back(jsonText(timing->codeHash));
    ir.push_back(jsonText(timing->irHash));
    source.push_back(jsonText(timing->sourceHash.substr(0, 6)));
  }
  return json::Object{
      {"run", std::move(run)},      {"value", std::move(value)},
      {"low", std::move(low)},      {"high", std::move(high)},
      {"size", std::move(size)},    {"compiling", std::move(compiling)},
      {"code", std::move(code)},    {"ir", std::move(ir)},
      {"source", std::move(source)}};
}

static void chooseIR(ArrayRef<Point> points, const Levels &levels,
                     std::set<std::string> &hashes) {
  std::set<std::string> recent;
  for (const Point &point : llvm::reverse(points))
    if (recent.size() < recentVersions)
      recent.insert(point.timing->irHash);
  hashes.merge(recent);
  for (ChangePoint change : levels.changes)
    for (const Point &point : points.slice(change.position - 1, 2))
      hashes.insert(point.timing->irHash);
}

SeriesData describeSeries(ArrayRef<BenchRun> runs) {
  std::map<std::pair<std::string, StringRef>, std::vector<Point>> histories;
  for (auto [position, run] : llvm::enumerate(runs)) {
    for (const Timing &timing : run.timings)
      if (!timing.isGauge())
        histories[{timing.name(), run.machine}].push_back({position, &timing});
  }

  SeriesData data;
  Standings standings = findStandings(runs, {});
  for (const auto &[key, history] : histories) {
    auto points = llvm::filter_to_vector(history, [](const Point &point) {
      return point.timing->verdict == Verdict::Pass;
    });
    Levels levels = levelsOf(points);
    chooseIR(points, levels, data.irHashes);
    json::Array changes;
    for (ChangePoint change : levels.changes)
      changes.push_back(
          json::Object{{"at", change.position}, {"ratio", change.ratio}});
    const Timing &last = *history.back().timing;
    json::Object entry{{"name", jsonText(key.first)},
                       {"machine", jsonText(key.second)},
                       {"isCount", last.device == "emulated"},
                       {"lastRun", history.back().run},
                       {"verdict", nameOf(last.verdict)},
                       {"reason", jsonText(last.reason)},
                       {"rate", last.rate()},
                       {"bytesMoved", last.bytesMoved},
                       {"command", jsonText(last.command)},
                       {"points", columnsOf(points)},
                       {"noise", levels.noise},
                       {"changes", std::move(changes)}};
    const Standing &standing = standings.at({key.first, key.second.str()});
    if (const std::optional<Difference> &row = standing.difference;
        row && last.verdict == Verdict::Pass) {
      entry["change"] =
          last.accepted.empty() ? nameOf(row->change) : "accepted";
      entry["reason"] =
          jsonText(last.accepted.empty() ? row->reason : last.accepted);
      entry["ratio"] = row->shift ? json::Value(row->shift->ratio) : nullptr;
    }
    if (standing.slowSince) {
      entry["slowdown"] = json::Object{{"good", standing.goodRun},
                                       {"since", *standing.slowSince}};
      data.irHashes.insert(standing.difference->before->irHash);
    }
    data.series.push_back(std::move(entry));
  }
  return data;
}

} // namespace misfold
