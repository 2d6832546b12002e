//===- Lowering.cpp - The CPU pipeline from tensors to the LLVM dialect ---===//

#include "backends/cpu/Lowering.h"
#include "backends/Lowering.h"
#include "ir/case/Codegen.h"
#include "ir/case/Constants.h"
#include "ir/case/Scalable.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;

namespace misfold {

/// Whether `module` has a used `bufferization.to_tensor` without `restrict`. An
/// earlier bufferization that stopped at function boundaries leaves such ops,
/// and the analysis of one-shot-bufferize rejects them.
static bool isHalfBufferized(ModuleOp module) {
  return hasOp(module, [](bufferization::ToTensorOp op) {
    return !op.getRestrict() && !op->use_empty();
  });
}

static bool hasMathOnVectors(ModuleOp module) {
  return hasOp(module, [](Operation *op) {
    return op->getName().getDialectNamespace() == "math" &&
           isa<VectorType>(op->getOperand(0).getType());
  });
}

/// Whether the loops of `module` may have thousands of iterations.
static bool hasLargeArray(ModuleOp module) {
  auto isLarge = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped && shaped.hasRank() &&
           llvm::product_of(
               llvm::map_range(shaped.getShape(), [](int64_t size) {
                 return ShapedType::isDynamic(size) ? 1.0 : double(size);
               })) >= 2048;
  };
  return hasOp(module, [&](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), isLarge);
  });
}

/// The precondition of convert-scf-to-cf; returns why it is unmet, if it is.
/// The pass turns an scf loop or branch into several blocks, which is invalid
/// inside an op whose regions must have a single block.
static std::optional<std::string> regionsCanBranch(ModuleOp module) {
  auto isStructured = [](Operation *op) {
    return isa_and_present<scf::SCFDialect>(op->getDialect());
  };
  std::optional<std::string> unmet;
  module.walk([&](Operation *op) {
    Operation *parent = op->getParentOp();
    if (op->getNumRegions() > 0 && isStructured(op) && !isStructured(parent) &&
        parent->hasTrait<OpTrait::SingleBlock>())
      unmet = formatv("an {0} is still inside a {1}", op->getName(),
                      parent->getName());
  });
  return unmet;
}

#define BUFFERIZE_OPTIONS                                                      \
  "bufferize-function-boundaries allow-return-allocs-from-loops "              \
  "function-boundary-type-conversion=identity-layout-map"

/// The ops that are in the math dialect, or may be lowered to it.
static constexpr llvm::StringLiteral sourcesOfMathOps =
    "math. linalg.softmax tosa. complex.";

