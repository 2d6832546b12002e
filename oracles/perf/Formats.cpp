//===- Formats.cpp - Import and export timings in other tools' formats ----===//

#include "oracles/perf/Formats.h"

#include "oracles/perf/Statistics.h"

#include "llvm/ADT/StringSwitch.h"

#include <ctime>
#include <regex>

namespace misfold {

/// An extra field on the first repetition of each benchmark. It holds the parts
/// of a Timing that Google Benchmark's format has no place for.
static constexpr llvm::StringLiteral misfoldField = "misfold";

static std::optional<double> secondsPer(StringRef unit) {
  return llvm::StringSwitch<std::optional<double>>(unit)
      .Case("ns", 1e-9)
      .Case("us", 1e-6)
      .Case("ms", 1e-3)
      .Case("s", 1)
      .Default(std::nullopt);
}

/// Converts a date such as "2026-12-26T11:00:00+01:00" to UTC. Returns an empty
/// string if it does not parse.
static std::string toUtc(StringRef date) {
  std::tm parts{};
  if (!strptime(date.str().c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts))
    return "";
  long offset = parts.tm_gmtoff;
  return formatUtcTime(timegm(&parts) - offset);
}

static Error addRepetition(const json::Object &entry, Timing &timing) {
  if (const json::Value *own = entry.get(misfoldField)) {
    json::Path::Root root(misfoldField);
    if (!fromJSON(*own, timing, root))
      return root.getError();
    timing.seconds.clear();
    if (timing.verdict != Verdict::Pass || timing.instructions > 0)
      return Error::success();
  }
  if (entry.getBoolean("error_occurred") == true ||
      entry.getBoolean("skipped") == true) {
    timing.verdict = Verdict::Unsupported;
    timing.reason = entry.getString("error_message")
                        .value_or(entry.getString("skip_message").value_or(""));
    return Error::success();
  }
  std::optional<double> time = entry.getNumber("real_time");
  std::optional<double> unit =
      secondsPer(entry.getString("time_unit").value_or("ns"));
  if (!unit)
    return makeError("time_unit must be ns, us, ms or s");
  if (!time || *time * *unit < 1e-15 || *time * *unit > 1e6)
    return makeError("its real_time is no time between 1 fs and 11 days");
  timing.seconds.push_back(*time * *unit);
  return Error::success();
}

Expected<BenchRun> readGoogleBenchmark(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  // Google Benchmark writes NaN and Infinity, which are not valid JSON, when a
  // counter is 0. Replace them with null.
  static const std::regex notFinite(R"(":\s*-?(NaN|Infinity)(\s*[,}]))");
  Expected<json::Value> value =
      json::parse(std::regex_replace(text.str(), notFinite, "\": null$2"));
  if (!value)
    return value.takeError();
  const json::Object *top = value->getAsObject();
  const json::Array *entries = top ? top->getArray("benchmarks") : nullptr;
  if (!entries)
    return makeError(
        "there is no list of \"benchmarks\", as Google Benchmark's "
        "JSON has");

  BenchRun run;
  if (const json::Object *context = top->getObject("context")) {
    auto field = [&](StringRef name) {
      return context->getString(name).value_or("").str();
    };
    run = {"", toUtc(field("date")), field("label"), field("host_name"),
           field("compiler")};
  }
  llvm::StringMap<size_t> positions;
  for (auto [i, item] : llvm::enumerate(*entries)) {
    const json::Object *entry = item.getAsObject();
    if (!entry || !entry->getString("name"))
      return makeError(formatv("benchmarks[{0}] has no name", i));
    if (entry->getString("run_type") == "aggregate")
      continue;
    StringRef name = *entry->getString("name");
    auto [place, isNew] = positions.try_emplace(name, run.timings.size());
    if (isNew)
      run.timings.push_back({name.str()});
    if (Error error = addRepetition(*entry, run.timings[place->second]))
      return makeError(formatv("benchmarks[{0}], {1}: {2}", i, name,
                               llvm::toString(std::move(error))));
  }
  if (run.timings.empty())
    return makeError("the file has no individual repetitions, and a "
                     "significance test cannot use aggregates such as means");
  return run;
}

