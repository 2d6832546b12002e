//===- Subcommands.cpp - The flags and the help of each command -----------===//

#include "tools/Subcommands.h"

namespace misfold {

/// Returns `--shard`.
static CLI::Option *addSharing(CLI::App &app, FuzzOptions &options) {
  app.add_option("--batch", options.batch,
                 "Runs with the same name count as one in reports")
      ->type_name("NAME");
  auto store = [&options](const std::string &text) {
    if (Error error = Shard::parse(text).moveInto(options.shard))
      throw CLI::ValidationError("--shard", llvm::toString(std::move(error)));
  };
  return app
      .add_option_function<std::string>(
          "--shard", store,
          "Be one of N runs, with seeds of its own, in WORKDIR/shard-I")
      ->type_name("I/N");
}

CLI::App *addFuzz(CLI::App &parent, FuzzOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "fuzz",
      "Generate programs, find miscompiles and shrink them into lit tests");
  CLI::Option *time =
      addDuration(app, "--time", options.seconds,
                  "How long to run: 60s, 10m, 2h (default: 10m)");
  addCount(app, "--cases", options.cases, 1, UINT64_MAX,
           "Run this many cases instead")
      ->excludes(time);
  addJobs(app, options.jobs);
  addPlan(app, options.plan);
  addKnown(app, options.known);
  addWorkdir(app, options.workdir);
  addSharing(app, options);
  app.add_option("--bundle", options.bundle,
                 "Save the gpu cases here, for misfold-replay")
      ->type_name("DIR")
      ->check([](const std::string &path) {
        return path.empty() ? "expected a folder" : "";
      });
  CLI::Option *blind = app.add_flag(
      "--no-feedback", options.hasNoFeedback,
      "Draw the cases from the seed alone, and not with libFuzzer, so "
      "that they are the same with any -j");
  CLI::Option *minimize =
      app.add_flag("--minimize", options.minimizes,
                   "Only run the workdir's corpus, and keep the few inputs "
                   "that have all its features. Give it the --passes and "
                   "corpus flags that made them")
          ->excludes(blind, "--bundle", "--opt-tool", "--toolchain");
  addCount(app, "--keep", options.mostInputs, 1, UINT64_MAX,
           "The most inputs to keep")
      ->needs(minimize);
  addJSON(app, options.json);
  addAllowances(app, options.plan.judge.allowances);
  return app.footer(
      "Example: misfold fuzz --time 5m --passes=\"--canonicalize --cse\"");
}

CLI::App *addGen(CLI::App &parent, GenOptions &options) {
  CLI::App &app =
      *parent.add_subcommand("gen", "Print one case as a runnable .mlir file");
  addPlan(app, options.plan);
  addCount(
      app, "--index", options.index, 0, UINT64_MAX,
      "Which case of the run with that seed and --no-feedback (default: 0)");
  app.add_option("--choices", options.choicesFile,
                 "Make the case from an input of libFuzzer's")
      ->type_name("FILE");
  return app.footer(
      "Example: misfold gen --family attention --target cpu --seed 7");
}

CLI::App *addEval(CLI::App &parent, EvalOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "eval", "Print the evaluator's results for a file");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  addSelection(app, options.selection);
  addJSON(app, options.json);
  addProfile(app, options.profile);
  return app.footer("Example: misfold gen --seed 7 | misfold eval -");
}

CLI::App *addCheck(CLI::App &parent, CheckOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "check",
      "Run the functions of existing files before and after their passes");
  app.add_option("files", options.files,
                 ".mlir files, folders of them, or - for stdin")
      ->required();
  addJudging(app, options.judge);
  addSelection(app, options.selection);
  addKnown(app, options.known);
  addJobs(app, options.jobs);
  app.add_flag("--allow-unjudged", options.allowsUnjudged,
               "Succeed even if the passes change a function that cannot be "
               "judged, or a RUN line cannot be followed, as long as anything "
               "is judged");
  app.add_flag("-q,--quiet", options.isQuiet,
               "Print only findings and the summary");
  addJSON(app, options.json);
  return app.footer(
      "Example: misfold check mlir/test/Dialect/Tensor/canonicalize.mlir");
}

CLI::App *addReduce(CLI::App &parent, ReduceOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "reduce", "Shrink the first failure in a file into a lit test");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  app.add_option("-o,--output", options.output,
                 "The test; until it is done, the best so far")
      ->type_name("OUT")
      ->required();
  addJudging(app, options.judge);
  addSelection(app, options.selection);
  addDuration(app, "--time", options.seconds,
              "The most to spend on shrinking (default: 5m)");
  addJSON(app, options.json);
  return app.footer("Example: misfold reduce model.mlir "
                    "--passes=--canonicalize -o small.mlir");
}

