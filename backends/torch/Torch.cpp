//===- Torch.cpp - The targets that lower with torch-mlir -----------------===//
//
// The lowering has three rounds: torch-mlir's pipeline to linalg or TOSA, its
// passes for any `tm_tensor` ops that are left, and the cpu target's lowering.
//
//===----------------------------------------------------------------------===//

#include "backends/Targets.h"
#include "backends/torch/generator/Rules.h"
#include "compiler/tool/ProjectTools.h"
#include "ir/case/ForeignDialects.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

/// Null if `torch-mlir-opt` is missing, or does not work.
static ToolCompiler *torchCompiler() {
  static const std::unique_ptr<ToolCompiler> tool =
      probeProjectTool("torch-mlir-opt");
  return tool.get();
}

static constexpr StringLiteral torchOps[] = {"torch.", "torch_c.",
                                             "tm_tensor."};
static constexpr ProjectTool torchTools[] = {{"torch-mlir-opt"}};
static constexpr Project torchProject = {
    .name = "torch",
    .fullName = "torch-mlir",
    .opPrefixes = torchOps,
    .tools = torchTools,
    .compiler = []() -> Compiler * { return torchCompiler(); }};

static constexpr StringLiteral decomposition = "torch-decompose-complex-ops";
static constexpr StringLiteral attention = "aten.scaled_dot_product_attention";

/// An op of `dialect` in `module`, or null. An op that computes something makes
/// a better message than a constant or a cast, and is preferred.
static Operation *findOpOf(ModuleOp module, StringRef dialect) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == dialect &&
        (!found || isUncounted(found)))
      found = op;
  });
  return found;
}

namespace {
class Torch : public Target {
public:
  explicit Torch(bool isForTosa) : isForTosa(isForTosa) {}

private:
  StringRef name() const override {
    return isForTosa ? "torch-tosa" : "torch-linalg";
  }
  const Project *project() const override { return &torchProject; }
  double slowness() const override { return 1.5; }
  const Target *simpler() const override { return &rewriteTarget(); }
  Profile profile() const override { return cpuTarget().profile(); }
  const ProjectRules *rules(const Recipe &) const override {
    return &torchRules;
  }
  std::optional<SelfTestProgram> selfTestProgram() const override {
    return SelfTestProgram{R"mlir(
      !square = !torch.vtensor<[3,3],f32>
      func.func @transpose(%a: !square) -> !square {
        %zero = torch.constant.int 0
        %one = torch.constant.int 1
        %0 = torch.aten.transpose.int %a, {0}
            : !square, !torch.int, !torch.int -> !square
        return %0 : !square
      })mlir",
                           "%zero, %one", "%zero, %zero"};
  }
  bool hasWorkFor(ModuleOp module) const override;

  bool hasSetting(const Step &step) const override {
    return step.name == decomposition;
  }
  /// Half of the cases keep attention from being decomposed, as some backends
  /// do. It is then lowered through one op of the tm_tensor dialect.
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    if (isForTosa || below(2) == 0)
      return {};
    return {{decomposition.str(), "legal-ops=" + attention.str()}};
  }

  Recipe lowering(ModuleOp module, const Recipe &tuning) const override;

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const CompilerSet &compilers) const override {
    if (!usesDialect(*source.module, "torch"))
      return {inputSets.size(),
              {{},
               Failure{Verdict::Unsupported,
                       "the program does not use the torch dialect"}}};
    for (StringRef dialect : {"torch", "torch_c", "tm_tensor"})
      if (Operation *left = findOpOf(lowered, dialect))
        return {inputSets.size(),
                {{},
                 Failure{Verdict::Unsupported,
                         formatv("torch-mlir leaves {0}", left->getName())}}};
    return cpuTarget().execute(source, lowered, inputSets, compilers);
  }

  const Recipe &backendPipeline() const;

  bool isForTosa;
  mutable Recipe pipeline;
};
} // namespace