static auto timed(const BenchRun &run) {
  return llvm::make_filter_range(run.timings, [](const Timing &timing) {
    return !timing.seconds.empty() && !timing.isGauge();
  });
}

json::Value toGoogleBenchmark(const BenchRun &run) {
  json::Array entries;
  for (auto [family, timing] : llvm::enumerate(run.timings)) {
    if (timing.seconds.empty())
      entries.push_back(
          json::Object{{"name", jsonText(timing.name())},
                       {"run_name", jsonText(timing.name())},
                       {"run_type", "iteration"},
                       {"error_occurred", true},
                       {"error_message", jsonText(timing.instructions > 0
                                                      ? "counted, and not timed"
                                                      : timing.reason)},
                       {misfoldField, timing}});
    for (auto [i, seconds] : llvm::enumerate(timing.seconds)) {
      json::Object entry{{"name", jsonText(timing.name())},
                         {"run_name", jsonText(timing.name())},
                         {"run_type", "iteration"},
                         {"family_index", family},
                         {"per_family_instance_index", 0},
                         {"repetitions", timing.seconds.size()},
                         {"repetition_index", i},
                         {"threads", 1},
                         {"iterations", 1},
                         {"real_time", seconds * 1e9},
                         {"cpu_time", seconds * 1e9},
                         {"time_unit", "ns"},
                         {"bytes_per_second", double(timing.bytes) / seconds}};
      if (i == 0) {
        Timing rest = timing;
        rest.seconds.clear();
        entry[misfoldField] = rest;
      }
      entries.push_back(std::move(entry));
    }
  }
  return json::Object{
      {"context", json::Object{{"date", run.started},
                               {"host_name", jsonText(run.machine)},
                               {"executable", "misfold"},
                               {"label", jsonText(run.label)},
                               {"compiler", jsonText(run.compiler)}}},
      {"benchmarks", std::move(entries)}};
}

json::Value toLnt(const BenchRun &run) {
  // The values of a status in LNT.
  enum : uint8_t { Passed, Failed };
  json::Array tests;
  for (const Timing &timing : run.timings) {
    if (timing.isGauge() ||
        (timing.verdict == Verdict::Pass && timing.seconds.empty()))
      continue;
    json::Object test{{"name", jsonText(timing.name())},
                      {"execution_status",
                       int(timing.verdict == Verdict::Pass ? Passed : Failed)}};
    if (timing.verdict == Verdict::Pass)
      test["execution_time"] = timing.seconds;
    if (timing.verdict == Verdict::Pass && !timing.codeHash.empty()) {
      test["compile_time"] = timing.compileSeconds;
      test["code_size"] = timing.codeBytes;
      test["hash"] = timing.codeHash;
    }
    tests.push_back(std::move(test));
  }
  // LNT sorts runs by the numbers in their revision, and a run replaces an
  // earlier one of the same revision. So the revision is the start time.
  std::string revision = run.started;
  std::erase_if(revision, std::not_fn(llvm::isDigit));
  StringRef time = StringRef(run.started).rtrim('Z');
  return json::Object{
      {"format_version", "2"},
      {"machine", json::Object{{"name", jsonText(run.machine)}}},
      {"run", json::Object{{"start_time", time.str()},
                           {"end_time", time.str()},
                           {"llvm_project_revision", revision},
                           {"label", jsonText(run.label)},
                           {"compiler", jsonText(run.compiler)}}},
      {"tests", std::move(tests)}};
}

json::Value toGitHubAction(const BenchRun &run) {
  json::Array all;
  for (const Timing &timing : timed(run)) {
    Interval interval = medianInterval(timing.seconds);
    all.push_back(
        json::Object{{"name", jsonText(timing.name())},
                     {"unit", "ms"},
                     {"value", median(timing.seconds) * 1e3},
                     {"range", formatv("\u00b1 {0:F4}",
                                       (interval.high - interval.low) * 500)},
                     {"extra", timing.rate()}});
  }
  return all;
}

} // namespace misfold