/// The simplest pipeline to the LLVM dialect. `onlyFor` drops a step unless the
/// module has one of the listed ops. A reproducer runs the same steps on the
/// program plus its result-checking code, so the steps which that code needs
/// must not have an `onlyFor`.
static constexpr LoweringStep steps[] = {
    // No stock pass lowers vector.scan, so apply its patterns from a script.
    {.name = "lower_scan", .onlyFor = "vector.scan", .script = R"(
%functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
transform.apply_patterns to %functions {
  transform.apply_patterns.vector.lower_scan
} : !transform.any_op)"},
    // Lower affine ops early: affine loops cannot be bufferized, and an affine
    // load or store becomes invalid when a later step moves it into an scf.for.
    {.name = "lower-affine",
     .onlyFor = "affine.for affine.if affine.parallel affine.load affine.store "
                "affine.vector_load affine.vector_store"},
    {.name = "one-shot-bufferize",
     .options = BUFFERIZE_OPTIONS,
     .onlyIf = [](ModuleOp module) { return !isHalfBufferized(module); }},
    // A half-bufferized module needs `copy-before-write`, which skips the
    // analysis. In that mode bufferization reads stray memory when it meets a
    // call, so inline all calls first.
    {.name = "inline",
     .options = "default-pipeline=",
     .onlyIf = isHalfBufferized},
    {.name = "one-shot-bufferize",
     .options = BUFFERIZE_OPTIONS " copy-before-write",
     .onlyIf = isHalfBufferized},
    {.name = "convert-bufferization-to-memref", .onlyFor = "bufferization."},
    {.name = "scf-forall-to-for", .onlyFor = "scf.forall"},
    {"convert-linalg-to-loops"},
    {.name = "lower-vector-mask", .onlyFor = "vector.mask"},
    {.name = "lower-vector-multi-reduction",
     .onlyFor = "vector.multi_reduction"},
    {.name = "convert-vector-to-scf", .onlyFor = "vector."},
    // That step puts a memref.alloca in the loop around each transfer, and the
    // stack is not popped between iterations.
    {.name = "buffer-loop-hoisting",
     .onlyFor = "vector.transfer_read vector.transfer_write",
     .onlyIf = hasLargeArray},
    {.name = "expand-realloc", .onlyFor = "memref.realloc"},
    {.name = "convert-complex-to-standard", .onlyFor = "complex."},
    {"math-expand-ops", "ops=clampf", /*onlyFor=*/"math.clampf"},
    {.name = "convert-math-to-funcs", .onlyFor = "math.ipowi"},
    {"expand-strided-metadata"},
    {"lower-affine"},
    {.name = "convert-scf-to-cf", .precondition = regionsCanBranch},
    // Always run this step, because a reproducer reports mismatches with
    // vector.print even if the program has no vector op.
    {.name = "convert-vector-to-llvm", .onlyTunedFor = "vector."},
    {.name = "convert-math-to-llvm", .onlyFor = sourcesOfMathOps},
    {.name = "convert-math-to-libm", .onlyFor = sourcesOfMathOps},
    // convert-math-to-libm calls the C library once for each vector lane, which
    // creates new vector.extract and vector.insert ops to lower.
    {.name = "convert-vector-to-llvm",
     .onlyFor = "math.",
     .onlyIf = hasMathOnVectors},
    {.name = "convert-complex-to-llvm", .onlyFor = "complex."},
    {"finalize-memref-to-llvm"},
    {.name = "convert-index-to-llvm", .onlyFor = "index. tosa."},
    {"convert-arith-to-llvm"},
    {"convert-func-to-llvm"},
    {.name = "convert-cf-to-llvm", .precondition = assertsCanBranch},
    {"convert-ub-to-llvm"},
    {"reconcile-unrealized-casts"},
};

/// The precondition of unrolling transfers down to single lanes. Each lane then
/// copies the whole vector, and LLVM needs gigabytes for a large one.
static std::optional<std::string> transfersAreShort(ModuleOp module) {
  if (hasOp(module, [](VectorTransferOpInterface op) {
        return op.getVectorType().getNumElements() > 256;
      }))
    return "a transfer has over 256 lanes";
  return std::nullopt;
}

Recipe cpuLowering(ModuleOp module, const Recipe &tuning) {
  Recipe lowering = loweringFromTable(steps, module, tuning);
  for (Step &step : lowering)
    if (step.options == "full-unroll target-rank=0")
      step.precondition = transfersAreShort;
  return lowering;
}

/// Whether no stock pass lowers `op`. LLVM has no floats of 8 bits or less. The
/// patterns for vector.contract handle only the `add` kind with one element
/// type. A vector.extract cannot have a dynamic index before the last
/// dimension, because those dimensions become LLVM arrays, which have only
/// constant indices.
static bool cannotBeLowered(Operation *op) {
  // Its bufferization has a known bug, which would hide all others.
  if (op->getName().getStringRef() == "ml_program.global_store")
    return true;
  if (llvm::any_of(op->getOperandTypes(), [](Type type) {
        std::optional<ElementType> element = elementTypeOf(type);
        return element && element->isFloat() && element->width < 16;
      }))
    return true;
  if (auto contract = dyn_cast<vector::ContractionOp>(op))
    return contract.getKind() != vector::CombiningKind::ADD ||
           contract.getLhsType().getElementType() !=
               getElementTypeOrSelf(contract.getAccType());
  auto extract = dyn_cast<vector::ExtractOp>(op);
  return extract && extract.hasDynamicPosition() &&
         llvm::any_of(extract.getStaticPosition().take_front(
                          extract.getSourceVectorType().getRank() - 1),
                      ShapedType::isDynamic);
}

