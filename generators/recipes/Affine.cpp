//===- Affine.cpp - The affine passes -------------------------------------===//

#include "generators/dialects/memref/Buffers.h"
#include "generators/recipes/Loops.h"

#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using affine::AffineForOp;

namespace misfold {

UnmetReason affineBuffersAreDistinct(ModuleOp module) {
  llvm::SmallSetVector<Value, 8> accessed, inLoops;
  module.walk([&](Operation *op) {
    if (isMemoryEffectFree(op))
      return;
    bool isInLoop = op->getParentOfType<AffineForOp>() ||
                    op->getParentOfType<affine::AffineParallelOp>();
    for (Value operand : op->getOperands()) {
      if (!isa<BaseMemRefType>(operand.getType()))
        continue;
      accessed.insert(operand);
      if (isInLoop)
        inLoops.insert(operand);
    }
  });
  for (Value a : inLoops)
    for (Value b : accessed)
      if (a != b && mayAlias(a, b))
        return "an affine loop accesses a memref that may alias another memref";
  return std::nullopt;
}

/// The `affine.for` loops of the whole module, since a pass runs on every
/// function and not only on the entry.
static SmallVector<AffineForOp> allLoops(StepContext &s) {
  SmallVector<AffineForOp> loops;
  s.payload.module->walk([&](AffineForOp loop) { loops.push_back(loop); });
  return loops;
}

/// Whether a loop has a float result. Reordering such a reduction would change
/// its rounding.
static bool carriesFloats(StepContext &s) {
  return llvm::any_of(allLoops(s), [](AffineForOp op) {
    return llvm::any_of(op.getResults(), [](Value result) {
      return elementOf(result).isFloat();
    });
  });
}

static StepText tile(StepContext &s) {
  auto size = [&] { return s.draw.pick({2, 3, 4, 2, 1, 8}); };
  std::string options = s.draw.chance(30) ? "separate " : "";
  if (!s.draw.chance(40))
    return options + formatv("tile-size={0}", size()).str();
  std::array sizes = {size(), size(), size()};
  return options +
         formatv("tile-sizes={0},{1},{2}", sizes[0], sizes[1], sizes[2]).str();
}

static StepText unroll(StepContext &s) {
  int factor = s.draw.pick({2, 3, 4, -1, -1, 1});
  std::string options = formatv("unroll-factor={0}", factor);
  // Unrolling takes time that is quadratic in the number of iterations.
  bool hasLongLoop = llvm::any_of(allLoops(s), [](AffineForOp loop) {
    return affine::getConstantTripCount(loop).value_or(0) > 64;
  });
  if (factor < 0)
    return options +
           (s.draw.chance(50) || hasLongLoop ? " unroll-full-threshold=4" : "");
  return options + s.draw.pick({"", "", " unroll-up-to-factor",
                                " cleanup-unroll", " unroll-num-reps=2"});
}

static StepText fuse(StepContext &s) {
  if (allLoops(s).size() < 2)
    return std::nullopt;
  std::string mode = s.draw.pick({"", "", " mode=producer", " mode=sibling"});
  std::string options =
      s.draw.pick({"", " maximal", " maximal", " compute-tolerance=100"}) +
      mode;
  return StringRef(options).ltrim().str();
}

static StepText normalize(StepContext &s) {
  return s.draw.pick({"", "promote-single-iter=0", "promote-single-iter=1"});
}

static StepText parallelize(StepContext &s) {
  if (s.draw.chance(50) && !carriesFloats(s))
    return "parallel-reductions";
  return s.draw.chance(20) ? "max-nested=1" : "";
}

/// The pass emits only full vectors with no masks, so a last partial vector
/// would run iterations past the end of its loop. The vector size must
/// therefore divide every trip count.
static StepText superVectorize(StepContext &s) {
  int64_t common = 0;
  for (AffineForOp loop : allLoops(s)) {
    if (!loop.hasConstantBounds())
      return std::nullopt;
    common = std::gcd(common,
                      llvm::divideCeilSigned(loop.getConstantUpperBound() -
                                                 loop.getConstantLowerBound(),
                                             loop.getStepAsInt()));
  }
  auto sizes =
      llvm::filter_to_vector(llvm::seq<int64_t>(2, 9),
                             [&](int64_t size) { return common % size == 0; });
  if (sizes.empty())
    return std::nullopt;
  std::string options = formatv("virtual-vector-size={0}", s.draw.pick(sizes));
  if (s.draw.chance(20))
    return options + formatv(",{0}", s.draw.pick(sizes)).str();
  return s.draw.chance(50) && !carriesFloats(s)
             ? options + " vectorize-reductions"
             : options;
}

static StepText generateCopies(StepContext &s) {
  return std::string("generate-dma=false fast-mem-space=0") +
         (s.draw.chance(20) ? " skip-non-unit-stride-loops" : "");
}

static constexpr llvm::StringLiteral accesses = "affine.load affine.store";
static constexpr llvm::StringLiteral indexOps =
    "affine.linearize_index affine.delinearize_index";

static constexpr StepRule rules[] = {
    {"lower-affine", 16, "affine."},
    {"affine-loop-tile", 28, "affine.for", tile, affineBuffersAreDistinct},
    {.name = "affine-loop-unroll",
     .weight = 22,
     .needs = "affine.for",
     .draw = unroll,
     .anchor = "func.func"},
    {"affine-loop-fusion", 60, "affine.store", fuse, affineBuffersAreDistinct},
    {"affine-loop-normalize", 18, "affine.for affine.parallel", normalize},
    {"affine-loop-coalescing", 18, "affine.for scf.for"},
    {"affine-loop-invariant-code-motion", 18, "affine.for", nullptr,
     affineBuffersAreDistinct},
    {.name = "affine-parallelize",
     .weight = 22,
     .needs = "affine.for",
     .draw = parallelize,
     .precondition = affineBuffersAreDistinct,
     .isSpecificToIR = true},
    {.name = "affine-super-vectorize",
     .weight = 30,
     .needs = "affine.for",
     .draw = superVectorize,
     .precondition = affineBuffersAreDistinct,
     .isSpecificToIR = true},
    {.name = "affine-data-copy-generate",
     .weight = 12,
     .needs = accesses,
     .draw = generateCopies,
     .precondition = affineBuffersAreDistinct,
     .isSpecificToIR = true},
    {"affine-scalrep", 28, accesses},
    {"affine-raise-from-memref", 8, "memref.load memref.store"},
    {"affine-fold-memref-alias-ops", 8, accesses},
    {"affine-simplify-structures", 14, "affine."},
    {.name = "affine-simplify-min-max",
     .weight = 16,
     .needs = "affine.min affine.max",
     .anchor = "func.func"},
    {"affine-expand-index-ops", 20, indexOps},
    {"affine-expand-index-ops-as-affine", 20, indexOps},
};

ArrayRef<StepRule> affinePasses() { return rules; }

} // namespace misfold
