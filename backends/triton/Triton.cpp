//===- Triton.cpp - The target that compiles with Triton ------------------===//

#include "backends/Targets.h"
#include "backends/gpu/LazyDevice.h"
#include "backends/triton/Launch.h"
#include "backends/triton/Pytest.h"
#include "backends/triton/TritonCompiler.h"
#include "backends/triton/generator/Rules.h"
#include "compiler/tool/ProjectTools.h"
#include "ir/case/ForeignDialects.h"

using namespace mlir;

namespace misfold {

/// The settings of a tuning: `--triton-num-warps=2`.
static constexpr StringLiteral warpsSetting = "triton-num-warps",
                               stagesSetting = "triton-num-stages",
                               archSetting = "triton-arch",
                               fusionSetting = "triton-fp-fusion";

static constexpr StringLiteral tritonOps[] = {"tt.", "ttg.", "ttng."};

static constexpr ProjectTool tritonTools[] = {tritonDriver};

static TritonCompiler &tritonCompiler();

static constexpr Project tritonProject = {
    .name = "triton",
    .fullName = "Triton",
    .opPrefixes = tritonOps,
    .tools = tritonTools,
    .compiler = []() -> Compiler * { return &tritonCompiler(); }};

static TritonCompiler &tritonCompiler() {
  static TritonCompiler compiler(tritonProject);
  return compiler;
}

static const Target &tritonTarget(DeviceKind kind);

namespace {
/// Runs Triton's stages to PTX, and the PTX on a GPU or the emulator.
class Triton : public Target {
public:
  explicit Triton(DeviceKind kind) : kind(kind), opened(kind) {}

private:
  StringRef name() const override { return "triton"; }
  StringRef device() const override { return nameOf(kind); }
  const Project *project() const override { return &tritonProject; }
  double slowness() const override { return 3; }
  const Target *simpler() const override {
    return kind == DeviceKind::Cuda ? &tritonTarget(DeviceKind::Emulated)
                                    : &rewriteTarget();
  }
  bool hasStockRunner() const override { return false; }

  bool takesInputs() const override { return true; }
  /// Triton uses the GPU's approximate instructions for division and `exp`, and
  /// links libdevice with subnormals flushed.
  Profile profile() const override {
    return gpuTarget().profile().join({.contraction = true,
                                       .flushDenormals = true,
                                       .approximateDivision = true,
                                       .coarseMath = true});
  }

  const ProjectRules *rules(const Recipe &) const override {
    return &tritonRules;
  }
  std::optional<SelfTestProgram> selfTestProgram() const override {
    return SelfTestProgram{R"mlir(
      tt.func public @difference(%a: !tt.ptr<i32>, %b: !tt.ptr<i32>) {
        %x = tt.load %a : !tt.ptr<i32>
        %y = arith.constant 100 : i32
        %d = arith.subi {0} : i32
        tt.store %b, %d : !tt.ptr<i32>
        tt.return
      })mlir",
                           "%x, %y", "%y, %x"};
  }
  bool hasSetting(const Step &step) const override {
    return llvm::is_contained(
        {warpsSetting, stagesSetting, archSetting, fusionSetting}, step.name);
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    // `wgmma` needs four warps or more.
    Recipe tuning = {{warpsSetting.str(),
                      std::array{"1", "2", "4", "4", "4", "8"}[below(6)]},
                     {stagesSetting.str(), std::to_string(1 + below(4))}};
    if (below(2) == 0)
      tuning.push_back({archSetting.str(), "90"});
    return tuning;
  }
  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }
  std::optional<Step> codegenStep(ModuleOp lowered, const Recipe &tuning,
                                  const Toolchain &) const override;
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const CompilerSet &compilers) const override;

  StringRef testSuffix() const override { return ".py"; }
  ProjectTest writeTest(const Case &testCase, const Judgement &finding,
                        const Tensors &expected,
                        const Toolchain &toolchain) const override;

  DeviceKind kind;
  mutable LazyDevice opened;
};
} // namespace

/// A value that is not a number becomes 0, which the driver rejects.
static TritonOptions optionsOf(const Recipe &tuning) {
  TritonOptions options;
  for (const Step &step : tuning) {
    unsigned number = 0;
    llvm::to_integer(step.options, number);
    if (step.name == warpsSetting)
      options.warps = number;
    if (step.name == stagesSetting)
      options.stages = number;
    if (step.name == archSetting)
      options.arch = number;
    if (step.name == fusionSetting)
      options.fusesFloats = number != 0;
  }
  return options;
}

std::optional<Step> Triton::codegenStep(ModuleOp lowered, const Recipe &tuning,
                                        const Toolchain &) const {
  // The user's passes may have lowered the kernel to linalg.
  if (!usesDialect(lowered, "tt"))
    return std::nullopt;
  TritonOptions options = optionsOf(tuning);
  std::string flags =
      formatv("--num-warps={0} --arch={1}", options.warps, options.arch);
  if (options.stages != TritonOptions::defaultStages)
    flags += formatv(" --num-stages={0}", options.stages);
  if (!options.fusesFloats)
    flags += " --fp-fusion=0";
  return Step{
      .name = "triton", .options = flags, .compiler = &tritonCompiler()};
}

std::vector<Outcome> Triton::execute(const Case &source, ModuleOp lowered,
                                     ArrayRef<Tensors> inputSets,
                                     const CompilerSet &compilers) const {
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
  std::optional<Step> step =
      codegenStep(lowered, source.tuning, compilers.toolchain());
  if (!step)
    return rewriteTarget().execute(source, lowered, inputSets, compilers);

  Compiled compiled = tritonCompiler().compile(*step, lowered);
  if (compiled.failure)
    return {inputSets.size(), {{}, compiled.failure}};
  crashContext().enter(compiledCode);
  PhaseScope phase(Phase::Execute);
  DeviceCode code{.ptx = compiled.code, .assemble = [&](int chip) {
                    return TritonCompiler::makeCubin(*step, compiled.code,
                                                     chip);
                  }};
  return launchKernel(opened, code, source.function(), inputSets);
}

ProjectTest Triton::writeTest(const Case &testCase, const Judgement &,
                              const Tensors &expected,
                              const Toolchain &toolchain) const {
  ProjectTest test{
      .body = inOwnSyntax(tritonCompiler(), printProgram(*testCase.module))};
  std::optional<Step> step =
      codegenStep(*testCase.module, testCase.tuning, toolchain);
  std::optional<Failure> failure =
      step ? tritonCompiler().run(*step, *testCase.module) : std::nullopt;
  // Only a failure in a pass shows without running the kernel, or `ptxas`.
  if (failure && !failure->pass.empty())
    test.pipeline = {TritonCompiler::commandFor(*step, "%s")};
  bool onlyCompiles = failure || testCase.inputSets.empty();
  test.upstream = pytestFor(testCase, test.body, optionsOf(testCase.tuning),
                            onlyCompiles ? nullptr : &expected);
  return test;
}

static const Target &tritonTarget(DeviceKind kind) {
  static const Triton emulated(DeviceKind::Emulated), cuda(DeviceKind::Cuda);
  return kind == DeviceKind::Cuda ? cuda : emulated;
}

std::vector<TargetEntry> tritonTargets(DeviceKind kind) {
  return {{tritonTarget(kind), /*share=*/2}};
}

} // namespace misfold
