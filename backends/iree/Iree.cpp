//===- Iree.cpp - The targets that compile with IREE ----------------------===//

#include "backends/Targets.h"
#include "backends/iree/Flags.h"
#include "backends/iree/Runtime.h"
#include "backends/iree/Tests.h"
#include "compiler/tool/Dumps.h"
#include "compiler/tool/OptTool.h"
#include "compiler/tool/ToolFailure.h"
#include "compiler/tool/Tools.h"
#include "ir/case/Constants.h"
#include "support/io/Files.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

namespace {
class Iree : public Target, public ForeignCompiler {
public:
  explicit Iree(bool isForCpu) : isForCpu(isForCpu) {}

private:
  StringRef name() const override {
    return isForCpu ? "iree-cpu" : "iree-vmvx";
  }
  const ForeignCompiler *foreign() const override { return this; }
  double slowness() const override { return 3; }
  const Target *simpler() const override { return &rewriteTarget(); }
  bool hasStockRunner() const override { return false; }

  /// Its runtime flushes subnormals, and its code generator keeps sums in f32
  /// and turns math functions into polynomials.
  Profile profile() const override {
    return {.contraction = true,
            .excessPrecision = true,
            .flushDenormals = true,
            .doubleRounding = true,
            .coarseMath = true};
  }

  bool hasWorkFor(ModuleOp module) const override;
  bool hasSetting(const Step &step) const override {
    return isIreeSetting(step);
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    return drawIreeTuning(isForCpu, below);
  }
  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &compiler) const override;

  Compiled compile(ModuleOp module, const Recipe &tuning,
                   const Compiler &compiler) const override;
  std::vector<Snapshot> snapshots(const Case &testCase,
                                  const Compiler &compiler) const override;
  ForeignTest test(const Case &testCase, const Judgement &finding,
                   const Tensors &expected,
                   const Compiler &compiler) const override;
  StringRef testSuffix() const override { return ".mlir"; }

  std::optional<std::string> findUnsupportedType(ModuleOp module) const;
  Command flagsFor(ModuleOp module, const Recipe &tuning,
                   const Compiler &compiler) const {
    return ireeFlags(isForCpu, module, tuning, compiler.toolchain().ireeFlags);
  }

  bool isForCpu;
  mutable LastCompiled last;
};
} // namespace

/// IREE's MLIR is newer, and has another syntax for some ops. Nothing if it
/// reads them in neither form.
static std::optional<std::string> readableTextOf(ModuleOp module) {
  const OptTool *tool = optToolOf(Project::Iree);
  for (bool isGeneric : {false, true})
    if (std::string text = printProgram(module, "", isGeneric);
        tool && tool->reads(text).front())
      return tool->toTheirs(text);
  return std::nullopt;
}

static std::string textOf(ModuleOp module) {
  return readableTextOf(module).value_or(printProgram(module));
}

static Command compileCommand(const Command &flags, const Command &more) {
  Command command = {"iree-compile", "-", "--mlir-disable-threading",
                     "--mlir-print-local-scope"};
  llvm::append_range(command, llvm::concat<const std::string>(flags, more));
  return command;
}

/// VMVX has no arithmetic on floats but f32.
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

/// Its input is tensors, under structured ops and sequential control flow. A
/// dispatch cannot take or give a tensor of indices.
bool Iree::hasWorkFor(ModuleOp module) const {
  auto isForeignType = [](Type type) {
    return isa<BaseMemRefType, VectorType, UnrankedTensorType>(type) ||
           (isa<TensorType>(type) && getElementTypeOrSelf(type).isIndex());
  };
  auto isForeignTo = [&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    return llvm::any_of(op->getOperandTypes(), isForeignType) ||
           llvm::any_of(op->getResultTypes(), isForeignType) ||
           llvm::is_contained({"affine.for", "affine.if", "affine.parallel",
                               "scf.forall", "scf.parallel", "tensor.gather",
                               "tensor.scatter"},
                              name);
  };
  return !findUnsupportedType(module) &&
         llvm::none_of(module.getOps<FunctionOpInterface>(), whyNotCallable) &&
         !module
              .walk([&](Operation *op) {
                return isForeignTo(op) ? WalkResult::interrupt()
                                       : WalkResult::advance();
              })
              .wasInterrupted() &&
         readableTextOf(module);
}

/// What IREE's own checks say of IR that its earlier passes have made.
static constexpr struct {
  StringLiteral message, topic;
} brokenInvariants[] = {
    {"restricted to workgroup distributed contexts", "an undistributed write"},
    {" access range [", "an access range"}};

