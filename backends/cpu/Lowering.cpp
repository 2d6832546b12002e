//===- Lowering.cpp - From tensors to the LLVM dialect --------------------===//

#include "backends/cpu/Lowering.h"
#include "backends/Lowering.h"
#include "ir/case/Codegen.h"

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

/// A bufferization that stops at the functions' boundaries leaves ops that the
/// analysis of the next one rejects.
static bool isHalfBufferized(ModuleOp module) {
  return module
      .walk([](bufferization::ToTensorOp op) {
        return op.getRestrict() || op->use_empty() ? WalkResult::advance()
                                                   : WalkResult::interrupt();
      })
      .wasInterrupted();
}

static bool hasMathOnVectors(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return op->getName().getDialectNamespace() == "math" &&
                       isa<VectorType>(op->getOperand(0).getType())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// A loop or a branch becomes several blocks, which most regions cannot hold.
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

static constexpr llvm::StringLiteral mayBringMath =
    "math. linalg.softmax tosa.";

/// The plainest way to the LLVM dialect. What a lit test adds to a program must
/// need no step that is only for some ops.
static constexpr LoweringStep steps[] = {
    // No pass lowers it.
    {.name = "lower_scan", .onlyFor = "vector.scan", .script = R"(
%functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
transform.apply_patterns to %functions {
  transform.apply_patterns.vector.lower_scan
} : !transform.any_op)"},
    // These loops cannot be bufferized, and these accesses cannot be moved into
    // an scf.for.
    {.name = "lower-affine",
     .onlyFor = "affine.for affine.if affine.parallel affine.load affine.store "
                "affine.vector_load affine.vector_store"},
    {.name = "one-shot-bufferize",
     .options = BUFFERIZE_OPTIONS,
     .onlyIf = [](ModuleOp module) { return !isHalfBufferized(module); }},
    // Without its analysis, bufferization reads stray memory on a call.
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
    {.name = "expand-realloc", .onlyFor = "memref.realloc"},
    {"math-expand-ops", "ops=clampf", /*onlyFor=*/"math.clampf"},
    {.name = "convert-math-to-funcs", .onlyFor = "math.ipowi"},
    {"expand-strided-metadata"},
    {"lower-affine"},
    {.name = "convert-scf-to-cf", .precondition = regionsCanBranch},
    // A lit test prints with vector.print.
    {.name = "convert-vector-to-llvm", .onlyTunedFor = "vector."},
    {.name = "convert-math-to-llvm", .onlyFor = mayBringMath},
    {.name = "convert-math-to-libm", .onlyFor = mayBringMath},
    // The library's functions are called on each lane.
    {.name = "convert-vector-to-llvm",
     .onlyFor = "math.",
     .onlyIf = hasMathOnVectors},
    {"finalize-memref-to-llvm"},
    {.name = "convert-index-to-llvm", .onlyFor = "index. tosa."},
    {"convert-arith-to-llvm"},
    {"convert-func-to-llvm"},
    {.name = "convert-cf-to-llvm", .precondition = assertsCanBranch},
    {"convert-ub-to-llvm"},
    {"reconcile-unrealized-casts"},
};

Recipe cpuLowering(ModuleOp module, const Recipe &tuning) {
  return lowerBy(steps, module, tuning);
}

/// The stock patterns take a contract only as a sum of one type, and an LLVM
/// array has no dynamic index.
static bool isBeyondLowering(Operation *op) {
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
  bool isBeyond = false;
  module.walk([&](Operation *op) { isBeyond |= isBeyondLowering(op); });
  return !isBeyond && canBeBufferized(module);
}

/// LLVM ignores a name that it does not know. Only on x86 does it list those
/// that the machine lacks.
static bool isFeature(StringRef disabled) {
  static const llvm::StringMap<bool> all = llvm::sys::getHostCPUFeatures();
  return !all.contains("sse2") || all.contains(disabled.drop_front());
}

/// Lets a tuning name the step, wherever passes are looked up. It runs nothing.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): MLIR does not throw.
[[maybe_unused]] static const bool isCodegenRegistered = [] {
  registerPassPipeline(
      Codegen::stepName, "In a tuning: LLVM's level and features",
      [](OpPassManager &, StringRef options, auto) {
        Codegen codegen;
        return success(codegen.read(options) &&
                       llvm::all_of(codegen.disabled, isFeature));
      },
      [](auto) {});
  return true;
}();

namespace {
/// Settings of which a case gets one at most.
struct Knob {
  llvm::StringLiteral step;
  /// The chance that it gets one, in percent.
  unsigned chance;
  std::vector<const char *> options;
  bool isForX86 = false;
};
} // namespace

Recipe drawCpuTuning(function_ref<unsigned(unsigned)> below) {
  // Taking away a feature takes those that build on it, and is harmless on a
  // machine that lacks it.
  static const Knob knobs[] = {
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
      // Seldom, since it goes wrong on most vectors, and would hide the rest.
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

  // Each of the three sorts takes a like share of the time.
  Recipe tuning;
  if (unsigned point = below(100); point < 80)
    tuning.push_back({Codegen::stepName.str(), "fast-isel"});
  else if (point >= 96)
    tuning.push_back(
        {Codegen::stepName.str(), "O" + std::to_string(1 + below(3))});
  for (const Knob &knob : knobs)
    if (below(100) < knob.chance && (isX86 || !knob.isForX86))
      tuning.push_back(
          {knob.step.str(), knob.options[below(knob.options.size())]});
  return tuning;
}

} // namespace misfold
