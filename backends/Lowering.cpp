//===- Lowering.cpp - Describing a target's lowering as a table -----------===//

#include "backends/Lowering.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

bool canBeBufferized(ModuleOp module) {
  using namespace mlir::tensor;
  bool hasObstacle = false;
  module.walk([&](Operation *op) {
    hasObstacle |= isa<BitcastOp, GatherOp, ScatterOp>(op);
  });
  return !hasObstacle;
}

/// `cf.assert` is lowered to a branch, which is invalid in the single-block
/// region of an op such as `linalg.generic`.
std::optional<std::string> assertsCanBranch(ModuleOp module) {
  std::optional<std::string> unmet;
  module.walk([&](mlir::cf::AssertOp op) {
    if (!isa<mlir::FunctionOpInterface>(op->getParentOp()))
      unmet = formatv("an assert is still inside a {0}",
                      op->getParentOp()->getName());
  });
  return unmet;
}

/// The precondition of decomposing `linalg.softmax`, which builds tensor ops
/// even if the operands are memrefs.
static std::optional<std::string> softmaxIsOnTensors(ModuleOp module) {
  std::optional<std::string> unmet;
  module.walk([&](mlir::linalg::SoftmaxOp op) {
    if (op->getNumResults() == 0)
      unmet = "a linalg.softmax is on buffers";
  });
  return unmet;
}

/// The precondition that the lowering was written for every dialect in
/// `module`. A user's passes may leave others, such as `omp`, which need their
/// own order of passes.
static std::optional<std::string> dialectsAreKnown(ModuleOp module) {
  static constexpr llvm::StringLiteral known[] = {
      "affine",    "arith",      "bufferization", "builtin", "cf",   "complex",
      "func",      "gpu",        "index",         "linalg",  "llvm", "math",
      "memref",    "ml_program", "nvgpu",         "nvvm",    "scf",  "tensor",
      "transform", "ub",         "vector"};
  std::optional<std::string> unmet;
  module.walk([&](Operation *op) {
    // LLVM's matrix intrinsics need a pass that its code generator does not
    // run.
    if (!llvm::is_contained(known, op->getName().getDialectNamespace()) ||
        op->getName().getStringRef().starts_with("llvm.intr.matrix."))
      unmet = formatv("the lowering was not written for {0}", op->getName());
  });
  return unmet;
}

/// The precondition that no vector is so large that unrolling it would take
/// minutes.
static std::optional<std::string> vectorsAreSmall(ModuleOp module) {
  constexpr int64_t maxLanes = 32'768;
  std::optional<std::string> unmet;
  module.walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      if (auto vector = dyn_cast<mlir::VectorType>(type);
          vector && numElements(vector.getShape()) > maxLanes)
        unmet = formatv("a {0} has over {1:N} lanes", type, maxLanes);
  });
  return unmet;
}

static constexpr LoweringStep tensorSteps[] = {
    {.name = "symbol-dce", .onlyFor = "transform."},
    {.name = "sparse-storage-specifier-to-llvm",
     .onlyFor = "sparse_tensor.storage_specifier.init"},
    {.name = "tosa-optional-decompositions",
     .onlyFor = "tosa.transpose_conv2d",
     .anchor = "func.func"},
    {.name = "tosa-to-scf",
     .onlyFor = "tosa.scatter tosa.cond_if tosa.while_loop"},
    {.name = "tosa-to-linalg-named", .onlyFor = "tosa.", .anchor = "func.func"},
    {.name = "tosa-to-linalg", .onlyFor = "tosa.", .anchor = "func.func"},
    {"tosa-to-arith", "include-apply-rescale", /*onlyFor=*/"tosa."},
    {.name = "tosa-to-tensor", .onlyFor = "tosa."},
    // Remove the TOSA shape constants, which the passes above have left dead.
    {.name = "cse", .onlyFor = "tosa."},
    // No pass lowers softmax, pack or unpack, so transform scripts do.
    {.name = "decompose_softmax",
     .onlyFor = "linalg.softmax",
     .script = R"(
%ops = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
%new = transform.structured.decompose_interface %ops : (!transform.any_op) -> !transform.any_op)",
     .precondition = softmaxIsOnTensors},
    {.name = "lower_pack", .onlyFor = "linalg.pack", .script = R"(
%ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
%new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">))"},
    {.name = "lower_unpack", .onlyFor = "linalg.unpack", .script = R"(
%ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
%new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">))"},
    {.name = "convert-elementwise-to-linalg",
     .precondition =
         [](ModuleOp module) {
           std::optional<std::string> unmet = dialectsAreKnown(module);
           return unmet ? unmet : vectorsAreSmall(module);
         }},
};

Recipe loweringFromTable(ArrayRef<LoweringStep> table, ModuleOp module,
                         const Recipe &tuning) {
  llvm::DenseSet<StringRef> present;
  module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    present.insert_range(ArrayRef{name, name.take_front(name.find('.') + 1)});
  });
  auto isMet = [&](StringRef names) {
    return names.empty() ||
           llvm::any_of(llvm::split(names, ' '),
                        [&](StringRef name) { return present.contains(name); });
  };
  Recipe recipe;
  for (const LoweringStep &step :
       llvm::concat<const LoweringStep>(tensorSteps, table)) {
    auto tuned = std::ranges::find(tuning, step.name.str(), &Step::name);
    bool isTuned = tuned != tuning.end() && isMet(step.onlyTunedFor);
    if ((step.isOptional && !isTuned) || !isMet(step.onlyFor) ||
        (step.onlyIf && !step.onlyIf(module)))
      continue;
    recipe.push_back({step.name.str(),
                      isTuned ? tuned->options : step.options.str(),
                      step.script.str(),
                      {},
                      step.precondition,
                      /*isLowering=*/true});
    if (!step.anchor.empty())
      recipe.back().anchors = {step.anchor.str()};
  }
  return recipe;
}

} // namespace misfold