/// Why iree-compile has failed in `run`.
static Failure explain(const DumpedRun &run, const Command &flags,
                       StringRef text) {
  std::string complaint = run.result.complaint();
  std::optional<Failure> death = failureOf(run.result);
  if (run.lastPass().empty() && !(death && death->verdict == Verdict::Crash))
    return {Verdict::Unsupported, "iree-compile rejects it: " + complaint};
  if (death)
    return *death;
  for (auto [message, topic] : brokenInvariants)
    if (StringRef(complaint).contains(message))
      return {Verdict::InvalidIR, complaint, topic.str()};
  // A pass that declines and one that breaks the IR both exit with 1. But it is
  // by a verifier that IREE turns down tensors of indices.
  if ((StringRef(complaint).starts_with("'") ||
       StringRef(complaint).contains("does not dominate")) &&
      !StringRef(complaint).contains("index types must not cross")) {
    ProgramResult unverified =
        runTool(compileCommand(flags, {"--verify=false", "-o", "/dev/null"}),
                text, {compilerSeconds()});
    if (unverified.status != 1 || unverified.complaint() != complaint)
      return {Verdict::InvalidIR, complaint};
  }
  return {Verdict::Unsupported, run.lastPass() + " declined: " + complaint};
}

static Compiled compileAfresh(StringRef text, const Command &flags) {
  auto file = TemporaryFile::create("");
  if (!file)
    llvm::reportFatalUsageError(file.takeError());
  DumpedRun run(compileCommand(flags, {"--mlir-print-ir-before-all",
                                       "--mlir-print-skip-regions",
                                       "--mlir-print-assume-verified", "-o",
                                       (*file)->path().str()}),
                text, compilerSeconds());
  return run.result.status == 0
             ? Compiled{(*file)->read()}
             : Compiled{"", explain(run, flags, text), run.lastPass()};
}

Compiled Iree::compile(ModuleOp module, const Recipe &tuning,
                       const Compiler &compiler) const {
  std::optional<std::string> obstacle = findUnsupportedType(module);
  for (const Step &step : tuning)
    if (projectOfTarget(step.name) == Project::Iree && !isIreeSetting(step))
      obstacle = "misfold takes --" + step.name + " only from --iree-flags";
  if (obstacle)
    return {"", Failure{Verdict::Unsupported, *obstacle}};
  Command flags = flagsFor(module, tuning, compiler);
  return last.get(formatv("{0} {1}\n{2}", compilerSeconds(),
                          shellCommand(flags), printProgram(module)),
                  [&] { return compileAfresh(textOf(module), flags); });
}

std::vector<Outcome> Iree::execute(const Case &source, ModuleOp lowered,
                                   ArrayRef<Tensors> inputSets,
                                   const Compiler &compiler) const {
  if (std::optional<std::string> obstacle = whyNotCallable(source.function()))
    return {inputSets.size(), {{}, Failure{Verdict::Unsupported, *obstacle}}};
  Compiled compiled = compile(lowered, source.tuning, compiler);
  std::vector<Outcome> outcomes;
  for (const Tensors &inputs : inputSets)
    outcomes.push_back(compiled.failure
                           ? Outcome{{}, compiled.failure}
                           : runModule(source, compiled.code, inputs));
  return outcomes;
}

std::vector<Snapshot> Iree::snapshots(const Case &testCase,
                                      const Compiler &compiler) const {
  // Hoisting would move work into initializers, which the evaluator lacks.
  Command flags = flagsFor(*testCase.module, testCase.tuning, compiler);
  std::vector<Snapshot> all =
      DumpedRun(compileCommand(
                    flags, {"--iree-opt-const-expr-hoisting=false",
                            "--compile-to=dispatch-creation",
                            "--mlir-print-ir-before-all",
                            "--mlir-print-ir-module-scope",
                            "--mlir-print-elementsattrs-with-hex-if-larger=-1",
                            "--mlir-print-op-generic", "-o", "/dev/null"}),
                textOf(*testCase.module), compilerSeconds())
          .changes();
  all.push_back({isForCpu ? "iree-flow" : "iree-flow-for-vmvx"});
  return all;
}

ForeignTest Iree::test(const Case &testCase, const Judgement &,
                       const Tensors &expected,
                       const Compiler &compiler) const {
  Command flags = flagsFor(*testCase.module, testCase.tuning, compiler);
  ForeignTest test{{{"iree-compile", "%s"}},
                   inOwnSyntax(Project::Iree, textOf(*testCase.module))};
  llvm::append_range(test.pipeline.front(), flags);
  Compiled compiled = compile(*testCase.module, testCase.tuning, compiler);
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
  test.upstream = endToEndTest(testCase, expected, actual, flags);
  return test;
}

const Target &ireeCpuTarget() {
  static const Iree target(/*isForCpu=*/true);
  return target;
}

const Target &ireeVmvxTarget() {
  static const Iree target(/*isForCpu=*/false);
  return target;
}

} // namespace misfold
