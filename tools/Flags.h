//===- Flags.h - The flags that subcommands share -------------------------===//

#ifndef MISFOLD_TOOLS_FLAGS_H
#define MISFOLD_TOOLS_FLAGS_H

#include "campaign/bench/BenchCompiler.h"
#include "campaign/check/ParseChunk.h"
#include "campaign/fuzz/Fuzz.h"

#include <CLI/CLI.hpp>

namespace misfold {

/// Parses "90", "60s", "10m" or "1.5h" into seconds.
Expected<double> parseDuration(StringRef text);

/// Parses a duration, which means that long ago, or an ISO 8601 date. The date
/// may have a time of day, and is in UTC unless it has an offset.
Expected<std::time_t> parseMoment(StringRef text);

/// A flag whose value `parse` turns into `field`.
template <typename Field, typename Parse>
CLI::Option *addParsed(CLI::App &app, const std::string &name, Field &field,
                       Parse parse, const std::string &help) {
  auto store = [&field, parse, name](const std::string &text) {
    if (Error error = parse(text).moveInto(field))
      throw CLI::ValidationError(name, llvm::toString(std::move(error)));
  };
  return app.add_option_function<std::string>(name, store, help);
}

/// A flag that takes a time, such as "10m".
template <typename Seconds>
CLI::Option *addDuration(CLI::App &app, const std::string &name,
                         Seconds &seconds, const std::string &help) {
  return addParsed(app, name, seconds, parseDuration, help)->type_name("TIME");
}

/// A flag that takes a decimal whole number. CLI11's own conversion would
/// accept "-1", and read "010" as octal.
template <typename Number>
CLI::Option *addCount(CLI::App &app, const std::string &name, Number &number,
                      uint64_t least, uint64_t most, const std::string &help) {
  auto store = [=, &number](const std::string &text) {
    uint64_t value = 0;
    if (StringRef(text).getAsInteger(10, value) || value < least ||
        value > most)
      throw CLI::ValidationError(
          name, formatv("expected a whole number from {0}{1}, not '{2}'", least,
                        most == UINT64_MAX ? "" : " to " + std::to_string(most),
                        text));
    number = value;
  };
  return app.add_option_function<std::string>(name, store, help)
      ->type_name("N");
}

/// A flag that takes names with commas between them.
CLI::Option *addList(CLI::App &app, const std::string &name,
                     std::vector<std::string> &list, const std::string &help);
/// A flag that may be given several times.
CLI::Option *addRepeated(CLI::App &app, const std::string &name,
                         std::vector<std::string> &list,
                         const std::string &help);

void addProfile(CLI::App &app, Profile &profile);
void addAllowances(CLI::App &app, Allowances &allowances);
/// If `roots` is given, `--toolchain` may be repeated, and its values go to
/// `roots`.
void addToolchain(CLI::App &app, Toolchain &toolchain,
                  std::vector<std::string> *roots = nullptr);
CLI::Option *addBaseline(CLI::App &app, Toolchain &toolchain);
/// The flags of `check` and `reduce` that fill JudgeOptions.
void addJudging(CLI::App &app, JudgeOptions &judge);
void addSelection(CLI::App &app, Selection &selection);
void addPlan(CLI::App &app, PlanOptions &plan,
             const std::string &defaultTargets =
                 "those of rewrite, cpu and gpu that are available");
/// Adds `--batch` and `--shard`, and returns the latter.
CLI::Option *addSharding(CLI::App &app, FuzzOptions &options);
void addSuite(CLI::App &app, SuiteOptions &suite);
void addKnown(CLI::App &app, KnownOptions &known);
void addJobs(CLI::App &app, std::optional<unsigned> &jobs);
void addWorkdir(CLI::App &app, std::string &workdir);
void addJSON(CLI::App &app, bool &json);

} // namespace misfold

#endif // MISFOLD_TOOLS_FLAGS_H
