//===- Bench.cpp - misfold bench ------------------------------------------===//

#include "campaign/bench/History.h"
#include "oracles/perf/Formats.h"
#include "report/Benchmarks.h"
#include "support/io/Files.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct BenchFlags : BenchOptions {
  bool lists = false, json = false;
  /// `--accept`: the name of a timing, and the reason.
  std::pair<std::string, std::string> accepted;
  /// The files to write the run to, for other tools.
  std::string googleBenchmark, lnt, gitHubAction;
};
} // namespace

static CommandStatus listRuns(const BenchFlags &flags) {
  Expected<std::vector<BenchRun>> runs = readBenchRuns(flags.suite.workdir);
  if (!runs)
    return runs.takeError();
  if (flags.json)
    printJSON(describeRuns(*runs));
  else
    printRuns(llvm::outs(), *runs);
  return Exit::Success;
}

static Error writeFormats(const BenchFlags &flags, const BenchRun &run) {
  for (auto [path, convert] :
       {std::pair(&flags.googleBenchmark, &toGoogleBenchmark),
        std::pair(&flags.lnt, &toLnt),
        std::pair(&flags.gitHubAction, &toGitHubAction)})
    if (!path->empty())
      if (Error error =
              writeFile(*path, formatv("{0:2}\n", convert(run)).str()))
        return error;
  return Error::success();
}

static CommandStatus acceptSlowdown(const BenchFlags &flags) {
  const auto &[name, reason] = flags.accepted;
  if (StringRef(reason).trim().empty())
    return makeError("--accept: give a reason");
  if (Error error = acceptSpeed(name, reason, flags.suite.workdir))
    return error;
  llvm::outs() << "later runs of " << name
               << " are compared with its latest speed\n";
  return Exit::Success;
}

static CommandStatus run(const BenchFlags &flags) {
  if (flags.accepted != decltype(flags.accepted)())
    return acceptSlowdown(flags);
  if (flags.lists)
    return listRuns(flags);
  Expected<BenchResult> result = runBench(flags);
  if (!result)
    return result.takeError();
  print(textStream(flags.json), *result, flags.suite.workdir);
  if (flags.json)
    printJSON(describe(*result, flags.suite.workdir));
  if (Error error = writeFormats(flags, result->run))
    return error;
  return result->status();
}

Subcommand addBench(CLI::App &parent) {
  auto flags = std::make_shared<BenchFlags>();
  BenchFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "bench", "Check and time kernels, and keep the timings in the workdir");
  addSuite(app, options.suite);
  addJSON(app, options.json);
  app.add_option("--label", options.label,
                 "A name for the run, such as a commit");
  app.add_option("--machine", options.machine,
                 "A name for this machine (default: its CPU and GPU)");
  CLI::Option *from = app.add_option("--from", options.source,
                                     "Instead of timing, show a stored run, or "
                                     "import a file of Google Benchmark's JSON")
                          ->type_name("RUN|FILE");
  CLI::Option *list =
      app.add_flag("--list", options.lists, "Only list the stored runs")
          ->excludes(from);
  app.add_option("--accept", options.accepted,
                 "Instead of timing, accept the slowdown of KERNEL/RECIPE, "
                 "with a reason")
      ->type_name("NAME REASON")
      ->excludes(from, list, "--json");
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
  app.footer("Example: misfold bench --label $(git rev-parse --short HEAD)");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
