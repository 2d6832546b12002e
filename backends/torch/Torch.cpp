//===- Torch.cpp - The targets that lower with torch-mlir -----------------===//
//
// The lowering has three rounds: the backend's pipeline, that of `tm_tensor` if
// any of its ops are left, and that of the cpu target.
//
//===----------------------------------------------------------------------===//

#include "backends/Targets.h"
#include "compiler/tool/OptTool.h"
#include "compiler/tool/Tools.h"
#include "ir/case/ForeignDialects.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static constexpr StringLiteral decomposition = "torch-decompose-complex-ops";
static constexpr StringLiteral attention = "aten.scaled_dot_product_attention";

/// An op of `dialect` that does some work, if there is one; or else any.
static Operation *findOpOf(ModuleOp module, StringRef dialect) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == dialect &&
        (!found || isFree(found)))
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
  double slowness() const override { return 1.5; }
  const Target *simpler() const override { return &rewriteTarget(); }
  Profile profile() const override { return cpuTarget().profile(); }
  bool hasWorkFor(ModuleOp module) const override;

  bool hasSetting(const Step &step) const override {
    return step.name == decomposition;
  }
  /// A backend may ask for attention whole, and then gets it as one op of the
  /// tm_tensor dialect.
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    if (isForTosa || below(2) == 0)
      return {};
    return {{decomposition.str(), "legal-ops=" + attention.str()}};
  }

  Recipe lowering(ModuleOp module, const Recipe &tuning) const override;

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &compiler) const override {
    if (!usesDialect(*source.module, "torch"))
      return {inputSets.size(),
              {{}, Failure{Verdict::Unsupported, "it has nothing of torch's"}}};
    for (StringRef dialect : {"torch", "torch_c", "tm_tensor"})
      if (Operation *left = findOpOf(lowered, dialect))
        return {inputSets.size(),
                {{},
                 Failure{Verdict::Unsupported,
                         formatv("torch-mlir leaves {0}", left->getName())}}};
    return cpuTarget().execute(source, lowered, inputSets, compiler);
  }

  const Recipe &backendPipeline() const;

  bool isForTosa;
  mutable Recipe pipeline;
};
} // namespace

/// Whether torch-mlir takes this attention apart, as the TOSA route needs: it
/// has one or two batch dimensions, and no mask or groups.
static bool isDecomposed(Operation *op) {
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
      fits &= isDecomposed(op);
    for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                        llvm::to_vector(op->getResultTypes())))
      if (auto tensor = dyn_cast<RankedTensorType>(builtinTypeOf(type)))
        fits &= tensor.hasStaticShape() && tensor.getNumElements() > 0 &&
                !tensor.getElementType().isF64();
  });
  return !isForTosa || fits;
}

static Recipe byTorch(Recipe steps) {
  for (Step &step : steps) {
    step.project = Project::Torch;
    step.isLowering = true;
  }
  if (!steps.empty())
    steps.back().isInterim = true;
  return steps;
}

/// What a model that PyTorch has exported goes through. A test has functions
/// that check its results, so they are neither inlined nor held to a contract.
/// The tool has no names for a few of MLIR's own passes, which are left out.
const Recipe &Torch::backendPipeline() const {
  if (OptTool *tool = optToolOf(Project::Torch); tool && pipeline.empty()) {
    pipeline =
        tool->expand(formatv("torchdynamo-export-to-torch-backend-pipeline,"
                             "torch-backend-to-{0}-backend-pipeline",
                             isForTosa ? "tosa" : "linalg-on-tensors")
                         .str());
    std::vector<std::string> unnamed = tool->lacks(pipeline);
    std::erase_if(pipeline, [&](const Step &step) {
      return llvm::is_contained(unnamed, step.name) || step.name == "inline" ||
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
    return byTorch(std::move(steps));
  }
  // One step, since the tool cannot read what the first of these prints.
  if (usesDialect(module, "tm_tensor"))
    return byTorch({{.name = "tm-tensor-bufferize,tm-tensor-to-loops",
                     .anchors = {"func.func"}}});

  // Those passes leave tensors that may alias, as torch-mlir's own runner
  // knows.
  Recipe steps = cpuTarget().lowering(module, tuning);
  for (Step &step : steps)
    if (step.name == "one-shot-bufferize" &&
        usesDialect(module, "bufferization"))
      step.options += " copy-before-write";
  return steps;
}

const Target &torchLinalgTarget() {
  static const Torch target(/*isForTosa=*/false);
  return target;
}

const Target &torchTosaTarget() {
  static const Torch target(/*isForTosa=*/true);
  return target;
}

} // namespace misfold