static void addFilter(CLI::App &app, FindingsOptions::Filter &filter) {
  addList(app, "--status", filter.statuses, "Only those with a status")
      ->check(CLI::IsMember(
          std::vector<std::string>(statusNames.begin(), statusNames.end())));
  addList(app, "--verdict", filter.verdicts, "Only those with a verdict")
      ->check(
          CLI::IsMember({"wrong-result", "invalid-ir", "crash", "timeout"}));
  std::vector<std::string> targets;
  for (const TargetEntry &entry : allTargets())
    targets.push_back(entry.target.name().str());
  addList(app, "--target", filter.targets, "Only those on a target")
      ->check(CLI::IsMember(targets));
  app.add_option("--match,--pass", filter.text,
                 "Only those with this in their pass, pattern or op");
  auto storeSince = [&filter](const std::string &text) {
    if (Error error = parseMoment(text).moveInto(filter.since))
      throw CLI::ValidationError("--since", llvm::toString(std::move(error)));
  };
  app.add_option_function<std::string>(
         "--since", storeSince,
         "Only those first seen within a time, such as 24h, or since a date in "
         "UTC, such as 2026-03-01")
      ->type_name("TIME|DATE");
  app.add_flag("--last-run", filter.isLastRun,
               "Only those that the last run met");
}

/// Sets `action` to that of the subcommand, when there is one.
CLI::App *addFindings(CLI::App &parent, FindingsOptions &options,
                      Exit (*&action)(const FindingsOptions &)) {
  CLI::App &findings = *parent.add_subcommand(
      "findings", "List, show, replay, export or ignore what fuzz has found");
  findings.require_subcommand(0, 1);
  auto addCommon = [&](CLI::App &app) {
    addWorkdir(app, options.workdir);
    addJSON(app, options.json);
  };
  auto add = [&](const char *name, Exit (*run)(const FindingsOptions &),
                 const char *help, const std::string &example) -> CLI::App & {
    CLI::App &app = *findings.add_subcommand(name, help);
    app.callback([&action, run] { action = run; });
    app.footer("Example: misfold findings " + example);
    addCommon(app);
    return app;
  };
  auto addId = [&](CLI::App &app) {
    app.add_option_function<std::string>(
           "id", [&options](const std::string &id) { options.ids = {id}; },
           "A finding's id, or enough of its start")
        ->required();
  };

  CLI::App &list =
      add("list", listFindings, "List the findings, the worst first",
          "list --status new,regressed --since 24h");
  // With no subcommand, it lists.
  addCommon(findings);
  for (CLI::App *app : {&findings, &list}) {
    addFilter(*app, options.filter);
    app->add_flag("--all", options.filter.isAll, "List the known ones too");
  }

  addId(add("show", showFinding,
            "Show a finding's program, what differs, the guilty rewrite and "
            "the stock command",
            "show 3f9a"));

  CLI::App &replay = add(
      "replay", replayFindings,
      "Say which findings still fail, with any compiler",
      "replay --toolchain build/toolchains/20 --toolchain build/toolchains/21");
  replay.add_option("ids", options.ids, "Which findings (default: all)");
  addFilter(replay, options.filter);
  addToolchain(replay, options.toolchain, &options.roots);
  addAllowances(replay, options.allowances);

  CLI::App &save =
      add("export", exportFinding, "Write a finding's test, or a bug report",
          "export 3f9a -o regressions/");
  addId(save);
  save.add_option("-o,--output", options.output,
                  "A file, a folder, or - for stdout (default: regressions/ "
                  "for a lit test, or else stdout)")
      ->type_name("PATH");
  save.add_flag("--markdown", options.isMarkdown,
                "Write a bug report, as for an output that ends in .md");
  save.add_flag(
          "--lit", options.isLit,
          "Write a lit test, where the target's project keeps another kind")
      ->excludes("--markdown");
  save.add_flag("--force", options.isForced, "Overwrite a file that differs");

  CLI::App &ignore =
      add("ignore", ignoreFinding,
          "Keep a finding from failing runs in this workdir",
          "ignore 3f9a \"reported, and harmless for our models\"");
  addId(ignore);
  CLI::Option *reason = ignore.add_option("reason,--reason", options.reason,
                                          "Why, or the URL of a report");
  ignore.add_flag("--undo", options.isUndo, "Make it new again")
      ->excludes(reason);
  return findings.footer("Example: misfold findings --since 24h");
}

