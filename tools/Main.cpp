//===- Main.cpp - The command line ----------------------------------------===//

#include "tools/Flags.h"

using namespace misfold;

static CLI::App *addFuzz(CLI::App &parent, FuzzOptions &options) {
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

static CLI::App *addGen(CLI::App &parent, GenOptions &options) {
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

static CLI::App *addEval(CLI::App &parent, EvalOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "eval", "Print the evaluator's results for a file");
  app.add_option("file", options.file, "An .mlir file, or - for stdin")
      ->required();
  addSelection(app, options.selection);
  addJSON(app, options.json);
  addProfile(app, options.profile);
  return app.footer("Example: misfold gen --seed 7 | misfold eval -");
}

static CLI::App *addCheck(CLI::App &parent, CheckOptions &options) {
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
  app.add_flag("-q,--quiet", options.isQuiet,
               "Print only findings and the summary");
  addJSON(app, options.json);
  return app.footer(
      "Example: misfold check mlir/test/Dialect/Tensor/canonicalize.mlir");
}

static CLI::App *addReduce(CLI::App &parent, ReduceOptions &options) {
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
      ->check(CLI::IsMember({"new", "regressed", "known", "ignored", "latent",
                             "flaky", "fixed"}));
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
  addDuration(app, "--since", filter.seconds,
              "Only those first seen within this time, such as 24h");
  app.add_flag("--last-run", filter.isLastRun,
               "Only those that the last run met");
}

/// Sets `action` to that of the subcommand, when there is one.
static CLI::App *addFindings(CLI::App &parent, FindingsOptions &options,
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

static CLI::App *addBench(CLI::App &parent, BenchOptions &options) {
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

static CLI::App *addCompare(CLI::App &parent, CompareOptions &options) {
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

static CLI::App *addReport(CLI::App &parent, ReportOptions &options) {
  CLI::App &app = *parent.add_subcommand(
      "report", "Write a workdir's dashboard, as files that open from disk");
  app.add_option("-o,--output", options.output, "The folder for it")
      ->type_name("DIR")
      ->required();
  addWorkdir(app, options.workdir);
  return app.footer("Example: misfold report -o site");
}

static CLI::App *addDoctor(CLI::App &parent, DoctorOptions &options) {
  CLI::App *app = parent.add_subcommand(
      "doctor", "Say which tools are missing, and what that turns off");
  addJSON(*app, options.json);
  return app->footer("Example: misfold doctor --json");
}

static Exit run(int argc, char **argv) {
  CLI::App app("A differential fuzzer for MLIR tensor compilers", "misfold");
  app.require_subcommand(0, 1);
  app.footer("Example: misfold fuzz --time 60s");
  FuzzOptions fuzzOptions;
  GenOptions genOptions;
  EvalOptions evalOptions;
  CheckOptions checkOptions;
  ReduceOptions reduceOptions;
  FindingsOptions findingsOptions;
  auto *runFindings = listFindings;
  BenchOptions benchOptions;
  CompareOptions compareOptions;
  ReportOptions reportOptions;
  DoctorOptions doctorOptions;
  std::pair<CLI::App *, std::function<Exit()>> commands[] = {
      {addFuzz(app, fuzzOptions), [&] { return runFuzz(fuzzOptions); }},
      {addGen(app, genOptions), [&] { return runGen(genOptions); }},
      {addEval(app, evalOptions), [&] { return runEval(evalOptions); }},
      {addCheck(app, checkOptions), [&] { return runCheck(checkOptions); }},
      {addReduce(app, reduceOptions), [&] { return runReduce(reduceOptions); }},
      {addFindings(app, findingsOptions, runFindings),
       [&] { return runFindings(findingsOptions); }},
      {addBench(app, benchOptions), [&] { return runBench(benchOptions); }},
      {addCompare(app, compareOptions),
       [&] { return runCompare(compareOptions); }},
      {addReport(app, reportOptions), [&] { return runReport(reportOptions); }},
      {addDoctor(app, doctorOptions), [&] { return runDoctor(doctorOptions); }},
  };

  if (argc > 1 && argv[1][0] != '-' && llvm::none_of(commands, [&](auto &row) {
        return row.first->get_name() == argv[1];
      }))
    return fail(Exit::BadInput,
                Twine("unknown command '") + argv[1] + "'; see misfold --help");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &help) {
    app.exit(help);
    return Exit::Success;
  } catch (const CLI::ParseError &error) {
    return fail(Exit::BadInput, error.what());
  }
  for (auto &[command, action] : commands)
    if (command->parsed())
      return action();
  return fail(Exit::BadInput, "no command given; see misfold --help");
}

int main(int argc, char **argv) {
  try {
    Exit status = run(argc, argv);
    llvm::outs().flush();
    if (std::error_code code = llvm::outs().error()) {
      llvm::outs().clear_error();
      status = fail(Exit::HarnessFailed,
                    "cannot write the output: " + code.message());
    }
    return int(status);
  } catch (const std::exception &error) {
    return int(fail(Exit::HarnessFailed, error.what()));
  }
}
