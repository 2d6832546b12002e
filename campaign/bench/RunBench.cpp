//===- RunBench.cpp - A whole run of misfold bench ------------------------===//

#include "campaign/bench/RunBench.h"

#include "backends/gpu/Run.h"
#include "campaign/bench/History.h"
#include "support/io/Terminal.h"

namespace misfold {

int64_t BenchResult::measured() const {
  return llvm::count_if(run.timings, [](const Timing &timing) {
    return !timing.isGauge() && timing.verdict == Verdict::Pass;
  });
}

CommandStatus BenchResult::status() const {
  if (llvm::any_of(findings,
                   [](const Finding &x) { return failsRun(x.status); }))
    return Exit::Finding;
  return measured() > 0 ? Exit::Success
                        : CommandStatus::idle("nothing was measured");
}

/// Handles `--from`. A file is imported as a new run.
static Expected<BenchResult> takeRun(const BenchOptions &options) {
  bool isFile = isRunFile(options.source);
  if (!isFile && !(options.label.empty() && options.machine.empty()))
    return makeError("a stored run keeps its --label and --machine");
  Expected<BenchRun> run = readRun(options.source, options.suite.workdir);
  if (!run)
    return run.takeError();
  if (isFile) {
    run->uuid = makeUuid();
    run->label = options.label.empty() ? run->label : options.label;
    run->machine = options.machine.empty() ? run->machine : options.machine;
    auto store = Store::inWorkdir(options.suite.workdir);
    if (Error error =
            store ? (*store)->saveBenchRun(*run, {}) : store.takeError())
      return error;
  }
  return BenchResult{std::move(*run)};
}

static std::string machineOf(const Target &target) {
  std::string machine = describeMachine();
  if (&target == &gpuTarget(DeviceKind::Cuda))
    machine += "; " + chooseDevice(target.device()).description;
  return machine;
}

Expected<BenchResult> runBench(const BenchOptions &options) {
  const SuiteOptions &suite = options.suite;
  if (StringRef(options.label).split('~').first == "last")
    return makeError(
        "--label: last and last~N are reserved, for the latest runs");
  if (!options.source.empty())
    return takeRun(options);

  Expected<BenchCompiler> benchCompiler = BenchCompiler::create(suite);
  if (!benchCompiler)
    return benchCompiler.takeError();
  CompilerSet &compilers = *benchCompiler->compilers;
  Expected<std::vector<BenchKernel>> kernels = kernelsOf(suite, compilers);
  if (!kernels)
    return kernels.takeError();
  // Check now that the store can be written, but close it again: an SQLite
  // connection must not be inherited by the workers.
  if (Error error = Store::inWorkdir(suite.workdir).takeError())
    return error;

  BenchRun run{makeUuid(), "", options.label,
               options.machine.empty() ? machineOf(*benchCompiler->setup.target)
                                       : options.machine,
               compilers.forRecipes().describe().title};
  llvm::errs() << printable(formatv("timing {0} with {1} on {2}\n",
                                    counted(std::ssize(*kernels), "kernel"),
                                    run.compiler, run.machine)
                                .str());
  auto results = measure(
      *kernels, benchCompiler->variants, benchCompiler->setup, suite.samples,
      [](auto, size_t) { return true; }, &run.timings);
  if (!results)
    return harnessError(results.takeError());
  auto store = Store::inWorkdir(suite.workdir);
  if (!store)
    return harnessError(store.takeError());
  auto findings = record(**store, suite.workdir, run, compilers, *results);
  if (!findings)
    return harnessError(findings.takeError());
  return BenchResult{std::move(run), std::move(*findings)};
}

} // namespace misfold