CLI::App *addBench(CLI::App &parent, BenchOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "bench", "Check and time kernels, and keep the timings in the workdir");
  addSuite(app, options.suite);
  app.add_option("--label", options.label,
                 "A name for the run, such as a commit");
  app.add_option("--machine", options.machine,
                 "A name for this machine (default: its CPU and GPU)");
  CLI::Option *from =
      app.add_option(
             "--from", options.source,
             "Time nothing. Take a stored run, or store a file of Google "
             "Benchmark's JSON")
          ->type_name("RUN|FILE");
  CLI::Option *list =
      app.add_flag("--list", options.lists, "Only list the stored runs")
          ->excludes(from);
  for (const char *name :
       {"files", "--kernel", "--recipe", "--passes", "--tuning", "--target",
        "--samples", "--toolchain", "--opt-tool"})
    app.get_option(name)->excludes(from, list);
  for (auto [name, path, format] :
       {std::tuple("--write-gbench", &options.googleBenchmark,
                   "Google Benchmark"),
        std::tuple("--write-lnt", &options.lnt, "LNT"),
        std::tuple("--write-github", &options.gitHubAction,
                   "github-action-benchmark")})
    app.add_option(name, *path,
                   std::string("Write the run as JSON for ") + format)
        ->type_name("FILE")
        ->excludes(list);
  return app.footer(
      "Example: misfold bench --label $(git rev-parse --short HEAD)");
}

CLI::App *addCompare(CLI::App &parent, CompareOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "compare", "Say which kernels are slower in B than in A");
  app.add_option(
         "A", options.first,
         "A stored run: a label, an id, last or last~N; or a file of Google "
         "Benchmark's JSON. Or, to be timed now: linked, toolchain=DIR, "
         "opt-tool=EXE, recipe=NAME, passes=PASSES or tuning=PASSES")
      ->required();
  app.add_option("B", options.second, "Another of the same sort")->required();
  addSuite(app, options.suite);
  addCount(app, "--min-effect", options.leastPercent, 0, 1000,
           "A change of up to so many percent is none (default: 5)");
  app.add_flag("--time-same-code", options.timesSameCode,
               "Test kernels whose machine code is identical too");
  app.add_flag("--across-machines", options.mixesMachines,
               "Compare stored runs of different machines");
  app.add_flag("--all", options.showsAll, "List what has not changed too");
  return app.footer(
      "Examples: misfold compare last~1 last\n"
      "          misfold compare toolchain=build/toolchains/21 linked");
}

CLI::App *addReport(CLI::App &parent, ReportOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "report", "Write a workdir's dashboard, as files that open from disk");
  app.add_option("-o,--output", options.output, "The folder for it")
      ->type_name("DIR")
      ->required();
  addWorkdir(app, options.workdir);
  return app.footer("Example: misfold report -o site");
}

CLI::App *addMerge(CLI::App &parent, MergeOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "merge",
      "Add the findings, corpora and timings of workdirs to --workdir");
  app.add_option(
         "workdirs", options.sources,
         "Those to add, each with its shards. They are left as they are")
      ->required();
  addWorkdir(app, options.workdir);

  addJSON(app, options.json);
  return app.footer("Example: misfold merge monday tuesday --workdir week");
}

CLI::App *addNightly(CLI::App &parent, NightlyOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "nightly",
      "Replay, fuzz each target, time the kernels, and write the reports");
  FuzzOptions &fuzz = options.fuzz;
  addDuration(app, "--time", fuzz.seconds,
              "How long to fuzz, for all targets together (default: 1h)");
  addJobs(app, fuzz.jobs);
  addPlan(app, fuzz.plan);
  app.remove_option(app.get_option("--tuning"));
  CLI::Option &target = *app.get_option("--target");
  target.description(
      StringRef(target.get_description()).split(" (").first.str() +
      " (default: all that are available)");
  addList(app, "--require", options.requiredTargets,
          "Fail if one of these targets, or bench, judges nothing (default: "
          "those of "
          "--target, or else rewrite,cpu)");
  app.add_flag("--no-feedback", fuzz.hasNoFeedback, "As for fuzz");
  addKnown(app, fuzz.known);
  addWorkdir(app, fuzz.workdir);
  addRepeated(app, "--restore", options.restored,
              "First merge this workdir into that, if it is there")
      ->type_name("DIR");
  app.add_option("-o,--output", options.output,
                 "The folder for the dashboard, junit.xml and summary.md "
                 "(default: misfold-report)")
      ->type_name("DIR");
  CLI::Option *shard = addSharing(app, fuzz)->needs("--batch");
  app.add_flag("--merge", options.merges,
               "In place of fuzzing, take in the workdir's shards")
      ->needs("--batch")
      ->excludes(shard);
  app.add_flag("--dry-run", options.isDryRun, "Only check the settings");
  addJSON(app, fuzz.json);
  addAllowances(app, fuzz.plan.judge.allowances);

  SuiteOptions &suite = options.bench.suite;
  for (CLI::Option *option :
       {app.add_flag("--no-bench", options.hasNoBench, "Time nothing"),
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
  return app.footer("Example: misfold nightly --time 2h --label $(git "
                    "rev-parse --short HEAD)");
}

CLI::App *addDoctor(CLI::App &parent, DoctorOptions &options) {
  CLI::App *app =
      parent.add_subcommand("doctor", "Say which tools are missing, and prove "
                                      "that each target can see a fault");
  app->add_flag("--quick", options.isQuick, "Only look for the tools");
  addJSON(*app, options.json);
  return app->footer("Example: misfold doctor --json");
}

} // namespace misfold
