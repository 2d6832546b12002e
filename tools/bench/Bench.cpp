//===- Bench.cpp - misfold bench ------------------------------------------===//

#include "backends/gpu/Run.h"
#include "campaign/Report.h"
#include "campaign/bench/History.h"
#include "oracles/perf/Formats.h"
#include "oracles/perf/Statistics.h"
#include "support/io/Files.h"
#include "tools/bench/Setup.h"
#include "tools/bench/Table.h"

namespace misfold {

static constexpr double leastSeconds = 50e-6;

static json::Object describe(const BenchRun &run) {
  return json::Object{{"id", run.uuid},
                      {"started", run.started},
                      {"label", jsonText(run.label)},
                      {"machine", jsonText(run.machine)},
                      {"compiler", jsonText(run.compiler)}};
}

static auto kernelsIn(const BenchRun &run) {
  return llvm::make_filter_range(
      run.timings, [](const Timing &timing) { return !timing.isGauge(); });
}

static Exit listRuns(const SuiteOptions &options) {
  auto store = readStore(options.workdir);
  if (!store)
    return fail(Exit::BadInput, store.takeError());
  Expected<std::vector<BenchRun>> runs = (*store)->benchRuns();
  if (!runs)
    return fail(Exit::BadInput, runs.takeError());
  Table table({"id", "started", "label", "timings", "compiler", "machine"},
              "lllrll");
  json::Array all;
  for (const BenchRun &run : *runs) {
    table.add({run.uuid.substr(0, 8), run.started, run.label,
               std::to_string(llvm::range_size(kernelsIn(run))), run.compiler,
               run.machine});
    all.push_back(describe(run));
  }
  if (options.json)
    return printJSON(json::Object{{"runs", std::move(all)}});
  table.print(llvm::outs());
  return Exit::Success;
}

static void print(raw_ostream &os, const BenchRun &run) {
  bool areCounts = llvm::any_of(run.timings, [](const Timing &timing) {
    return timing.device == "emulated";
  });
  Table table({"kernel", areCounts ? "instructions" : "time",
               areCounts ? "bytes moved" : "noise", areCounts ? "" : "rate",
               "compiling", "code"},
              "lrrrrr");
  for (const Timing &timing : kernelsIn(run)) {
    std::vector<std::string> cells = {timing.name()};
    if (timing.verdict != Verdict::Pass) {
      cells.push_back(nameOf(timing.verdict) + (": " + timing.reason));
      table.add(cells, colourOf(timing.verdict));
      continue;
    }
    if (timing.seconds.empty()) {
      cells.push_back(formatv("{0:N}", timing.instructions));
      cells.push_back(formatv("{0:N}", timing.bytesMoved));
    } else {
      double middle = median(timing.seconds);
      Interval interval = medianInterval(timing.seconds);
      cells.push_back(formatSeconds(middle));
      cells.push_back(
          formatv("{0:P1}", (interval.high - interval.low) / 2 / middle));
    }
    cells.push_back(timing.rate());
    bool isOurs = !timing.codeHash.empty();
    cells.push_back(isOurs ? formatSeconds(timing.compileSeconds) : "");
    cells.push_back(isOurs ? formatv("{0:N} B", timing.codeBytes).str() : "");
    table.add(cells);
  }
  table.print(os);
  if (llvm::any_of(kernelsIn(run), [](const Timing &timing) {
        return timing.device == "host" && !timing.codeHash.empty() &&
               !timing.seconds.empty() && median(timing.seconds) < leastSeconds;
      }))
    os << "Under " << formatSeconds(leastSeconds)
       << ", the clock's own microsecond counts.\n";
  if (areCounts)
    os << "These are the emulator's counts, and no times.\n";
}

static Error writeFormats(const BenchOptions &options, const BenchRun &run) {
  for (auto [path, convert] :
       {std::pair(&options.googleBenchmark, &toGoogleBenchmark),
        std::pair(&options.lnt, &toLnt),
        std::pair(&options.gitHubAction, &toGitHubAction)})
    if (!path->empty())
      if (Error error =
              writeFile(*path, formatv("{0:2}\n", convert(run)).str()))
        return error;
  return Error::success();
}

/// Shows and writes a run that is in the store.
static Exit finish(const BenchOptions &options, const BenchRun &run,
                   ArrayRef<Finding> findings) {
  const SuiteOptions &suite = options.suite;
  raw_ostream &os = suite.json ? llvm::errs() : llvm::outs();
  print(os, run);
  json::Array found;
  for (const Finding &finding : findings) {
    RunFinding entry{
        finding, {finding.key(), 1}, finding.fileIn(suite.workdir)};
    os << printable(formatv("\n{0}: {1} in {2}, {3}\n  {4}\n", finding.variant,
                            nameOf(finding.judgement.verdict),
                            finding.judgement.culprit.str(),
                            nameOf(finding.status), entry.file)
                        .str());
    found.push_back(entryToJSON(entry));
  }
  auto kernels = kernelsIn(run);
  auto passed =
      std::ranges::count(run.timings, Verdict::Pass, &Timing::verdict) -
      llvm::count_if(run.timings, std::mem_fn(&Timing::isGauge));
  os << printable(formatv("\n{0} of {1} measured; run {2}{3} in {4}\n", passed,
                          llvm::range_size(kernels), run.uuid.substr(0, 8),
                          run.label.empty() ? "" : " (" + run.label + ")",
                          suite.workdir)
                      .str());
  if (suite.json) {
    json::Object object = describe(run);
    object["timings"] = json::Array(kernels);
    object["findings"] = std::move(found);
    printJSON(std::move(object));
  }
  if (Error error = writeFormats(options, run))
    return fail(Exit::BadInput, std::move(error));
  if (llvm::any_of(findings,
                   [](const Finding &x) { return failsRun(x.status); }))
    return Exit::Finding;
  return passed > 0 ? Exit::Success : failIdle("nothing was measured");
}

static Exit takeRun(const BenchOptions &options) {
  bool isFile = isRunFile(options.source);
  if (!isFile && !(options.label.empty() && options.machine.empty()))
    return fail(Exit::BadInput, "a stored run keeps its --label and --machine");
  Expected<BenchRun> run = readRun(options.source, options.suite.workdir);
  if (!run)
    return fail(Exit::BadInput, run.takeError());
  if (isFile) {
    run->uuid = makeUuid();
    run->label = options.label.empty() ? run->label : options.label;
    run->machine = options.machine.empty() ? run->machine : options.machine;
    auto store = Store::inWorkdir(options.suite.workdir);
    if (Error error =
            store ? (*store)->saveBenchRun(*run, {}) : store.takeError())
      return fail(Exit::BadInput, std::move(error));
  }
  return finish(options, *run, {});
}

static std::string machineOf(const Target &target) {
  std::string machine = describeMachine();
  if (&target == &gpuTarget(DeviceKind::Cuda))
    machine += "; " + chooseDevice(target.device()).description;
  return machine;
}

Exit runBench(const BenchOptions &options) {
  const SuiteOptions &suite = options.suite;
  if (StringRef(options.label).split('~').first == "last")
    return fail(Exit::BadInput,
                "--label: last and last~N name runs by their place");
  if (options.lists)
    return listRuns(suite);
  if (!options.source.empty())
    return takeRun(options);

  Expected<BenchCompiler> benchCompiler = BenchCompiler::create(suite);
  if (!benchCompiler)
    return fail(Exit::BadInput, benchCompiler.takeError());
  Compiler &compiler = *benchCompiler->compiler;
  Expected<std::vector<BenchKernel>> kernels = kernelsOf(suite, compiler);
  if (!kernels)
    return fail(Exit::BadInput, kernels.takeError());
  // To fail now, and not after the work. No worker is to inherit it open.
  if (Error error = Store::inWorkdir(suite.workdir).takeError())
    return fail(Exit::BadInput, std::move(error));

  BenchRun run{makeUuid(), "", options.label,
               options.machine.empty() ? machineOf(*benchCompiler->setup.target)
                                       : options.machine,
               compiler.title()};
  llvm::errs() << printable(formatv("timing {0} with {1} on {2}\n",
                                    counted(std::ssize(*kernels), "kernel"),
                                    run.compiler, run.machine)
                                .str());
  auto results = measure(
      *kernels, benchCompiler->variants, benchCompiler->setup, suite.samples,
      [](auto, size_t) { return true; }, &run.timings);
  if (!results)
    return fail(Exit::HarnessFailed, results.takeError());
  auto store = Store::inWorkdir(suite.workdir);
  if (!store)
    return fail(Exit::HarnessFailed, store.takeError());
  auto findings = record(**store, suite.workdir, run, compiler, *results);
  if (!findings)
    return fail(Exit::HarnessFailed, findings.takeError());
  return finish(options, run, *findings);
}

} // namespace misfold
