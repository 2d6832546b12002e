//===- Fuzz.cpp - misfold fuzz --------------------------------------------===//

#include "report/FuzzOutput.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct FuzzFlags : FuzzOptions {
  bool isVerbose = false, json = false;
};
} // namespace

static CommandStatus run(const FuzzFlags &flags) {
  FuzzProgress progress(flags.isVerbose);
  Expected<FuzzResult> result = runFuzz(flags, progress);
  if (!result)
    return result.takeError();
  printSummary(textStream(flags.json), *result, flags.isVerbose);
  if (flags.json)
    printJSON(describe(*result));
  return result->status;
}

Subcommand addFuzz(CLI::App &parent) {
  auto flags = std::make_shared<FuzzFlags>();
  FuzzFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "fuzz",
      "Generate programs, find miscompiles and shrink them into lit tests");
  CLI::Option *time =
      addDuration(app, "--time", options.seconds,
                  "How long to run: 60s, 10m, 2h (default: 10m)");
  addCount(app, "--cases", options.cases, 1, UINT64_MAX,
           "Stop after this many cases, instead of after --time")
      ->excludes(time);
  addJobs(app, options.jobs);
  addPlan(app, options.plan);
  addKnown(app, options.known);
  addWorkdir(app, options.workdir);
  addSharding(app, options);
  app.add_option("--label", options.label,
                 "A name for the run, such as a commit");
  app.add_option("--bundle", options.bundle,
                 "Save the gpu cases here, for misfold-replay")
      ->type_name("DIR")
      ->check([](const std::string &path) {
        return path.empty() ? "expected a folder" : "";
      });
  CLI::Option *blind =
      app.add_flag("--no-feedback", options.hasNoFeedback,
                   "Generate cases from the seed alone, without libFuzzer's "
                   "coverage feedback, so that they are the same with any -j");
  CLI::Option *minimize =
      app.add_flag("--minimize", options.minimizes,
                   "Instead of fuzzing, cut the workdir's corpus down to a few "
                   "inputs with the same coverage. Give the --passes and "
                   "corpus flags that the corpus was made with")
          ->excludes(blind, "--bundle");
  addCount(app, "--keep", options.mostInputs, 1, UINT64_MAX,
           "With --minimize, keep at most this many inputs")
      ->needs(minimize);
  app.add_flag("-v,--verbose", options.isVerbose,
               "Also print every finding in full, the counts of verdicts, why "
               "cases were not judged, and pattern coverage");
  addJSON(app, options.json);
  addAllowances(app, options.plan.judge.allowances);
  app.footer(
      "Example: misfold fuzz --time 5m --passes=\"--canonicalize --cse\"");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
