//===- Nightly.cpp - misfold nightly --------------------------------------===//

#include "report/NightlyOutput.h"
#include "support/io/Terminal.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct NightlyFlags : NightlyOptions {
  bool isVerbose = false, json = false;
};
} // namespace

static CommandStatus run(const NightlyFlags &flags) {
  // A shard leaves the reports to the job that merges it.
  bool writesFiles = !flags.fuzz.shard && !flags.isDryRun;
  if (writesFiles)
    removeNightlyFiles(flags.output);
  NightlyProgress progress(flags.isVerbose);
  Expected<NightlyReport> report = runNightly(flags, progress);
  if (!report)
    return report.takeError();
  if (flags.isDryRun) {
    for (const NightlyCheck &check : report->checks)
      llvm::errs() << printable("cannot " + check.name +
                                " on this machine: " + check.message + "\n");
    llvm::errs() << "the settings are in order\n";
    if (flags.json)
      printJSON(json::Object());
    return Exit::Success;
  }

  raw_ostream &os = textStream(flags.json);
  print(os << "\n", *report);
  if (flags.json)
    printJSON(describe(*report));
  if (writesFiles) {
    if (Error error = writeNightlyFiles(*report, flags.output))
      return harnessError(std::move(error));
    os << printable(flags.output)
       << " has index.html, junit.xml and summary.md\n";
  }
  return report->status();
}

Subcommand addNightly(CLI::App &parent) {
  auto flags = std::make_shared<NightlyFlags>();
  NightlyFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "nightly",
      "Replay, fuzz each target, time the kernels, and write the reports");
  FuzzOptions &fuzz = options.fuzz;
  addDuration(app, "--time", fuzz.seconds,
              "How long to fuzz, for all targets together (default: 1h)");
  addJobs(app, fuzz.jobs);
  addPlan(app, fuzz.plan, "all that are available");
  app.remove_option(app.get_option("--tuning"));

  addList(
      app, "--require", options.requiredTargets,
      "Fail if one of these targets judges no case; bench means that a kernel "
      "must be timed (default: those of --target, or else rewrite,cpu)");
  app.add_flag("--no-feedback", fuzz.hasNoFeedback, "As for fuzz");
  addKnown(app, fuzz.known);
  addWorkdir(app, fuzz.workdir);
  addRepeated(
      app, "--restore", options.restored,
      "Before starting, merge this workdir into --workdir, if it exists")
      ->type_name("DIR");
  app.add_option("-o,--output", options.output,
                 "The folder for the dashboard, junit.xml and summary.md "
                 "(default: misfold-report)")
      ->type_name("DIR");
  CLI::Option *shard = addSharding(app, fuzz)->needs("--batch");
  app.add_flag(
         "--merge", options.merges,
         "Instead of fuzzing, merge the workdir's shards and report on them")
      ->needs("--batch")
      ->excludes(shard);
  app.add_flag(
         "--retry", options.mayRetry,
         "Add to the batch even if it is over, as a job that is run again must")
      ->needs("--batch");
  app.add_flag("--dry-run", options.isDryRun, "Only check the settings");
  app.add_flag("-v,--verbose", options.isVerbose, "As for fuzz");
  addJSON(app, options.json);
  addAllowances(app, fuzz.plan.judge.allowances);

  SuiteOptions &suite = options.bench.suite;
  for (CLI::Option *option :
       {app.add_flag("--no-bench", options.hasNoBench,
                     "Skip timing the kernels"),
        addRepeated(app, "--kernel-files", suite.files,
                    "A file or a folder, in place of the shipped kernels")
            ->type_name("PATH"),
        addList(app, "--kernel", suite.kernels, "As for bench"),
        addList(app, "--recipe", suite.recipes, "As for bench"),
        addCount(app, "--samples", suite.samples, 1, 10'000, "As for bench"),
        app.add_option("--label", options.bench.label, "As for bench"),
        app.add_option("--machine", options.bench.machine, "As for bench"),
        addCount(app, "--min-effect", options.leastPercent, 0, 1000,
                 "As for compare")})
    option->group("Timing");
  app.footer("Example: misfold nightly --time 2h --label $(git "
             "rev-parse --short HEAD)");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