bool canBeLoweredForCpu(ModuleOp module) {
  bool hasUnloweredOp = false;
  module.walk([&](Operation *op) { hasUnloweredOp |= cannotBeLowered(op); });
  return !hasUnloweredOp && !hasScalableVectors(module) &&
         canBeBufferized(module);
}

/// Whether `disabled`, such as "-avx2", names a CPU feature. LLVM itself
/// ignores unknown names. Only on x86 does getHostCPUFeatures() also list the
/// features that the host lacks, so on other architectures any name is
/// accepted.
static bool isKnownFeature(StringRef disabled) {
  static const llvm::StringMap<bool> all = llvm::sys::getHostCPUFeatures();
  return !all.contains("sse2") || all.contains(disabled.drop_front());
}

/// Registers `llvm-codegen` as an empty pass pipeline that only validates its
/// options. A tuning can then name it wherever pass names are parsed.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): MLIR does not throw.
[[maybe_unused]] static const bool isCodegenRegistered = [] {
  registerPassPipeline(
      Codegen::stepName,
      "For tunings only: LLVM's optimisation level and CPU features",
      [](OpPassManager &, StringRef options, auto) {
        Codegen codegen;
        return success(codegen.read(options) &&
                       llvm::all_of(codegen.disabled, isKnownFeature));
      },
      [](auto) {});
  return true;
}();

namespace {
/// Alternative options for one lowering step. A tuning gets at most one of
/// them.
struct TuningChoice {
  llvm::StringLiteral step;
  /// The probability, in percent, that a tuning gets one of `options`.
  unsigned chance;
  std::vector<const char *> options;
  bool isForX86 = false;
};
} // namespace

Recipe drawCpuTuning(function_ref<unsigned(unsigned)> below) {
  // Disabling a CPU feature also disables the features that depend on it, and
  // is harmless on a machine that lacks it.
  static const TuningChoice choices[] = {
      {Codegen::stepName,
       15,
       {"mattr=-avx512f", "mattr=-avx2", "mattr=-avx", "mattr=-sse3",
        "mattr=-f16c,-fma", "mattr=-bmi,-bmi2,-lzcnt,-popcnt"},
       /*isForX86=*/true},
      {"lower-vector-multi-reduction",
       50,
       {"lowering-strategy=inner-reduction"}},
      {"convert-vector-to-scf",
       40,
       {"full-unroll", "full-unroll", "full-unroll target-rank=0"}},
      // Keep this option rare: it miscompiles most vectors, and would hide
      // other bugs.
      {"convert-vector-to-scf", 2, {"target-rank=0"}},
      {"convert-vector-to-llvm",
       30,
       {"vector-contract-lowering=outerproduct",
        "vector-contract-lowering=parallelarith",
        "vector-transpose-lowering=shuffle1d",
        "vector-transpose-lowering=shuffle16x16", "reassociate-fp-reductions",
        "force-32bit-vector-indices=false"}},
      {"finalize-memref-to-llvm", 5, {"use-aligned-alloc"}},
  };
  static const bool isX86 = llvm::Triple(llvm::sys::getProcessTriple()).isX86();

  // Use FastISel for 80% of cases, the default code generator for 16% and O1 to
  // O3 for 4%. Each is slower than the one before, so the three groups take
  // about equal shares of the time.
  Recipe tuning;
  if (unsigned point = below(100); point < 80)
    tuning.push_back({Codegen::stepName.str(), "fast-isel"});
  else if (point >= 96)
    tuning.push_back(
        {Codegen::stepName.str(), "O" + std::to_string(1 + below(3))});
  for (const TuningChoice &choice : choices)
    if (below(100) < choice.chance && (isX86 || !choice.isForX86))
      tuning.push_back(
          {choice.step.str(), choice.options[below(choice.options.size())]});
  return tuning;
}

} // namespace misfold
