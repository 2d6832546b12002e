//===- Triton.cpp - The target that compiles with Triton ------------------===//

#include "backends/Targets.h"
#include "backends/gpu/LazyDevice.h"
#include "backends/gpu/Ptxas.h"
#include "backends/triton/Launch.h"
#include "backends/triton/Pytest.h"
#include "compiler/tool/Dumps.h"
#include "compiler/tool/ToolFailure.h"
#include "compiler/tool/Tools.h"
#include "ir/case/ForeignDialects.h"

using namespace mlir;

namespace misfold {

/// The settings of a tuning: `--triton-num-warps=2`.
static constexpr StringLiteral warpsSetting = "triton-num-warps",
                               archSetting = "triton-arch",
                               fusionSetting = "triton-fp-fusion";

namespace {
class Triton : public Target, public ForeignCompiler {
public:
  explicit Triton(DeviceKind kind) : kind(kind), opened(kind) {}

private:
  StringRef name() const override { return "triton"; }
  StringRef device() const override { return nameOf(kind); }
  const ForeignCompiler *foreign() const override { return this; }
  double slowness() const override { return 3; }
  const Target *simpler() const override {
    return kind == DeviceKind::Cuda ? &tritonTarget() : &rewriteTarget();
  }
  bool hasStockRunner() const override { return false; }

  /// It has the GPU's quick instructions divide and take exponentials, and
  /// links libdevice with subnormals flushed.
  Profile profile() const override {
    return gpuTarget().profile().join({.contraction = true,
                                       .flushDenormals = true,
                                       .approximateDivision = true,
                                       .coarseMath = true});
  }

  bool hasSetting(const Step &step) const override {
    return llvm::is_contained({warpsSetting, archSetting, fusionSetting},
                              step.name);
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    Recipe tuning = {{warpsSetting.str(), std::to_string(1 << below(4))}};
    if (below(3) == 0)
      tuning.push_back({archSetting.str(), "90"});
    return tuning;
  }
  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &) const override;

  Compiled compile(ModuleOp module, const Recipe &tuning,
                   const Compiler &) const override;
  std::vector<Snapshot> snapshots(const Case &testCase,
                                  const Compiler &) const override;
  ForeignTest test(const Case &testCase, const Judgement &finding,
                   const Tensors &expected, const Compiler &) const override;
  StringRef testSuffix() const override { return ".py"; }

  DeviceKind kind;
  mutable LazyDevice opened;
  mutable LastCompiled last;
};
} // namespace

/// What is no number is left for the driver to reject.
static TritonOptions optionsOf(const Recipe &tuning) {
  TritonOptions options;
  for (const Step &step : tuning) {
    unsigned number = 0;
    llvm::to_integer(step.options, number);
    if (step.name == warpsSetting)
      options.warps = number;
    if (step.name == archSetting)
      options.arch = number;
    if (step.name == fusionSetting)
      options.fusesFloats = number != 0;
  }
  return options;
}

static Command driverCommand(const Recipe &tuning, StringRef last) {
  TritonOptions options = optionsOf(tuning);
  Command command = {tritonDriver.str(),
                     formatv("--num-warps={0}", options.warps),
                     formatv("--arch={0}", options.arch)};
  if (!options.fusesFloats)
    command.emplace_back("--fp-fusion=0");
  command.push_back(last.str());
  return command;
}

static Failure explain(const DumpedRun &run) {
  const ProgramResult &result = run.result;
  StringRef errors = result.errors;
  std::string complaint = errors.contains("error: ")
                              ? result.complaint()
                              : errors.trim().rsplit('\n').second.str();
  std::optional<Failure> death = failureOf(result);
  if (run.lastPass().empty() && !(death && death->verdict == Verdict::Crash))
    return {Verdict::Unsupported, "Triton cannot start: " + complaint};
  if (death)
    return *death;
  // Triton turns an abort in a pass into that pass's failure.
  for (StringRef line : llvm::split(errors, '\n'))
    if (line.contains("Assertion") || line.contains("LLVM ERROR"))
      return {
          Verdict::Crash,
          line.substr(line.contains("Assertion") ? line.find("Assertion") : 0)
              .take_front(300)
              .str()};
  // A pass that declines an op says so in the same form as the verifier, which
  // cannot be turned off. So only the verifier's usual words count.
  if (llvm::any_of(std::array{"does not dominate", "op failed to verify",
                              "op requires the same", "op operand #",
                              "op result #", "op inferred type"},
                   [&](StringRef words) {
                     return StringRef(complaint).contains(words);
                   }))
    return {Verdict::InvalidIR, complaint};
  return {Verdict::Unsupported, run.lastPass() + " declined: " + complaint};
}

