//===- Iree.cpp - The targets that compile with IREE ----------------------===//

#include "backends/Targets.h"
#include "backends/iree/Flags.h"
#include "backends/iree/IreeCompiler.h"
#include "backends/iree/Runtime.h"
#include "backends/iree/Tests.h"
#include "backends/iree/generator/Rules.h"
#include "compiler/tool/ProjectTools.h"
#include "ir/case/ForeignDialects.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

/// Five of IREE's dialects have everyday names, which a user's dialect may have
/// too. So their ops and types are listed by group.
static constexpr StringLiteral ireeOps[] = {
    // clang-format off
    "iree_", "check.expect_",
    "flow.call", "flow.channel", "flow.collective", "flow.dispatch",
    "flow.executable", "flow.func", "flow.parameter", "flow.return",
    "flow.tensor",
    "hal.allocator", "hal.buffer", "hal.channel", "hal.command_buffer",
    "hal.device", "hal.dispatch", "hal.element_type", "hal.encoding_type",
    "hal.ex.", "hal.executable", "hal.fence", "hal.file", "hal.instrument",
    "hal.interface", "hal.memory_type", "hal.return", "hal.tensor",
    "stream.async", "stream.binding", "stream.channel", "stream.cmd",
    "stream.context", "stream.dispatch", "stream.executable", "stream.file",
    "stream.parameter", "stream.resource", "stream.return", "stream.tensor",
    "stream.test", "stream.timepoint", "stream.yield",
    "util.align", "util.assume", "util.buffer", "util.call", "util.cast",
    "util.cmp", "util.func", "util.global", "util.hoistable_conversion",
    "util.initializer", "util.list", "util.null", "util.numeric", "util.object",
    "util.optimization_barrier", "util.ptr", "util.range", "util.return",
    "util.scf", "util.sizeof", "util.status", "util.string", "util.switch",
    "util.unfoldable_constant", "util.unreachable", "util.variant",
    // clang-format on
};

static constexpr StringLiteral ireeInputs[] = {"torch", "xla"};

static constexpr ProjectTool ireeTools[] = {
    {"iree-compile"}, {"iree-opt"}, {"iree-run-module"}};

static Error checkIreeFlags(ArrayRef<std::string> flags) {
  Command command = {"iree-compile", "-", "--compile-to=input"};
  llvm::append_range(command, flags);
  ProgramResult result = runTool(command, "module {}", {});
  return result.status == 0
             ? Error::success()
             : makeError(StringRef(result.errors).split('\n').first);
}

static constexpr Project ireeProject = {
    .name = "iree",
    .fullName = "IREE",
    .opPrefixes = ireeOps,
    .inputProjects = ireeInputs,
    .tools = ireeTools,
    .compiler = []() -> Compiler * { return ireeCompiler(); },
    .checkFlags = checkIreeFlags};

IreeCompiler *ireeCompiler() {
  static const std::unique_ptr<IreeCompiler> compiler = [] {
    std::unique_ptr<ToolCompiler> opt = probeProjectTool("iree-opt");
    return opt ? std::make_unique<IreeCompiler>(ireeProject, std::move(opt))
               : nullptr;
  }();
  return compiler.get();
}

namespace {
/// `iree-compile` and `iree-run-module`, for LLVM's CPU backend or for VMVX.
class Iree : public Target {
public:
  explicit Iree(bool isForCpu) : isForCpu(isForCpu) {}

private:
  StringRef name() const override {
    return isForCpu ? "iree-cpu" : "iree-vmvx";
  }
  const Project *project() const override { return &ireeProject; }
  double slowness() const override { return 3; }
  const Target *simpler() const override { return &rewriteTarget(); }
  bool hasStockRunner() const override { return false; }
  bool takesInputs() const override { return true; }
  /// IREE's runtime flushes subnormals. Its code generator keeps sums in f32,
  /// and turns math functions into polynomials.
  Profile profile() const override {
    return {.contraction = true,
            .excessPrecision = true,
            .flushDenormals = true,
            .doubleRounding = true,
            .coarseMath = true};
  }

  const ProjectRules *rules(const Recipe &tuning) const override {
    for (const Step &step : tuning)
      if (step.name == "iree-input-type" &&
          (step.options == "stablehlo" || step.options == "torch"))
        return findTarget(step.options + "-linalg")->target.rules({});
    return &ireeRules;
  }
  bool hasOptimizationBarriers() const override { return true; }
  bool hasWorkFor(ModuleOp module) const override;
  bool hasSetting(const Step &step) const override {
    return isIreeSetting(step);
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    return drawIreeTuning(isForCpu, below);
  }
  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }
  std::optional<Step> codegenStep(ModuleOp lowered, const Recipe &tuning,
                                  const Toolchain &toolchain) const override;
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const CompilerSet &compilers) const override;

  StringRef testSuffix() const override { return ".mlir"; }
  ProjectTest writeTest(const Case &testCase, const Judgement &finding,
                        const Tensors &expected,
                        const Toolchain &toolchain) const override;

  std::optional<std::string> findUnsupportedType(ModuleOp module) const;
  std::optional<std::string> findObstacle(ModuleOp module,
                                          const Recipe &tuning) const;
  Compiled compile(ModuleOp module, const Recipe &tuning,
                   const Toolchain &toolchain) const;
  Command flagsFor(ModuleOp module, const Recipe &tuning,
                   const Toolchain &toolchain) const {
    return ireeFlags(isForCpu, module, tuning,
                     toolchain.flagsFor(ireeProject.name));
  }

  bool isForCpu;
};
} // namespace

