//===- Throughput.cpp - Cases a second, beside the stock pipe -------------===//
//
// An iteration is one of the frozen cases, and its time is CPU time, with that
// of child processes. Beside Google Benchmark's flags:
//
//   --cases=N   takes only the first N cases
//   --freeze    writes the cases anew, from the present generator
//
//===----------------------------------------------------------------------===//

#include "backends/Native.h"
#include "backends/cpu/Guards.h"
#include "benchmarks/FrozenCases.h"
#include "ir/case/Constants.h"
#include "oracles/lit/LitTest.h"
#include "support/io/Files.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <benchmark/benchmark.h>
#include <sys/resource.h>

using namespace misfold;

static constexpr size_t frozenCount = 500;

static double cpuSeconds() {
  timespec own{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  double seconds = double(own.tv_sec) + double(own.tv_nsec) * 1e-9;
  for (timeval time : {children.ru_utime, children.ru_stime})
    seconds += double(time.tv_sec) + double(time.tv_usec) * 1e-6;
  return seconds;
}

static double timed(function_ref<void()> work) {
  double start = cpuSeconds();
  work();
  return cpuSeconds() - start;
}

static CompilerSet &compilers() {
  static CompilerSet only;
  return only;
}

/// A case that fails early would look quick.
static void require(bool holds, const Twine &problem) {
  if (!holds)
    llvm::reportFatalUsageError("a frozen case fails: " + problem);
}

static void requirePass(const Judgement &judgement) {
  require(judgement.verdict == Verdict::Pass, judgement.reason);
}

static OwningOpRef<ModuleOp> applied(ArrayRef<Step> steps, ModuleOp module) {
  OwningOpRef<ModuleOp> copy = compilers().load(module);
  for (const Step &step : steps)
    if (std::optional<Failure> failure = compilers().run(step, *copy))
      require(false, failure->reason);
  return copy;
}

namespace {
/// A frozen case, with what each stage starts from.
struct Sample {
  Sample(StringRef text, uint64_t index)
      : text(text), index(index), source(thaw(compilers().context(), text)),
        rewritten(applied(source.recipe, *source.module)),
        lowering(cpuTarget().lowering(*rewritten, {})),
        lowered(applied(lowering, *rewritten)) {
    llvm::cantFail(prepareForLLVM(*lowered));
    removePadding(*lowered);
  }

  std::unique_ptr<MachineCode> compile() const {
    return llvm::cantFail(MachineCode::compile(
        *lowered, source.entry, Codegen::of(fastTuning()), guardedImports()));
  }

  StringRef text;
  uint64_t index;
  Case source;
  OwningOpRef<ModuleOp> rewritten;
  Recipe lowering;
  OwningOpRef<ModuleOp> lowered;
};
} // namespace

/// A frozen case cannot be generated, so this takes one of today's.
static double generating(const Sample &sample) {
  static const Plan plan = ordinaryPlan();
  CaseSpec draw;
  return timed(
      [&] { plan.generate(compilers().context(), {sample.index}, draw); });
}

static double parsing(const Sample &sample) {
  return timed([&] { thaw(compilers().context(), sample.text); });
}

static double evaluating(const Sample &sample) {
  return timed([&] { Expectation(sample.source, sample.source.rounding()); });
}

static double rewriting(const Sample &sample) {
  return timed([&] { applied(sample.source.recipe, *sample.source.module); });
}

static double evaluatingRewritten(const Sample &sample) {
  Expectation expectation(sample.source, sample.source.rounding());
  return timed([&] { requirePass(expectation.compare(*sample.rewritten)); });
}

static double lowering(const Sample &sample) {
  return timed([&] {
    applied(cpuTarget().lowering(*sample.rewritten, {}), *sample.rewritten);
  });
}

static double generatingCode(const Sample &sample) {
  return timed([&] { sample.compile(); });
}

static double running(const Sample &sample) {
  std::unique_ptr<MachineCode> code = sample.compile();
  Signature signature =
      llvm::cantFail(signatureOf(sample.source, *sample.lowered));
  Expectation expectation(sample.source, {});
  return timed([&] {
    for (const Tensors &inputs : expectation.inputSets())
      runGuarded(*code, signature, inputs);
  });
}

/// From its text to its verdict.
static double judging(const Sample &sample, const Target &target,
                      const Recipe &tuning) {
  return timed([&] {
    Case testCase = thaw(compilers().context(), sample.text);
    testCase.tuning = tuning;
    requirePass(judge({compilers(), target}, testCase));
  });
}

/// A copy with a `@main` that calls the entry on each input set.
static Case withAllCalls(const Case &source) {
  Case copy = source.clone();
  auto b = mlir::OpBuilder::atBlockEnd(copy.module->getBody());
  mlir::Location loc = b.getUnknownLoc();
  auto main =
      mlir::func::FuncOp::create(b, loc, "main", b.getFunctionType({}, {}));
  b.setInsertionPointToEnd(main.addEntryBlock());
  mlir::FunctionOpInterface entry = copy.function();
  for (const Tensors &inputs : copy.inputSets) {
    SmallVector<Value> arguments;
    for (auto [type, value] : llvm::zip_equal(entry.getArgumentTypes(), inputs))
      arguments.push_back(buildConstant(b, type, value));
    mlir::func::CallOp::create(b, loc, copy.entry, entry.getResultTypes(),
                               arguments);
  }
  mlir::func::ReturnOp::create(b, loc);
  return copy;
}

/// `mlir-opt | mlir-runner`. It is spared printing and comparing the results.
static double piping(const Sample &sample, const Recipe &tuning) {
  Recipe steps = sample.source.recipe;
  llvm::append_range(steps, sample.lowering);
  numberScripts(steps);
  LitTest test =
      LitTest::compiling(compilers(), withAllCalls(sample.source), steps);
  test.pipeline.front().emplace_back("--mlir-disable-threading");
  test.pipeline.push_back(runnerCommand({}, tuning, "main"));

  std::vector<Command> commands = test.commandsFor({}, "-");
  std::string piped = test.body;
  double start = cpuSeconds(), own = double(std::clock()) / CLOCKS_PER_SEC;
  for (const Command &command : commands) {
    ProgramResult result = llvm::cantFail(runProgram(command, piped, {}));
    require(result.status == 0, result.errors);
    piped = std::move(result.output);
  }
  // A shell would fork much faster than this process does.
  own = double(std::clock()) / CLOCKS_PER_SEC - own;
  return cpuSeconds() - start - own;
}

using Measure = double (*)(const Sample &);

/// Without a tuning, LLVM's code generator optimises, as the stock one does.
static constexpr std::pair<const char *, Measure> measures[] = {
    {"stage/generate", generating},
    {"stage/parse", parsing},
    {"stage/evaluate", evaluating},
    {"stage/recipe", rewriting},
    {"stage/evaluate_rewritten", evaluatingRewritten},
    {"stage/lowering", lowering},
    {"stage/llvm_codegen", generatingCode},
    {"stage/run", running},
    {"case/rewrite", [](auto &s) { return judging(s, rewriteTarget(), {}); }},
    {"case/cpu", [](auto &s) { return judging(s, cpuTarget(), fastTuning()); }},
    {"case/stock", [](auto &s) { return piping(s, fastTuning()); }},
    {"untuned/cpu",
     [](auto &s) { return judging(s, cpuTarget(), plainTuning()); }},
    {"untuned/stock", [](auto &s) { return piping(s, plainTuning()); }},
};

static void printRatios(const llvm::StringMap<double> &rates) {
  for (auto [ours, stock] : {std::pair("case/rewrite", "case/stock"),
                             std::pair("case/cpu", "case/stock"),
                             std::pair("untuned/cpu", "untuned/stock")})
    if (rates.contains(ours) && rates.contains(stock))
      llvm::errs() << formatv("{0,-13} {1,6:f0} cases a second, {2,5:f1} times "
                              "the stock pipe's {3:f1}\n",
                              ours, rates.at(ours),
                              rates.at(ours) / rates.at(stock),
                              rates.at(stock));
}

static void measureAll(ArrayRef<StringRef> texts) {
  // This also has the passes collect their patterns, as a run does once.
  std::vector<Sample> samples;
  samples.reserve(texts.size());
  for (StringRef text : texts)
    samples.emplace_back(text, samples.size());

  llvm::StringMap<double> rates;
  for (auto [name, measure] : measures) {
    auto run = [&, name, measure](benchmark::State &state) {
      double total = 0;
      auto sample = samples.begin();
      for ([[maybe_unused]] auto iteration : state) {
        double seconds = measure(*sample++);
        state.SetIterationTime(seconds);
        total += seconds;
      }
      state.counters["cases_per_second"] = rates[name] =
          double(samples.size()) / total;
    };
    benchmark::RegisterBenchmark(name, run)
        ->Iterations(std::ssize(samples))
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  printRatios(rates);
}

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  llvm::ExitOnError orExit("throughput-benchmark: ", 2);
  size_t count = frozenCount;
  for (StringRef flag : ArrayRef(argv, argc).drop_front()) {
    if (flag == "--freeze") {
      orExit(writeFile(MISFOLD_CASES, freezeCases(compilers(), frozenCount)));
      return 0;
    }
    if (!flag.consume_front("--cases=") || flag.getAsInteger(10, count) ||
        count == 0)
      orExit(makeError("expected --cases=N, --freeze or --benchmark_..."));
  }
  std::string all = orExit(readFile(MISFOLD_CASES));
  measureAll(ArrayRef<StringRef>(splitCases(all)).take_front(count));
}
