//===- Loops.cpp - The passes on scf loops --------------------------------===//

#include "generators/recipes/Loops.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

static StepText onBuffers(StepContext &s) {
  auto isOnBuffers = [](linalg::LinalgOp op) {
    return op.hasPureBufferSemantics();
  };
  return s.ops<linalg::LinalgOp>(isOnBuffers).empty() ? StepText() : "";
}

static StepText peeling(StepContext &s) {
  return s.draw.pick({"", "", "peel-front", "skip-partial=false"});
}

/// The pass folds only an addition or a multiplication that is the one use of a
/// loop's counter.
static StepText ifCounterHasOneUse(StepContext &s) {
  auto isFoldable = [](scf::ForOp loop) {
    Value counter = loop.getInductionVar();
    return counter.hasOneUse() &&
           isa<arith::AddIOp, arith::MulIOp>(*counter.user_begin());
  };
  return s.ops<scf::ForOp>(isFoldable).empty() ? StepText() : "";
}

static StepText parallelTiling(StepContext &s) {
  Shape sizes(s.draw.range(1, 3));
  for (int64_t &size : sizes)
    size = s.draw.pick({2, 3, 4, 1, 2, 8});
  return formatv("parallel-loop-tile-sizes={0:$[,]}{1}",
                 llvm::make_range(sizes.begin(), sizes.end()),
                 s.draw.chance(50) ? " no-min-max-bounds" : "");
}

static StepText deadValues(StepContext &s) {
  return s.draw.chance(25) ? "canonicalize=false" : "";
}

static UnmetReason forallsAreOnBuffers(ModuleOp module) {
  return rejectIfAny<scf::ForallOp>(
      module, "an scf.forall has shared outputs",
      [](scf::ForallOp op) { return op.getNumResults() > 0; });
}

static UnmetReason nothingIsReduced(ModuleOp module) {
  return rejectIfAny<scf::ParallelOp>(
      module, "an scf.parallel has results",
      [](scf::ParallelOp op) { return op.getNumResults() > 0; });
}

/// `convert-scf-to-cf` turns an scf op into several blocks, so the op must be
/// in a function or another scf op. The regions of other ops allow only one
/// block.
static UnmetReason scfOpsCanBecomeBlocks(ModuleOp module) {
  auto isScf = [](Operation *op) {
    return isa_and_present<scf::SCFDialect>(op->getDialect());
  };
  if (UnmetReason unmet = forallsAreOnBuffers(module))
    return unmet;
  return rejectIfAny<Operation *>(
      module, "an scf op is nested in an op that allows only one block",
      [&](Operation *op) {
        return isScf(op) && !isScf(op->getParentOp()) &&
               !isa<FunctionOpInterface>(op->getParentOp());
      });
}

static constexpr llvm::StringLiteral anyLoop =
    "scf.for scf.while scf.parallel affine.for affine.parallel";

static constexpr StepRule passes[] = {
    {"convert-linalg-to-loops", 45, "linalg.", onBuffers},
    {"convert-linalg-to-affine-loops", 70, "linalg.", onBuffers},
    {"convert-linalg-to-parallel-loops", 35, "linalg.", onBuffers},
    {"scf-for-loop-canonicalization", 14, "scf.for scf.parallel"},
    {"scf-for-loop-peeling", 22, "scf.for", peeling},
    {"scf-for-loop-range-folding", 70, "scf.for", ifCounterHasOneUse},
    {"scf-for-loop-specialization", 8, "scf.for"},
    {"scf-for-to-while", 14, "scf.for"},
    {"scf-forall-to-for", 20, "scf.forall", nullptr, forallsAreOnBuffers},
    {"scf-forall-to-parallel", 25, "scf.forall", nullptr, forallsAreOnBuffers},
    {"scf-parallel-for-to-nested-fors", 12, "scf.parallel", nullptr,
     nothingIsReduced},
    {"scf-parallel-loop-fusion", 40, "scf.parallel"},
    {"scf-parallel-loop-specialization", 12, "scf.parallel"},
    {"scf-parallel-loop-tiling", 60, "scf.parallel", parallelTiling},
    {"loop-invariant-code-motion", 14, anyLoop},
    {"loop-invariant-subset-hoisting", 16, "scf.for scf.while"},
    {"control-flow-sink", 10, "scf.if scf.index_switch affine.if"},
    {"remove-dead-values", 14, "scf. affine.for affine.if cf.br", deadValues},
    {"convert-scf-to-cf", 14, "scf.", nullptr, scfOpsCanBecomeBlocks},
    {"lift-cf-to-scf", 70, "cf.br cf.cond_br cf.switch"},
};

static constexpr PatternSet patternSets[] = {
    {"scf.for_loop_canonicalization", 3, "scf.for"},
};

StepTable loopSteps() {
  static const auto rules = llvm::to_vector(llvm::concat<const StepRule>(
      ArrayRef(passes), affinePasses(), loopScripts()));
  return {rules, patternSets};
}

} // namespace misfold
