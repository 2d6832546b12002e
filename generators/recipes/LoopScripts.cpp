//===- LoopScripts.cpp - The transform ops on loops -----------------------===//

#include "generators/recipes/Loops.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using affine::AffineForOp;

namespace misfold {

static constexpr llvm::StringLiteral forType = "!transform.op<\"scf.for\">";

/// Like matchOp(), but puts `prefix` before the name of each handle that it
/// defines, so that one script can match several ops.
static std::string matchOpWithPrefix(Operation *op, StringRef prefix) {
  std::string lines = matchOp(op), renamed;
  for (auto [i, letter] : llvm::enumerate(lines)) {
    renamed += letter;
    if (letter == '%' && !StringRef(lines).substr(i).starts_with("%root"))
      renamed += prefix;
  }
  return renamed;
}

std::string optionalScript(Operation *op, const Twine &line, StringRef type) {
  return matchOpWithPrefix(op, "the_") +
         formatv("transform.sequence %root : !transform.any_op "
                 "failures(suppress) {{\n"
                 "^bb0(%whole: !transform.any_op):\n"
                 "  %op = transform.cast %the_op : !transform.any_op to {0}\n"
                 "  {1}\n}\n",
                 type, line.str())
             .str();
}

/// A random `scf.for` or `affine.for` for which `accept` is true; null if there
/// is none.
static Operation *pickLoop(StepContext &s,
                           function_ref<bool(Operation *)> accept) {
  auto loops = s.ops<Operation *>([&](Operation *op) {
    return isa<scf::ForOp, AffineForOp>(op) && accept(op);
  });
  return loops.empty() ? nullptr : s.draw.pick(loops);
}

static Block &bodyOf(Operation *loop) { return loop->getRegion(0).front(); }

static bool hasInnerLoop(Operation *loop) {
  return llvm::any_of(bodyOf(loop), [&](Operation &op) {
    return op.getName() == loop->getName();
  });
}

static StepText unroll(StepContext &s) {
  Operation *loop = pickLoop(s, [](Operation *) { return true; });
  if (!loop)
    return std::nullopt;
  return optionalScript(
      loop,
      formatv("transform.loop.unroll %op {{factor = {0}} : !transform.any_op",
              s.draw.pick({2, 3, 4, 2, 1, 5})));
}

/// Replaces `loop`, which must have no iter_args, with an `scf.parallel` or
/// `affine.parallel`.
static void makeParallel(Operation *loop) {
  OpBuilder builder(loop);
  Operation *parallel = nullptr;
  if (auto op = dyn_cast<scf::ForOp>(loop)) {
    parallel = scf::ParallelOp::create(builder, op.getLoc(), op.getLowerBound(),
                                       op.getUpperBound(), op.getStep());
  } else {
    auto affine = cast<AffineForOp>(loop);
    parallel = affine::AffineParallelOp::create(
        builder, loop->getLoc(), TypeRange(), ArrayRef<arith::AtomicRMWKind>(),
        affine.getLowerBoundMap(), affine.getLowerBoundOperands(),
        affine.getUpperBoundMap(), affine.getUpperBoundOperands(),
        affine.getStepAsInt());
  }
  Block &from = bodyOf(loop), &to = bodyOf(parallel);
  from.getArgument(0).replaceAllUsesWith(to.getArgument(0));
  to.getOperations().splice(to.begin(), from.getOperations(), from.begin(),
                            std::prev(from.end()));
  loop->erase();
}

/// Whether the iterations of `loop` may be interleaved. A loop with results
/// must be an affine loop of pure integer reductions. Any other loop is made
/// parallel in a copy of the module, and the evaluator must find no race in it.
static bool isInterleavable(StepContext &s, Operation *loop) {
  if (auto affine = dyn_cast<AffineForOp>(loop);
      affine && loop->getNumResults() > 0) {
    SmallVector<affine::LoopReduction> reductions;
    affine::getSupportedReductions(affine, reductions);
    return reductions.size() == loop->getNumResults() &&
           isMemoryEffectFree(loop) &&
           llvm::all_of(loop->getResultTypes(), llvm::IsaPred<IntegerType>);
  }
  if (loop->getNumResults() > 0 ||
      !bodyOf(loop).getArgument(0).getType().isIndex())
    return false;
  IRMapping copies;
  OwningOpRef<ModuleOp> module =
      cast<ModuleOp>(s.payload.module->clone(copies));
  makeParallel(copies.lookup(loop));
  return llvm::none_of(s.payload.inputSets, [&](const Tensors &inputs) {
    return evaluateExpected(*module, s.payload.entry, inputs, {})
        .failure.has_value();
  });
}

static StepText unrollAndJam(StepContext &s) {
  Operation *loop = pickLoop(s, hasInnerLoop);
  if (!loop || !isInterleavable(s, loop))
    return std::nullopt;
  return optionalScript(loop,
                        formatv("transform.loop.unroll_and_jam %op {{factor = "
                                "{0}} : !transform.any_op",
                                s.draw.pick({2, 3, 2, 4})));
}

static StepText peel(StepContext &s) {
  Operation *loop = pickLoop(s, llvm::IsaPred<scf::ForOp>);
  if (!loop)
    return std::nullopt;
  return optionalScript(
      loop,
      formatv("%new:2 = transform.loop.peel %op {{peel_front = {0}} "
              ": ({1}) -> (!transform.any_op, !transform.any_op)",
              s.draw.chance(40), forType),
      forType);
}

/// `transform.loop.coalesce` assumes a perfect loop nest without checking.
static StepText coalesce(StepContext &s) {
  Operation *loop = pickLoop(s, [](Operation *op) {
    return hasInnerLoop(op) &&
           llvm::hasSingleElement(bodyOf(op).without_terminator());
  });
  return loop ? optionalScript(loop, "%new = transform.loop.coalesce %op : "
                                     "(!transform.any_op) -> !transform.any_op")
              : StepText();
}

/// The pipeliner's schedule tracks only the direct operands of the ops in the
/// body. It misses values that nested regions use and dependences through
/// memory, so loops with either are avoided.
static StepText pipeline(StepContext &s) {
  Operation *loop = pickLoop(s, [](Operation *op) {
    return isa<scf::ForOp>(op) && isMemoryEffectFree(op) &&
           llvm::all_of(bodyOf(op),
                        [](Operation &x) { return x.getNumRegions() == 0; });
  });
  if (!loop)
    return std::nullopt;
  return optionalScript(loop,
                        formatv("%new = transform.loop.pipeline %op "
                                "{{iteration_interval = {0}} : ({1}) -> "
                                "!transform.any_op",
                                s.draw.range(1, 4), forType),
                        forType);
}

static StepText promote(StepContext &s) {
  auto loops = s.ops<LoopLikeOpInterface>();
  if (loops.empty())
    return std::nullopt;
  return optionalScript(
      s.draw.pick(loops),
      "transform.loop.promote_if_one_iteration %op : !transform.any_op");
}

static StepText outline(StepContext &s) {
  Operation *loop = pickLoop(s, [](Operation *op) {
    return isa<FunctionOpInterface>(op->getParentOp());
  });
  return loop ? optionalScript(loop,
                               "%new:2 = transform.loop.outline %op {func_name "
                               "= \"outlined\"} : (!transform.any_op) -> "
                               "(!transform.any_op, !transform.any_op)")
              : StepText();
}

/// Only loops with no memory effects are fused. Those are independent unless
/// one uses the other's results, which the transform op checks itself.
static StepText fuseSiblings(StepContext &s) {
  auto loops = s.ops<Operation *>([](Operation *op) {
    return isa<scf::ForOp, scf::ForallOp>(op) && isMemoryEffectFree(op);
  });
  SmallVector<std::pair<Operation *, Operation *>> pairs;
  for (Operation *a : loops)
    for (Operation *b : loops)
      if (a != b && a->getBlock() == b->getBlock() &&
          a->getName() == b->getName() && pairs.size() < 64)
        pairs.emplace_back(a, b);
  if (pairs.empty())
    return std::nullopt;
  auto [target, source] = s.draw.pick(pairs);
  return matchOpWithPrefix(source, "other_") +
         optionalScript(target,
                        "%new = transform.loop.fuse_sibling %op into "
                        "%other_op : (!transform.any_op, !transform.any_op) "
                        "-> !transform.any_op");
}

static constexpr llvm::StringLiteral sequential = "scf.for affine.for";

static constexpr StepRule rules[] = {
    {"loop_unroll", 22, sequential, unroll},
    {"loop_unroll_and_jam", 20, sequential, unrollAndJam},
    {"loop_peel", 8, "scf.for", peel},
    {"loop_coalesce", 16, sequential, coalesce},
    {"loop_pipeline", 14, "scf.for", pipeline},
    {"loop_promote_if_one_iteration", 4, sequential, promote},
    {"loop_outline", 3, sequential, outline},
    {"loop_fuse_sibling", 25, "scf.for", fuseSiblings},
};

ArrayRef<StepRule> loopScripts() { return rules; }

} // namespace misfold
