//===- Lowering.cpp - From tensors to PTX ---------------------------------===//
//
// No step is nested under an op, so that the whole prints as plain flags. None
// names a path: MLIR finds libdevice through CUDA_ROOT.
//
//===----------------------------------------------------------------------===//

#include "backends/gpu/Lowering.h"
#include "backends/Lowering.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// A loop may be called parallel although its iterations write one element.
static std::optional<std::string> loopsAreParallel(ModuleOp module) {
  std::optional<std::string> unmet;
  module.walk([&](linalg::LinalgOp op) {
    SmallVector<unsigned> loops;
    op.getParallelDims(loops);
    for (OpOperand &output : op.getDpsInitsMutable())
      for (unsigned loop : loops)
        if (!llvm::is_contained(op.getMatchingIndexingMap(&output).getResults(),
                                getAffineDimExpr(loop, op.getContext())) &&
            op.getStaticLoopRanges()[loop] != 1)
          unmet = "a parallel loop does not index its op's output";
  });
  return unmet;
}

/// No pass here moves data, and kernels cannot see the host's stack. Nor can a
/// kernel allocate.
static std::optional<std::string> memoryIsReachable(ModuleOp module) {
  std::optional<std::string> unmet;
  module.walk([&](Operation *op) {
    bool isInKernel = op->getParentOfType<gpu::GPUModuleOp>();
    if (isa<memref::AllocaOp>(op) && !isInKernel)
      unmet = "a buffer is on the host's stack";
    if (isa<memref::AllocOp, memref::CopyOp>(op) && isInKernel)
      unmet = formatv("a kernel has a {0}", op->getName());
  });
  return unmet ? unmet : assertsCanBranch(module);
}

/// A kernel cannot call the host's C library.
static std::optional<std::string> kernelsAreLowered(ModuleOp module) {
  std::optional<std::string> unmet;
  for (auto kernels : module.getOps<gpu::GPUModuleOp>())
    kernels.walk([&](Operation *op) {
      if (op->getName().getDialectNamespace() == "math")
        unmet = formatv("a kernel still has a {0}", op->getName());
    });
  return unmet;
}

static std::optional<std::string> targetsAreNvidias(ModuleOp module) {
  for (auto kernels : module.getOps<gpu::GPUModuleOp>())
    if (ArrayAttr targets = kernels.getTargetsAttr())
      for (Attribute target : targets)
        if (target.getDialect().getNamespace() != "nvvm")
          return "a gpu.module has a target that is not NVVM";
  return std::nullopt;
}

static constexpr LoweringStep steps[] = {
    // Without padding for alignment, the emulator knows where a buffer ends.
    {"one-shot-bufferize",
     "bufferize-function-boundaries allow-return-allocs-from-loops "
     "function-boundary-type-conversion=identity-layout-map "
     "buffer-alignment=0"},
    {.name = "convert-linalg-to-parallel-loops",
     .precondition = loopsAreParallel},
    // The loads of outputs that are never read would keep loops on the host.
    {"cse"},
    {.name = "scf-parallel-loop-fusion", .isOptional = true},
    {"scf-parallel-loop-tiling",
     "parallel-loop-tile-sizes=4,4,4 no-min-max-bounds=true"},
    // A tile's size must be a constant of its affine.min. The two patterns
    // would undo the tiling, and take the smallest loops off the GPU.
    {"canonicalize",
     "disable-patterns={(anonymous namespace)::MergeNestedParallelLoops,"
     "(anonymous namespace)::ParallelOpSingleOrZeroIterationDimsFolder}"},
    {"gpu-map-parallel-loops"},
    {"convert-parallel-loops-to-gpu"},
    {.name = "gpu-decompose-memrefs", .isOptional = true},
    // It marks each gpu.all_reduce uniform, without which none is lowered.
    {"canonicalize"},
    {"gpu-launch-sink-index-computations"},
    {"gpu-kernel-outlining"},
    {"cse"},
    {"expand-strided-metadata"},
    {"lower-affine"},
    {"convert-scf-to-cf"},
    {"nvvm-attach-target", "chip=sm_80 features=+ptx80 O=2"},
    {.name = "convert-gpu-to-nvvm",
     .options = "has-redux",
     .precondition = memoryIsReachable},
    {"convert-math-to-llvm"},
    {.name = "convert-math-to-libm", .precondition = kernelsAreLowered},
    {"gpu-to-llvm"},
    {"reconcile-unrealized-casts"},
    {.name = "gpu-module-to-binary",
     .options = "format=isa",
     .precondition = targetsAreNvidias},
};

Recipe gpuLowering(ModuleOp module, const Recipe &tuning) {
  return lowerBy(steps, module, tuning);
}

static bool becomesParallelLoop(Operation *op) {
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!type || type.getRank() == 0 || llvm::is_contained(type.getShape(), 0))
    return false;
  return isa<linalg::LinalgOp, linalg::SoftmaxOp, linalg::PackOp,
             linalg::UnPackOp, tensor::GenerateOp, tensor::PadOp,
             tensor::SplatOp>(op) ||
         op->hasTrait<OpTrait::Elementwise>();
}

/// The lowering is written for what starts as tensors.
static bool isBeyondLowering(Operation *op) {
  return llvm::is_contained({"bufferization", "memref", "vector"},
                            op->getName().getDialectNamespace()) ||
         llvm::is_contained(
             {"affine.for", "affine.if", "affine.parallel", "scf.forall"},
             op->getName().getStringRef());
}

bool hasKernelToBe(ModuleOp module) {
  bool isBeyond = false;
  module.walk([&](Operation *op) { isBeyond |= isBeyondLowering(op); });
  if (isBeyond || !canBeBufferized(module))
    return false;
  llvm::SetVector<Operation *> live;
  module.walk([&](func::ReturnOp op) { live.insert(op); });
  for (size_t i = 0; i < live.size(); ++i)
    live[i]->walk([&](Operation *op) {
      for (Value operand : op->getOperands())
        if (Operation *source = operand.getDefiningOp())
          live.insert(source);
    });
  return llvm::any_of(live, [](Operation *op) {
    return op->getNumResults() > 0 && becomesParallelLoop(op);
  });
}

Recipe drawGpuTuning(function_ref<unsigned(unsigned)> below) {
  auto pick = [&](std::initializer_list<const char *> options) -> std::string {
    return options.begin()[below(options.size())];
  };
  // A block has at most 1,024 threads, and 64 in its third dimension.
  std::string sizes = pick({"1", "2", "3", "4", "5", "8", "33"});
  for (unsigned more = below(4); more > 0; --more)
    sizes += "," + pick({"1", "2", "2", "3", "4", "5"});
  Recipe tuning = {
      {"scf-parallel-loop-tiling", "parallel-loop-tile-sizes=" + sizes +
                                       pick({"", " no-min-max-bounds=true"})},
      {"gpu-map-parallel-loops",
       "mapping-policy=" + pick({"outermost-first", "innermost-first"})},
      {"nvvm-attach-target", "chip=" + pick({"sm_80", "sm_90"})}};
  tuning.back().options += " features=+ptx80 O=" + pick({"0", "1", "2", "3"});
  for (const LoweringStep &step : steps)
    if (step.isOptional && below(8) == 0)
      tuning.push_back({step.name.str()});
  return tuning;
}

} // namespace misfold