/// Whether torch-mlir can decompose the attention `op`, which the lowering to
/// TOSA needs. It can with one or two batch dimensions, and no mask or groups.
static bool canDecomposeAttention(Operation *op) {
  auto isOff = [&](unsigned operand) {
    Operation *constant = op->getOperand(operand).getDefiningOp();
    auto value =
        constant ? constant->getAttrOfType<BoolAttr>("value") : nullptr;
    return constant && constant->getNumOperands() == 0 &&
           (value ? !value.getValue() : !constant->hasAttr("value"));
  };
  auto query =
      dyn_cast<RankedTensorType>(builtinTypeOf(op->getOperand(0).getType()));
  return query && (query.getRank() == 3 || query.getRank() == 4) &&
         llvm::all_of(std::array{3, 5, 7}, isOff);
}

/// TOSA has no dynamic or empty sizes, and no f64.
bool Torch::hasWorkFor(ModuleOp module) const {
  bool fits = true;
  module.walk([&](Operation *op) {
    if (op->getName().stripDialect() == attention)
      fits &= canDecomposeAttention(op);
    for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                        llvm::to_vector(op->getResultTypes())))
      if (auto tensor = dyn_cast<RankedTensorType>(builtinTypeOf(type)))
        fits &= tensor.hasStaticShape() && tensor.getNumElements() > 0 &&
                !tensor.getElementType().isF64();
  });
  return !isForTosa || fits;
}

/// Makes `steps` one round of the lowering, to be run by `torch-mlir-opt`.
static Recipe asTorchRound(Recipe steps) {
  for (Step &step : steps) {
    step.compiler = torchCompiler();
    step.isLowering = true;
  }
  if (!steps.empty())
    steps.back().isInterim = true;
  return steps;
}

/// The passes that torch-mlir runs on a model that PyTorch has exported. A lit
/// test adds functions that check the results, so inlining and the passes that
/// verify the backend contract are left out. So are the few upstream passes
/// that `torch-mlir-opt` has no flag for.
const Recipe &Torch::backendPipeline() const {
  if (ToolCompiler *tool = torchCompiler(); tool && pipeline.empty()) {
    pipeline = tool->expandPipeline(
        formatv("torchdynamo-export-to-torch-backend-pipeline,"
                "torch-backend-to-{0}-backend-pipeline",
                isForTosa ? "tosa" : "linalg-on-tensors")
            .str());
    std::vector<std::string> missing = tool->missingPasses(pipeline);
    std::erase_if(pipeline, [&](const Step &step) {
      return llvm::is_contained(missing, step.name) || step.name == "inline" ||
             step.name.starts_with("torch-verify-");
    });
  }
  return pipeline;
}

Recipe Torch::lowering(ModuleOp module, const Recipe &tuning) const {
  if (usesDialect(module, "torch") || usesDialect(module, "torch_c")) {
    Recipe steps = backendPipeline();
    for (Step &step : steps)
      for (const Step &setting : tuning)
        if (hasSetting(setting) && setting.name == step.name)
          step.options = setting.options;
    return asTorchRound(std::move(steps));
  }
  // Both passes are one step, because the tool cannot parse the IR that it
  // prints between them.
  if (usesDialect(module, "tm_tensor"))
    return asTorchRound({{.name = "tm-tensor-bufferize,tm-tensor-to-loops",
                          .anchors = {"func.func"}}});

  // The tm_tensor passes leave tensors that may alias. torch-mlir's own runner
  // bufferizes them with `copy-before-write` too.
  Recipe steps = cpuTarget().lowering(module, tuning);
  for (Step &step : steps)
    if (step.name == "one-shot-bufferize" &&
        usesDialect(module, "bufferization"))
      step.options += " copy-before-write";
  return steps;
}

std::vector<TargetEntry> torchTargets(DeviceKind) {
  static const Torch linalg(/*isForTosa=*/false), tosa(/*isForTosa=*/true);
  return {{linalg, /*share=*/8}, {tosa, /*share=*/8}};
}

} // namespace misfold