/// The only float type that VMVX can compute with is f32.
std::optional<std::string> Iree::findUnsupportedType(ModuleOp module) const {
  std::optional<std::string> message;
  auto note = [&](TypeRange types) {
    for (Type type : types)
      if (Type element = getElementTypeOrSelf(type);
          !isForCpu && element.isFloat() && !element.isF32())
        message = formatv("VMVX has no {0}", element);
  };
  module.walk([&](Operation *op) {
    note(op->getOperandTypes());
    note(op->getResultTypes());
  });
  return message;
}

/// IREE takes programs on tensors, with structured ops and sequential control
/// flow. Its dispatches cannot take or return a tensor of indices.
bool Iree::hasWorkFor(ModuleOp module) const {
  auto isUnsupportedType = [](Type type) {
    return isa<BaseMemRefType, VectorType, UnrankedTensorType>(type) ||
           (isa<TensorType>(type) && getElementTypeOrSelf(type).isIndex());
  };
  auto isUnsupported = [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    return llvm::any_of(op->getOperandTypes(), isUnsupportedType) ||
           llvm::any_of(op->getResultTypes(), isUnsupportedType) ||
           llvm::is_contained({"affine.for", "affine.if", "affine.parallel",
                               "scf.forall", "scf.parallel", "tensor.gather",
                               "tensor.scatter"},
                              name);
  };
  return !findUnsupportedType(module) &&
         llvm::none_of(module.getOps<FunctionOpInterface>(), whyNotCallable) &&
         !hasOp(module, isUnsupported) &&
         ireeCompiler()->readableTextOf(module);
}

/// Why `iree-compile` is not to be run at all.
std::optional<std::string> Iree::findObstacle(ModuleOp module,
                                              const Recipe &tuning) const {
  for (const Step &step : tuning)
    if (projectOfTarget(step.name) == &ireeProject && !isIreeSetting(step))
      return "misfold takes --" + step.name + " only from --iree-flags";
  return findUnsupportedType(module);
}

std::optional<Step> Iree::codegenStep(ModuleOp lowered, const Recipe &tuning,
                                      const Toolchain &toolchain) const {
  if (findObstacle(lowered, tuning))
    return std::nullopt;
  return Step{.name = name().str(),
              .options = shellCommand(flagsFor(lowered, tuning, toolchain)),
              .compiler = ireeCompiler()};
}

Compiled Iree::compile(ModuleOp module, const Recipe &tuning,
                       const Toolchain &toolchain) const {
  if (std::optional<Step> step = codegenStep(module, tuning, toolchain))
    return ireeCompiler()->compile(*step, module);
  return {"", Failure{Verdict::Unsupported, *findObstacle(module, tuning)}};
}

std::vector<Outcome> Iree::execute(const Case &source, ModuleOp lowered,
                                   ArrayRef<Tensors> inputSets,
                                   const CompilerSet &compilers) const {
  if (std::optional<std::string> obstacle = whyNotCallable(source.function()))
    return {inputSets.size(), {{}, Failure{Verdict::Unsupported, *obstacle}}};
  Compiled compiled = compile(lowered, source.tuning, compilers.toolchain());
  std::vector<Outcome> outcomes;
  for (const Tensors &inputs : inputSets)
    outcomes.push_back(compiled.failure
                           ? Outcome{{}, compiled.failure}
                           : runModule(source, compiled.code, inputs));
  return outcomes;
}

ProjectTest Iree::writeTest(const Case &testCase, const Judgement &,
                            const Tensors &expected,
                            const Toolchain &toolchain) const {
  Command flags = flagsFor(*testCase.module, testCase.tuning, toolchain);
  ProjectTest test{
      {{"iree-compile", "%s"}},
      inOwnSyntax(*ireeCompiler(), ireeCompiler()->textOf(*testCase.module))};
  llvm::append_range(test.pipeline.front(), flags);
  Compiled compiled = compile(*testCase.module, testCase.tuning, toolchain);
  if (compiled.failure)
    llvm::append_values(test.pipeline.front(), "-o", "/dev/null");
  if (testCase.inputSets.empty() || expected.empty())
    return test;

  Tensors actual;
  if (!compiled.failure) {
    actual =
        runModule(testCase, compiled.code, testCase.inputSets.front()).outputs;
    addRun(test, testCase, expected, actual);
  }
  // The ops of such a test do not take torch's types.
  if (!usesDialect(*testCase.module, "torch"))
    test.upstream = endToEndTest(testCase, expected, actual, flags);
  return test;
}

std::vector<TargetEntry> ireeTargets(DeviceKind) {
  static const Iree cpu(/*isForCpu=*/true), vmvx(/*isForCpu=*/false);
  return {{cpu, /*share=*/1}, {vmvx, /*share=*/1}};
}

} // namespace misfold