static Compiled compileAfresh(StringRef text, const Command &command) {
  DumpedRun run(command, text, compilerSeconds());
  if (run.result.status != 0)
    return {"", explain(run), run.lastPass()};
  StringRef output = run.result.output;
  std::string ptx = output.substr(output.find("// shared bytes: ")).str();
  Expected<std::optional<Failure>> rejection = assemble(
      StringRef(ptx).split("// ptxas: ").second.split('\n').first, ptx);
  if (!rejection)
    llvm::reportFatalUsageError(rejection.takeError());
  return {ptx, *rejection};
}

Compiled Triton::compile(ModuleOp module, const Recipe &tuning,
                         const Compiler &) const {
  if (!usesDialect(module, "tt"))
    return {};
  Command command = driverCommand(tuning, "--dump=passes");
  std::string text = printProgram(module);
  return last.get(
      formatv("{0} {1}\n{2}", compilerSeconds(), shellCommand(command), text),
      [&] { return compileAfresh(text, command); });
}

std::vector<Outcome> Triton::execute(const Case &source, ModuleOp lowered,
                                     ArrayRef<Tensors> inputSets,
                                     const Compiler &compiler) const {
  if (!isKernel(source.function()))
    return {inputSets.size(),
            {{}, Failure{Verdict::Unsupported, "it is no Triton kernel"}}};
  if (llvm::any_of(source.function().getArgumentTypes(),
                   llvm::IsaPred<mlir::ShapedType>))
    return {
        inputSets.size(),
        {{},
         Failure{Verdict::Unsupported,
                 "a kernel can be launched only with scalars and pointers"}}};
  // The user's passes may have taken it to linalg.
  if (!usesDialect(lowered, "tt"))
    return rewriteTarget().execute(source, lowered, inputSets, compiler);

  Compiled compiled = compile(lowered, source.tuning, compiler);
  crashContext().enter("compiled-code");
  PhaseScope phase(Phase::Execute);
  std::vector<Outcome> outcomes;
  for (const Tensors &inputs : inputSets)
    outcomes.push_back(compiled.failure ? Outcome{{}, compiled.failure}
                                        : launchPtx(opened.get(), compiled.code,
                                                    source.function(), inputs));
  return outcomes;
}

std::vector<Snapshot> Triton::snapshots(const Case &testCase,
                                        const Compiler &) const {
  std::vector<Snapshot> all =
      DumpedRun(driverCommand(testCase.tuning, "--dump=ir"),
                printProgram(*testCase.module), compilerSeconds())
          .changes();
  auto lowered = llvm::find_if(all, [](const Snapshot &snapshot) {
    return StringRef(snapshot.ir).contains("\"llvm.func\"");
  });
  if (lowered != all.end()) {
    lowered->ir.clear();
    all.erase(std::next(lowered), all.end());
  }
  return all;
}

ForeignTest Triton::test(const Case &testCase, const Judgement &,
                         const Tensors &expected,
                         const Compiler &compiler) const {
  ForeignTest test{
      .body = inOwnSyntax(Project::Triton, printProgram(*testCase.module))};
  Compiled compiled = compile(*testCase.module, testCase.tuning, compiler);
  bool onlyCompiles = compiled.failure || testCase.inputSets.empty();
  if (!compiled.failingPass.empty())
    test.pipeline = {driverCommand(testCase.tuning, "%s")};
  test.upstream = pytestFor(testCase, test.body, optionsOf(testCase.tuning),
                            onlyCompiles ? nullptr : &expected);
  return test;
}

const Target &tritonTarget(DeviceKind kind) {
  static const Triton emulated(DeviceKind::Emulated), cuda(DeviceKind::Cuda);
  return kind == DeviceKind::Cuda ? cuda : emulated;
}

} // namespace misfold
